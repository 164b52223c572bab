#include "base/image/image_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <locale>
#include <string>
#include <utility>

#include "base/image/image_formats.h"
#include "base/image/image_tags.h"
#include "base/limits.h"
#include "base/os/files.h"

namespace s3dref {
namespace {

struct ImageFormat {
  std::string_view name;
  std::string_view start;  // of a file; '?' stands for any byte
  decltype(&decodeStoredPng) decode = nullptr;
};

const ImageFormat* imageFormatOf(std::string_view bytes) {
  using namespace std::string_view_literals;
  static constexpr ImageFormat kFormats[] = {{"PNG", "\x89PNG", decodeStoredPng},
                                             {"JPEG", "\xFF\xD8\xFF", decodeStoredJpeg},
                                             {"WebP", "RIFF????WEBP", decodeStoredWebp},
                                             {"AVIF", "????ftypavi"},
                                             {"BMP", "BM????\0\0\0\0"sv},
                                             {"GIF", "GIF8?a"},
                                             {"HEIC", "????ftyphei"},
                                             {"TIFF", "II*\0"sv},
                                             {"TIFF", "MM\0*"sv}};
  const auto matches = [](char wanted, char found) { return wanted == '?' || wanted == found; };
  for (const ImageFormat& format : kFormats) {
    if (std::ranges::equal(format.start, bytes.substr(0, format.start.size()), matches)) return &format;
  }
  return nullptr;
}

StoredImage decodeStoredImage(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                              Limits limits) {
  const ImageFormat* format = imageFormatOf(asCharacters(bytes));
  if (format != nullptr && format->decode != nullptr) return format->decode(bytes, name, limits);
  std::string cause = "not a PNG, JPEG or WebP file";
  if (format != nullptr) cause += fmt::format(": it is {}, which cannot be read", format->name);
  throw FileError(name, bytes.empty() ? cause + ": it is empty" : cause);
}

// Of EXIF's eight orientations, the last four store columns as rows.
ExactImage upright(ExactImage stored, int orientation) {
  if (orientation == 1) return stored;
  const BitmapData& from = stored.rounded;
  const bool transposed = orientation > 4;
  const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  ExactImage shown{transposed ? BitmapData(from.height, from.width) : BitmapData(from.width, from.height)};
  for (int y = 0; y < shown.rounded.height; ++y) {
    for (int x = 0; x < shown.rounded.width; ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      const std::size_t at = static_cast<std::size_t>(fromBottom ? from.height - 1 - row : row) * from.width +
                             (fromRight ? from.width - 1 - column : column);
      shown.rounded.at(x, y) = from.pixels[at];
      if (stored.deepSamples.empty()) continue;
      const std::uint16_t* samples = &stored.deepSamples[4 * at];
      shown.deepSamples.insert(shown.deepSamples.end(), samples, samples + 4);
    }
  }
  return shown;
}

ExactImage asShown(StoredImage stored, const std::filesystem::path& name) {
  if (stored.hasMorePictures) throw FileError(name, kSeveralPictures);
  return upright(std::move(stored.first), orientationOf(stored.exif));
}

}  // namespace

void checkImageSize(std::uint32_t width, std::uint32_t height, const std::filesystem::path& name,
                    Limits limits) {
  const auto requireWithin = [&](std::uint64_t amount, std::uint64_t limit, std::string_view unit) {
    if (amount <= limit) return;
    throw FileError(name, fmt::format("{}x{} is over {}", width, height, describeLimit(limit, unit)));
  };
  requireWithin(std::max(width, height), limits.raised(kMaxImageSide), "pixels a side");
  requireWithin(std::uint64_t{width} * height, maxImagePixels(limits), "pixels");
}

ExactImage decodeImageExactly(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                              Limits limits) {
  return asShown(decodeStoredImage(bytes, name, limits), name);
}

BitmapData readImage(const std::filesystem::path& path, Limits limits) {
  return decodeImageExactly(readFile(path, limits), path, limits).rounded;
}

BitmapData readTextureImage(const std::filesystem::path& path, Limits limits) {
  return decodeStoredImage(readFile(path, limits), path, limits).first.rounded;
}

ExactImage decodePngExactly(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                            Limits limits) {
  return asShown(decodeStoredPng(bytes, name, limits), name);
}

BitmapData decodePng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name, Limits limits) {
  return decodeStoredPng(bytes, name, limits).first.rounded;
}

BitmapData readPng(const std::filesystem::path& path, Limits limits) {
  return decodePng(readFile(path, limits), path, limits);
}

bool isImageFile(const std::filesystem::path& path) {
  constexpr std::array kExtensions = {
      ".apng", ".avif", ".bmp", ".dds", ".exr", ".gif", ".hdr",  ".heic", ".heif", ".ico", ".jfif", ".jp2",
      ".jpe",  ".jpeg", ".jpg", ".jxl", ".jxr", ".ktx", ".ktx2", ".mpo",  ".pam",  ".pbm", ".pfm",  ".pgm",
      ".png",  ".pnm",  ".ppm", ".psd", ".qoi", ".svg", ".tga",  ".tif",  ".tiff", ".webp"};
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  if (std::find(kExtensions.begin(), kExtensions.end(), extension) != kExtensions.end()) return true;
  std::array<char, 16> start{};
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), start.size());
  return imageFormatOf({start.data(), static_cast<std::size_t>(file.gcount())}) != nullptr;
}

}  // namespace s3dref
