#include "canvas3d/model/statements.h"

#include <algorithm>
#include <stdexcept>

#include "canvas3d/model/model_file.h"

namespace s3dref::canvas3d {
namespace {

constexpr std::string_view kBlanks = " \t\v\f";

std::string_view withoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), [](char letter) {
                                return letter == '\r' || letter == '\n';
                              }));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return withoutBlanks(line);
}

}  // namespace

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = withoutBlanks(text); !text.empty(); text = withoutBlanks(text.substr(words.back().size())))
    words.push_back(text.substr(0, text.find_first_of(kBlanks)));
  return words;
}

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit) {
  std::string joined;
  for (int line = 1; !text.empty(); ++line) {
    const int first = line;
    joined = takeLine(text);
    // A comment is never wrapped: one that ends in a backslash names a Windows folder.
    for (std::size_t last = 0; joined.ends_with('\\') && joined.find('#', last) == std::string::npos;
         ++line) {
      joined.back() = ' ';
      last = joined.size();
      joined += takeLine(text);
    }
    const std::string_view whole = withoutBlanks(joined);
    if (whole.empty() || whole.starts_with('#')) continue;
    const std::string_view keyword = whole.substr(0, whole.find_first_of(kBlanks));
    const std::string_view rest = withoutBlanks(whole.substr(keyword.size()));
    try {
      visit({first, inLowerCase(std::string(keyword)), rest, wordsOf(rest.substr(0, rest.find('#')))});
    } catch (const std::invalid_argument& error) {
      throw ModelError(first, error.what());
    }
  }
}

}  // namespace s3dref::canvas3d
