#pragma once

#include <algorithm>
#include <functional>
#include <numeric>

#include "s3dref/bitmap_data.h"

namespace s3dref {

// PNG files hold straight alpha. This rounding gives back the bytes of recorded bitmaps.
inline BitmapData premultiplied(BitmapData image) {
  // Most images are opaque, and this is quicker than a branch for each pixel.
  if (std::reduce(image.pixels.begin(), image.pixels.end(), ~0U, std::bit_and()) >> 24 == 255) return image;
  for (std::uint32_t& pixel : image.pixels) {
    const std::uint32_t alpha = pixel >> 24;
    const auto scaled = [&](int shift) { return ((pixel >> shift & 255) * alpha + 127) / 255 << shift; };
    pixel = alpha << 24 | scaled(16) | scaled(8) | scaled(0);
  }
  return image;
}

// `premultiplied` undoes this, unless a channel is above alpha.
inline BitmapData unpremultiplied(BitmapData image) {
  for (std::uint32_t& pixel : image.pixels) {
    const std::uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255) continue;
    const auto scaled = [&](int shift) {
      return std::min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255U) << shift;
    };
    pixel = alpha << 24 | scaled(16) | scaled(8) | scaled(0);
  }
  return image;
}

}  // namespace s3dref
