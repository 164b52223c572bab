#pragma once

#include <algorithm>
#include <functional>
#include <numeric>

#include "rasterizer/argb.h"
#include "s3dref/bitmap_data.h"

namespace s3dref {

// PNG files hold straight alpha. This rounding gives back the bytes of recorded bitmaps.
inline std::uint32_t premultiplied(std::uint32_t pixel) {
  // (level * alpha + 127) / 255, for the two channels in the low bytes of a word's halves.
  const auto scaled = [&](std::uint32_t pair) {
    const std::uint32_t product = (pair & 0xFF00FF) * argb::alpha(pixel) + 0x800080;
    return (product + (product >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF;
  };
  return argb::withAlpha(scaled(pixel) | scaled(pixel >> 8) << 8, argb::alpha(pixel));
}

inline BitmapData premultiplied(BitmapData image) {
  // Most images are opaque, and this is quicker than a branch for each pixel.
  if (argb::isOpaque(std::reduce(image.pixels.begin(), image.pixels.end(), ~0U, std::bit_and())))
    return image;
  for (std::uint32_t& pixel : image.pixels) pixel = premultiplied(pixel);
  return image;
}

// `premultiplied` undoes this, unless a channel is above alpha.
inline BitmapData unpremultiplied(BitmapData image) {
  for (std::uint32_t& pixel : image.pixels) {
    const std::uint32_t alpha = argb::alpha(pixel);
    if (alpha == 0 || alpha == 255) continue;
    const auto scaled = [&](int c) {
      return std::min((argb::level(pixel, c) * 255 + alpha / 2) / alpha, 255U);
    };
    pixel = argb::pack(scaled(0), scaled(1), scaled(2), alpha);
  }
  return image;
}

}  // namespace s3dref
