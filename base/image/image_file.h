#pragma once

#include <s3dref/bitmap_data.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/limits.h"

// Image files. Pixels pass through as they are stored: straight alpha, and no gamma or colour conversion.
namespace s3dref {

inline constexpr int kMaxImageSide = 65536;
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{16384} * 16384;

// An image that loses nothing of a 16-bit file.
struct ExactImage {
  BitmapData rounded;
  // Blue, green, red and alpha of each pixel; empty if `rounded` says it all.
  std::vector<std::uint16_t> deepSamples = {};
};

// The readers throw FileError, in which `name` stands for the bytes.

// A picture to judge: PNG, JPEG or WebP, whatever its name, turned as its EXIF orientation says. A file that
// holds more than this one picture, such as an animation, is refused.
ExactImage decodeImageExactly(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                              Limits limits = {});
BitmapData readImage(const std::filesystem::path& path, Limits limits = {});
// The same, for PNG alone.
ExactImage decodePngExactly(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                            Limits limits = {});

// Pixels to draw with: the file's first picture, not turned, and rounded to 8 bits.
BitmapData readTextureImage(const std::filesystem::path& path, Limits limits = {});
// The same, for PNG alone.
BitmapData decodePng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                     Limits limits = {});
BitmapData readPng(const std::filesystem::path& path, Limits limits = {});

// What a PNG file's header promises; 0 if the decoder will refuse it before it takes any memory.
std::uint64_t pixelCountOfPng(std::span<const std::uint8_t> file, Limits limits);
// Whether a file is laid out as encodePng lays one out with PngEffort::small, which other programs' are not.
bool isOwnSmallPng(std::span<const std::uint8_t> file);

// Whether its extension or its first bytes are those of a picture, in a format that can be read or not.
bool isImageFile(const std::filesystem::path& path);

enum class PngEffort : std::uint8_t { fast, small };

// An 8-bit RGB file if every pixel is opaque, and RGBA otherwise. It has one IDAT chunk and every row has
// the Up filter, which the HTML report's small decoder relies on.
std::vector<std::uint8_t> encodePng(const BitmapData& image, PngEffort effort = PngEffort::fast);
// Throws FileError, also for a name that promises another format.
void writePng(const std::filesystem::path& path, const BitmapData& image, PngEffort effort = PngEffort::fast);

}  // namespace s3dref
