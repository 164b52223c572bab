#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace s3dref::raster {
inline constexpr std::array<int, 4> kBgra8Shifts = {16, 8, 0, 24};
}

// The 0xAARRGGBB words of bitmaps and of bgra8 texels. Channels count from red to alpha, and levels to 255.
namespace s3dref::argb {

constexpr std::uint32_t level(std::uint32_t pixel, int channel) {
  return pixel >> raster::kBgra8Shifts[channel] & 0xFF;
}
constexpr std::uint32_t alpha(std::uint32_t pixel) { return pixel >> 24; }
constexpr bool isOpaque(std::uint32_t pixel) { return alpha(pixel) == 255; }
constexpr std::uint32_t highestLevel(std::uint32_t pixel) {
  return std::max({level(pixel, 0), level(pixel, 1), level(pixel, 2), alpha(pixel)});
}

constexpr std::uint32_t pack(std::uint32_t red, std::uint32_t green, std::uint32_t blue,
                             std::uint32_t opacity = 255) {
  return opacity << 24 | red << 16 | green << 8 | blue;
}
constexpr std::uint32_t packEach(const auto& levelOf) {
  return pack(levelOf(0), levelOf(1), levelOf(2), levelOf(3));
}
constexpr std::uint32_t grey(std::uint32_t shade) { return pack(shade, shade, shade); }
constexpr std::uint32_t withAlpha(std::uint32_t pixel, std::uint32_t opacity) {
  return opacity << 24 | (pixel & 0xFFFFFF);
}

}  // namespace s3dref::argb
