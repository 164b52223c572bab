#include "base/os/paths.h"

#include <algorithm>
#include <string_view>

namespace s3dref {
namespace {

// Takes a set such as "[a-z_]" or "[!0-9]" off the pattern, unless it is never closed.
bool takeLetterSet(std::string_view& pattern, unsigned char letter, bool& holdsLetter) {
  const bool isNegated = pattern.starts_with("[!") || pattern.starts_with("[^");
  std::size_t at = isNegated ? 2 : 1;
  const auto take = [&] {
    if (pattern[at] == '\\' && at + 1 < pattern.size()) ++at;
    return static_cast<unsigned char>(pattern[at++]);
  };
  for (bool found = false; at < pattern.size();) {
    const unsigned char first = take();
    unsigned char last = first;
    if (at + 1 < pattern.size() && pattern[at] == '-' && pattern[at + 1] != ']') {
      ++at;
      last = take();
    }
    found = found || (first <= letter && letter <= last);
    if (!pattern.substr(at).starts_with(']')) continue;
    pattern.remove_prefix(at + 1);
    holdsLetter = found != isNegated;
    return true;
  }
  return false;
}

// Takes what stands for one letter off the pattern, and tells whether it stands for this one.
bool takeLetterOfGlob(std::string_view& pattern, char letter) {
  if (bool holds = false; pattern.starts_with('[') && takeLetterSet(pattern, letter, holds)) return holds;
  const bool isEscaped = pattern.starts_with('\\');
  if (isEscaped) pattern.remove_prefix(1);
  if (pattern.empty()) return false;
  const char wanted = pattern.front();
  pattern.remove_prefix(1);
  return wanted == letter || (wanted == '?' && !isEscaped);
}

}  // namespace

std::string withForwardSlashes(const std::filesystem::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  return text;
}

bool matchesGlob(const std::string& name, const std::string& pattern) {
  std::string_view rest = pattern;
  std::string_view afterStar;
  std::size_t endOfStar = std::string::npos;  // in the name; only the latest star ever needs to grow
  for (std::size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      afterStar = rest = rest.substr(1);
      endOfStar = at;
    } else if (!takeLetterOfGlob(rest, name[at++])) {
      if (endOfStar == std::string::npos) return false;
      rest = afterStar;
      at = ++endOfStar;
    }
  }
  return rest.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace s3dref
