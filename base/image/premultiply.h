#pragma once

#include <algorithm>
#include <span>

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

inline void premultiply(std::span<std::uint32_t> pixels) {
  // Most of most images is opaque or empty, and stays as it is. Runs of a fixed length become vector code.
  constexpr std::size_t kRun = 32;
  for (; pixels.size() >= kRun; pixels = pixels.subspan(kRun)) {
    std::uint32_t all = ~0U;
    std::uint32_t any = 0;
    for (std::size_t i = 0; i < kRun; ++i) {
      all &= pixels[i];
      any |= pixels[i];
    }
    if (argb::isOpaque(all) || any == 0) continue;
    for (std::size_t i = 0; i < kRun; ++i) pixels[i] = premultiplied(pixels[i]);
  }
  for (std::uint32_t& pixel : pixels) pixel = premultiplied(pixel);
}

inline BitmapData premultiplied(BitmapData image) {
  premultiply(image.pixels);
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
