#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "s3dref/agal.h"

namespace s3dref::agal {

inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kBlanks = " \t";
inline constexpr std::string_view kLineEnds = "\n\r\f\v";

// Character classes that do not depend on the locale.
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool isWordCharacter(char c) { return isLetter(c) || (c >= '0' && c <= '9') || c == '_'; }
inline bool isFlagCharacter(char c) { return isWordCharacter(c) || c == '.' || c == '+' || c == '-'; }

// A position in one line of AGAL text. Copy it to remember a place, assign it to go back.
class Cursor {
 public:
  Cursor() = default;
  Cursor(std::string_view text, int line) : rest_(text), line_(line) {}

  std::string_view rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }
  bool at(char c) const { return rest_.starts_with(c); }

  // The same place, in a line that ends after `length` more characters.
  Cursor first(std::size_t length) const {
    Cursor shorter = *this;
    shorter.rest_ = rest_.substr(0, length);
    return shorter;
  }

  // Each of these moves past what it returns.
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    column_ += static_cast<int>(taken.size());
    return taken;
  }
  std::string_view takeAny(std::string_view characters, std::size_t most = std::string_view::npos) {
    return take(std::min(rest_.substr(0, most).find_first_not_of(characters), most));
  }
  std::string_view takeWhile(bool (*belongs)(char)) {
    return take(std::find_if_not(rest_.begin(), rest_.end(), belongs) - rest_.begin());
  }
  bool skip(char c) { return at(c) && !take(1).empty(); }

  AgalDiagnostic remark(std::string message) const { return {line_, column_, std::move(message)}; }
  [[noreturn]] void fail(std::string message) const { throw AgalSyntaxError(remark(std::move(message))); }

 private:
  std::string_view rest_;
  int line_ = 1;
  int column_ = 1;
};

}  // namespace s3dref::agal
