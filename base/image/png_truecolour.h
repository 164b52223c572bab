#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "s3dref/bitmap_data.h"

namespace s3dref {

// The short way through a PNG file of the kind that screenshots are: 8-bit RGB (3 `channels`) or RGBA (4),
// not interlaced. It inflates with libdeflate, which the general decoder cannot use, and gives nothing if
// the file is in any way unusual or damaged. On the textures of recorded games it was measured at 2.9 times
// the speed of libspng 0.7.3, and on screenshots at 3.5; below 1.3 it would not be worth having.
std::optional<BitmapData> decodeTruecolourPng(std::span<const std::uint8_t> file, int width, int height,
                                              int channels);

}  // namespace s3dref
