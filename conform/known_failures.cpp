#include "conform/known_failures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "base/json/json.h"
#include "base/os/files.h"
#include "conform/judge/way.h"
#include "harness/run/fingerprint.h"

namespace s3dref::conform {
namespace {

constexpr std::array kListable{harness::Status::failed,  harness::Status::inconclusive,
                               harness::Status::crashed, harness::Status::timeout,
                               harness::Status::garbled, harness::Status::unsupported};

// It looks like a comment, so that whatever reads a line's status and name still can.
constexpr std::string_view kWayMark = "# way:";

// They may end in LF, CR or both.
std::vector<std::string> linesOfList(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  return lines;
}

std::string withoutMargins(const std::string& text) {
  constexpr const char* kSpaces = " \t";
  const std::size_t first = text.find_first_not_of(kSpaces);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::size_t startOfComment(const std::string& line) {
  return std::min({line.find(" # "), line.find("\t# "), line.size()});
}

// Whether a line with this name would be read back as it.
bool isListable(const std::string& name) {
  return name.find_first_of("\r\n") == std::string::npos && withoutMargins(name) == name &&
         startOfComment(" " + name) > name.size();
}

// Takes the way, if there is one, off the comments that end a line.
std::optional<harness::Way> takeWay(std::string& comments) {
  const std::size_t mark = comments.find(kWayMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::string rest = comments.substr(mark + kWayMark.size());
  const std::size_t end = startOfComment(rest);
  comments = comments.substr(0, mark - 1) + rest.substr(end);
  return parseWay(rest.substr(0, end));
}

harness::Status listedStatus(std::string word) {
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  std::vector<std::string_view> known;
  for (const harness::Status status : kListable) {
    if (known.emplace_back(nameOf(status)) == word) return status;
  }
  throw std::invalid_argument("a line is a status and a scene's name: " + unknownName("status", word, known));
}

}  // namespace

KnownFailures::KnownFailures(const std::filesystem::path& file, Limits limits) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string text = readTextFile(file, limits, std::size_t{64} << 20);
  const std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  int number = 0;
  for (std::string& line : linesOfList(std::string_view(text).substr(start))) {
    ++number;
    line = withoutMargins(line);
    if (line.starts_with('#')) footer_ += line + '\n';
    if (line.empty() && entries_.empty() && !footer_.empty()) heading_ += std::exchange(footer_, "") + '\n';
    if (line.empty() || line.starts_with('#')) continue;
    try {
      const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
      const std::size_t comment = startOfComment(line);
      Entry entry{{listedStatus(line.substr(0, gap))}, std::exchange(footer_, ""), line.substr(comment)};
      if (entry.failure.status == harness::Status::failed) entry.failure.way = takeWay(entry.beside);
      const std::string name = withoutMargins(line.substr(gap, comment - gap));
      if (name.empty()) throw std::invalid_argument("the scene's name is missing");
      if (!entries_.emplace(name, entry).second)
        throw std::invalid_argument(inQuotes(name) + " is listed twice");
    } catch (const std::invalid_argument& error) {
      throw FileError(fmt::format("{}:{}", file.string(), number), error.what());
    }
  }
  if (entries_.empty()) heading_ += std::exchange(footer_, "");
}

std::vector<std::string> KnownFailures::names() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) all.push_back(entry.first);
  return all;
}

std::optional<KnownFailures::Failure> KnownFailures::failureIn(const harness::CaseResult& result) {
  if (std::ranges::find(kListable, result.status) == kListable.end()) return std::nullopt;
  if (result.status != harness::Status::failed || result.way == harness::Way{}) return Failure{result.status};
  return Failure{result.status, result.way};
}

std::string KnownFailures::quote(const Failure& failure) {
  return fmt::format("'{}'{}", nameOf(failure.status),
                     failure.way ? " (" + wayAsText(*failure.way) + ")" : "");
}

std::optional<KnownFailures::Failure> KnownFailures::listedFor(const std::string& name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() ? std::optional(found->second.failure) : std::nullopt;
}

void KnownFailures::compare(const std::string& name, harness::CaseResult& result) const {
  const std::optional<Failure> listed = listedFor(name);
  const Failure actual = failureIn(result).value_or(Failure{result.status});
  if (actual.status == harness::Status::stale) return;
  if (!listed && actual.status != harness::Status::unsupported) return;
  if (listed && listed->status == actual.status && covers(listed->way, actual.way.value_or(harness::Way{}))) {
    if (harness::isFailure(actual.status)) result.status = harness::Status::known;
    if (actual.way && !listed->way)
      result.warnings.emplace_back("the list does not say in which way it fails; --update adds that");
    return;
  }
  if (!harness::isFailure(actual.status))
    result.status =
        actual.status == harness::Status::unsupported ? harness::Status::failed : harness::Status::fixed;
  result.messages.insert(
      result.messages.begin(),
      fmt::format("the result is {}, but {}; --update accepts the change", quote(actual),
                  listed ? "it is listed as " + quote(*listed) : "it is not among the known failures"));
}

void KnownFailures::learn(const std::string& name, harness::CaseResult& result) {
  const std::optional<Failure> wanted = failureIn(result);
  if (listedFor(name) == wanted) return compare(name, result);
  if (wanted) {
    if (!isListable(name)) {
      throw std::invalid_argument(
          "the known failures cannot hold a name with a line break, a space at either end or ' # '");
    }
    entries_[name].failure = *wanted;
  } else {
    entries_.erase(name);
  }
  result.messages.insert(result.messages.begin(),
                         wanted ? "now listed as " + quote(*wanted) : "no longer listed");
  result.status = harness::Status::updated;
}

std::string KnownFailures::text() const {
  std::string all = heading_;
  for (const auto& [name, entry] : entries_) {
    const auto& [status, way] = entry.failure;
    all += fmt::format("{}{} {}{}{}\n", entry.above, nameOf(status), name,
                       way ? fmt::format(" {} {}", kWayMark, wayAsText(*way)) : "", entry.beside);
  }
  return all + footer_;
}

std::string KnownFailures::fingerprint() const {
  std::string all;
  for (const auto& [name, entry] : entries_) all += fmt::format("{} {}\n", quote(entry.failure), name);
  return harness::fingerprintOf(all);
}

}  // namespace s3dref::conform
