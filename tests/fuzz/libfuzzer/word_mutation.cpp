#include "tests/fuzz/libfuzzer/word_mutation.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "s3dref/enum_names.h"

namespace s3dref::fuzz {
namespace {

constexpr std::string_view kDigits = "0123456789.-";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

constexpr auto kEdgeNumbers = std::to_array<std::string_view>({"0",
                                                               "1",
                                                               "2",
                                                               "3",
                                                               "4",
                                                               "8",
                                                               "16",
                                                               "33",
                                                               "64",
                                                               "65",
                                                               "255",
                                                               "256",
                                                               "4096",
                                                               "16384",
                                                               "65535",
                                                               "65536",
                                                               "2147483647",
                                                               "2147483648",
                                                               "4294967295",
                                                               "-1",
                                                               "-0.0",
                                                               "-2147483648",
                                                               "0.5",
                                                               "-0.5",
                                                               "0.999999",
                                                               "1e-7",
                                                               "1e-38",
                                                               "1e-45",
                                                               "1e9",
                                                               "-1e9",
                                                               "3e38",
                                                               "-3e38",
                                                               "1e300",
                                                               R"({"number": "NaN"})",
                                                               R"({"number": "Infinity"})",
                                                               R"({"number": "-Infinity"})",
                                                               "null"});

struct Span {
  std::size_t start;
  std::size_t size;
};

// The first run of `alphabet` that reaches `from` or lies after it.
Span runFrom(std::string_view text, std::string_view alphabet, std::size_t from) {
  const std::size_t inside = text.find_first_of(alphabet, from);
  if (inside == std::string_view::npos) return {text.size(), 0};
  const std::size_t start = text.find_last_not_of(alphabet, inside) + 1;
  return {start, std::min(text.find_first_not_of(alphabet, inside), text.size()) - start};
}

Span lineAt(std::string_view text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return {start, std::min(text.find('\n', at), text.size() - 1) + 1 - start};
}

// Another name of the enum that `word` belongs to; empty if it belongs to none.
std::string_view siblingOf(std::string_view word, std::minstd_rand& random) {
  static constexpr std::array<std::string_view, 2> kBooleans = {"true", "false"};
  for (const EnumNames names :
       {EnumNames(kBooleans), namesOf(Profile{}), namesOf(TestOrder{}), namesOf(BlendFactor{}),
        namesOf(CompareMode{}), namesOf(StencilAction{}), namesOf(TriangleFace{}), namesOf(TextureFormat{}),
        namesOf(VertexFormat{}), namesOf(WrapMode{}), namesOf(TextureFilter{}), namesOf(MipFilter{}),
        namesOf(FillMode{})}) {
    if (std::find(names.begin(), names.end(), word) != names.end()) return names[random() % names.size()];
  }
  return {};
}

}  // namespace

std::string mutateWords(std::string text, std::minstd_rand& random) {
  if (text.empty()) return text;
  const auto anywhere = [&] { return random() % text.size(); };
  const auto copyOf = [&](Span span) { return text.substr(span.start, span.size); };
  const auto replace = [&](Span span, std::string_view with) {
    return text.replace(span.start, span.size, with);
  };

  const Span number = runFrom(text, kDigits, anywhere());
  const Span line = lineAt(text, anywhere());
  Span word = runFrom(text, kLetters, anywhere());
  switch (random() % 8) {
    case 0: return replace(line, "");
    case 1: return replace({lineAt(text, anywhere()).start, 0}, copyOf(line));
    case 2: return replace(word, copyOf(runFrom(text, kLetters, anywhere())));
    case 3:
      for (; word.size > 0; word = runFrom(text, kLetters, word.start + word.size)) {
        if (const std::string_view sibling = siblingOf(copyOf(word), random); !sibling.empty())
          return replace(word, sibling);
      }
      [[fallthrough]];
    case 4: return replace(number, copyOf(runFrom(text, kDigits, anywhere())));
    default: return replace(number, kEdgeNumbers[random() % kEdgeNumbers.size()]);
  }
}

}  // namespace s3dref::fuzz
