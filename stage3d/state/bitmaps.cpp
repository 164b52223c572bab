#include "stage3d/state/bitmaps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "agal_vm/float_mode.h"
#include "rasterizer/argb.h"
#include "stage3d/state/errors.h"

namespace s3dref::stage3d {

void checkBitmap(const BitmapData& bitmap) {
  if (bitmap.width > 0 && bitmap.height > 0 &&
      bitmap.pixels.size() == static_cast<std::size_t>(bitmap.width) * bitmap.height) {
    return;
  }
  throw flashError(
      2015, fmt::format("it is {}x{} and has {} pixels", bitmap.width, bitmap.height, bitmap.pixels.size()));
}

raster::Texels texelsFrom(const BitmapData& bitmap, int width, int height) {
  if (width == bitmap.width && height == bitmap.height) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(bitmap.pixels.data());
    return {
        raster::TexelFormat::bgra8, width, height, {first, first + std::span(bitmap.pixels).size_bytes()}};
  }
  raster::Texels texels = raster::blankTexels(raster::TexelFormat::bgra8, width, height);
  const std::size_t rowBytes = sizeof(std::uint32_t) * std::min(width, bitmap.width);
  const std::size_t rows = std::min(height, bitmap.height);
  for (std::size_t y = 0; y < rows; ++y) {
    std::memcpy(&texels.bytes[y * width * sizeof(std::uint32_t)], &bitmap.pixels[y * bitmap.width], rowBytes);
  }
  return texels;
}

BitmapData bitmapFrom(raster::Texels texels) {
  const raster::Texels words = raster::convert(std::move(texels), raster::TexelFormat::bgra8);
  BitmapData bitmap(words.width, words.height);
  std::memcpy(bitmap.pixels.data(), words.bytes.data(), words.bytes.size());
  return bitmap;
}

BitmapData madeOpaque(BitmapData bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) pixel = argb::withAlpha(pixel, 255);
  return bitmap;
}

raster::PixelRect roundEdges(const Rectangle& rectangle) {
  const DefaultFloatMode floatMode;
  const double right = rectangle.x + rectangle.width;
  const double bottom = rectangle.y + rectangle.height;
  if (__builtin_isnan(right) || __builtin_isnan(bottom)) return {};
  // Far outside any target, yet the difference of two edges fits an int.
  static constexpr double kFar = 1 << 29;
  const auto round = [](double edge) {
    return static_cast<int>(std::floor(std::clamp(edge, -kFar, kFar) + 0.5));
  };
  return {round(rectangle.x), round(rectangle.y), round(right), round(bottom)};
}

}  // namespace s3dref::stage3d
