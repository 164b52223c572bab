#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rasterizer/pixel_rect.h"
#include "s3dref/bitmap_data.h"

namespace s3dref::harness {

// What is left must be this much of the whole, or nothing passes.
inline constexpr double kLeastComparedShare = 0.05;

// The pixels that a judge leaves out.
struct IgnoredArea {
  std::vector<raster::PixelRect> rectangles;  // may reach outside the image
  // What is painted in it is ignored: all that is not transparent or, in an opaque mask, not black.
  std::optional<BitmapData> mask;

  // 1 for each ignored pixel, row by row; empty if there is no rectangle and no mask. Throws
  // std::invalid_argument if the mask has another size.
  std::vector<std::uint8_t> flags(int width, int height) const;
};

}  // namespace s3dref::harness
