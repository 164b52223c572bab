#include "base/os/output_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <locale>
#include <string>
#include <string_view>

#include "base/os/files.h"

namespace s3dref {
namespace {

struct OutputNaming {
  std::string_view format;
  std::string_view extensions;  // each between spaces, the usual one first
  bool takesUnknown = false;    // projects have their own extensions for it, such as .vert
};

constexpr auto kOutputNamings = std::to_array<OutputNaming>({{"PNG", " png "},
                                                             {"JSON", " json "},
                                                             {"XML", " xml junit "},
                                                             {"HTML", " html htm "},
                                                             {"SWF", " swf "},
                                                             {"text", " txt text md ", true},
                                                             {"AGAL bytecode", " bin ", true}});

constexpr std::string_view kOtherExtensions =
    " atf avif bmp csv doc docx exr gif glsl gz heic hlsl jpeg jpg jxl mp4 obj pdf ppm spv svg tar tga tif "
    "tiff"
    " toml wasm webp wgsl xlsx yaml yml zip ";

// In lower case. A frame's number and the random letters of mktemp are no extension.
std::string promisedExtension(const std::filesystem::path& file) {
  constexpr std::size_t kLongest = 5;
  const std::locale& plain = std::locale::classic();
  const std::string dotted = file.extension().string();
  const std::string given = dotted.substr(dotted.empty() ? 0 : 1);
  const auto isLetter = [&](char letter) { return std::isalpha(letter, plain); };
  const auto isPlain = [&](char letter) { return std::isalnum(letter, plain); };
  if (given.size() > kLongest || std::ranges::none_of(given, isLetter) ||
      !std::ranges::all_of(given, isPlain))
    return "";
  std::string lower = given;
  for (char& letter : lower) letter = std::tolower(letter, plain);
  return lower;
}

}  // namespace

void requireNameFor(OutputFormat format, const std::filesystem::path& file) {
  const std::string extension = promisedExtension(file);
  const auto isAmong = [word = ' ' + extension + ' '](std::string_view list) {
    return list.find(word) != std::string_view::npos;
  };
  const OutputNaming& naming = kOutputNamings[static_cast<std::size_t>(format)];
  if (extension.empty() || isAmong(naming.extensions) || isWrittenInPlace(file)) return;

  const bool isKnown =
      isAmong(kOtherExtensions) || std::ranges::any_of(kOutputNamings, isAmong, &OutputNaming::extensions);
  std::error_code absent;
  const bool mayBeFromMktemp =
      file_size(file, absent) == 0;  // which can be asked for as few as three letters
  if (!isKnown && (naming.takesUnknown || mayBeFromMktemp)) return;
  throw FileError(file, fmt::format("this is written only as {}; end the name in .{}", naming.format,
                                    naming.extensions.substr(1, naming.extensions.find(' ', 1) - 1)));
}

}  // namespace s3dref
