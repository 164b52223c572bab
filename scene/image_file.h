#pragma once

#include <s3dref/bitmap_data.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

// PNG files. Pixels pass through as they are stored: straight alpha, and no gamma or colour conversion.
namespace s3dref::scene {

inline constexpr int kMaxImageSide = 65536;
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{16384} * 16384;

// Any kind of PNG; 16-bit samples are rounded to 8 bits. Throws FileError, in which `name` stands for
// the bytes.
BitmapData decodePng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name);
BitmapData readPng(const std::filesystem::path& path);

enum class PngEffort : std::uint8_t { fast, small };

// An 8-bit RGB file if every pixel is opaque, and RGBA otherwise.
std::vector<std::uint8_t> encodePng(const BitmapData& image, PngEffort effort = PngEffort::fast);
void writePng(const std::filesystem::path& path, const BitmapData& image, PngEffort effort = PngEffort::fast);

}  // namespace s3dref::scene
