#include "base/os/child_program.h"

#include <fmt/format.h>

#include "base/json/json.h"

namespace s3dref {
namespace {

constexpr std::size_t kLongestLine = std::size_t{16} << 20;
constexpr std::string_view kBlank = " \t\r\n";

}  // namespace

void ChildProgram::send(std::string_view line) {
  if (unread_.find_first_not_of(kBlank) != std::string::npos)
    throw ChildFailure(ChildFailure::Kind::outOfTurn, "printed " + inQuotes(unread_) + " unasked");
  owesAnswer_ = true;
  if (!write(std::string(line) + '\n'))
    throw ChildFailure(ChildFailure::Kind::outOfTurn, "does not read its requests");
}

std::string ChildProgram::receive(Seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (true) {
    unread_.erase(0, unread_.find_first_not_of(kBlank));
    if (const std::size_t end = unread_.find('\n'); end != std::string::npos) {
      std::string line = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      owesAnswer_ = false;
      return line;
    }
    if (unread_.size() > kLongestLine)
      throw ChildFailure(ChildFailure::Kind::outOfTurn, "printed a line of more than 16 MiB");
    if (std::chrono::steady_clock::now() > deadline)
      throw ChildFailure(ChildFailure::Kind::silent,
                         fmt::format("gave no answer in {} seconds", limit.count()));
    // Its children may hold the pipe open, so its own end is looked for as well.
    const std::optional<std::string> end = ending();
    const std::string more = readWithin(end ? 0 : 20);
    if (more.empty() && end) throw ChildFailure(ChildFailure::Kind::ended, *end);
    unread_ += more;
  }
}

}  // namespace s3dref
