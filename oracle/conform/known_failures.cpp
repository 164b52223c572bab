#include "oracle/conform/known_failures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>
#include <utility>

#include "scene/files.h"
#include "scene/json.h"

namespace s3dref::oracle {
namespace {

constexpr std::array kListable{Status::failed, Status::crashed, Status::timeout, Status::garbled,
                               Status::unsupported};

// What the list should say of a case with this result.
std::optional<Status> entryFor(Status result) {
  return std::ranges::find(kListable, result) != kListable.end() ? std::optional(result) : std::nullopt;
}

std::string withoutMargins(const std::string& text) {
  constexpr const char* kSpaces = " \t\r";
  const std::size_t first = text.find_first_not_of(kSpaces);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::size_t startOfComment(const std::string& line) {
  return std::min({line.find(" # "), line.find("\t# "), line.size()});
}

// Whether a line with this name would be read back as it.
bool isListable(const std::string& name) {
  return name.find('\n') == std::string::npos && withoutMargins(name) == name &&
         startOfComment(" " + name) > name.size();
}

Status listedStatus(std::string word) {
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  std::vector<std::string_view> known;
  for (const Status status : kListable) {
    if (known.emplace_back(nameOf(status)) == word) return status;
  }
  throw std::invalid_argument("a line is a status and a scene's name: " +
                              scene::unknownName("status", word, known));
}

}  // namespace

KnownFailures::KnownFailures(const std::filesystem::path& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string text = scene::readTextFile(file, std::size_t{64} << 20);
  std::istringstream lines(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line = withoutMargins(line);
    if (line.starts_with('#')) footer_ += line + '\n';
    if (line.empty() && entries_.empty() && !footer_.empty()) heading_ += std::exchange(footer_, "") + '\n';
    if (line.empty() || line.starts_with('#')) continue;
    try {
      const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
      const std::size_t comment = startOfComment(line);
      const Entry entry{listedStatus(line.substr(0, gap)), std::exchange(footer_, ""), line.substr(comment)};
      const std::string name = withoutMargins(line.substr(gap, comment - gap));
      if (name.empty()) throw std::invalid_argument("the scene's name is missing");
      if (!entries_.emplace(name, entry).second)
        throw std::invalid_argument(scene::inQuotes(name) + " is listed twice");
    } catch (const std::invalid_argument& error) {
      throw scene::FileError(fmt::format("{}:{}", file.string(), number), error.what());
    }
  }
}

std::vector<std::string> KnownFailures::names() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) all.push_back(entry.first);
  return all;
}

std::optional<Status> KnownFailures::statusOf(const std::string& name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() ? std::optional(found->second.status) : std::nullopt;
}

void KnownFailures::compare(const std::string& name, CaseResult& result) const {
  const std::optional<Status> listed = statusOf(name);
  const Status actual = result.status;
  if (actual == Status::stale) return;
  if (listed == entryFor(actual)) {
    if (isFailure(actual)) result.status = Status::known;
    return;
  }
  if (!isFailure(actual)) result.status = actual == Status::unsupported ? Status::failed : Status::fixed;
  if (!listed && isFailure(actual)) return;
  result.messages.insert(
      result.messages.begin(),
      fmt::format("the result is '{}', but {}; --update accepts the change", nameOf(actual),
                  listed ? fmt::format("it is listed as '{}'", nameOf(*listed))
                         : "it is not among the known failures"));
}

void KnownFailures::learn(const std::string& name, CaseResult& result) {
  const std::optional<Status> wanted = entryFor(result.status);
  if (statusOf(name) == wanted) return compare(name, result);
  if (wanted) {
    if (!isListable(name)) {
      throw std::invalid_argument(
          "the known failures cannot hold a name with a line break, a space at either end or ' # '");
    }
    entries_[name].status = *wanted;
  } else {
    entries_.erase(name);
  }
  result.messages.insert(result.messages.begin(),
                         wanted ? fmt::format("now listed as '{}'", nameOf(*wanted)) : "no longer listed");
  result.status = Status::updated;
}

std::string KnownFailures::text() const {
  std::string all = heading_;
  for (const auto& [name, entry] : entries_)
    all += fmt::format("{}{} {}{}\n", entry.above, nameOf(entry.status), name, entry.beside);
  return all + footer_;
}

}  // namespace s3dref::oracle
