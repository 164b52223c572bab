#include "harness/diff/ignored_area.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "rasterizer/argb.h"

namespace s3dref::harness {

std::vector<std::uint8_t> IgnoredArea::flags(int width, int height) const {
  if (rectangles.empty() && !mask) return {};
  std::vector<std::uint8_t> ignored(static_cast<std::size_t>(width) * height);
  if (mask) {
    if (mask->width != width || mask->height != height) {
      throw std::invalid_argument(
          fmt::format("the mask is {}x{}, but the image is {}x{}", mask->width, mask->height, width, height));
    }
    const bool opaque = argb::isOpaque(std::ranges::min(mask->pixels));
    const std::uint32_t paint = opaque ? argb::pack(255, 255, 255, 0) : argb::pack(0, 0, 0, 255);
    std::transform(mask->pixels.begin(), mask->pixels.end(), ignored.begin(),
                   [paint](std::uint32_t pixel) { return (pixel & paint) != 0; });
  }
  for (const raster::PixelRect& rectangle : rectangles) {
    const raster::PixelRect part = rectangle.intersection({0, 0, width, height});
    for (std::ptrdiff_t y = part.top; y < part.bottom && !part.empty(); ++y)
      std::fill_n(ignored.begin() + y * width + part.left, part.width(), 1);
  }
  return ignored;
}

}  // namespace s3dref::harness
