#include "harness/diff/ignored_area.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace s3dref::harness {

std::vector<std::uint8_t> IgnoredArea::flags(int width, int height) const {
  if (rectangles.empty() && !mask) return {};
  std::vector<std::uint8_t> ignored(static_cast<std::size_t>(width) * height);
  if (mask) {
    if (mask->width != width || mask->height != height) {
      throw std::invalid_argument(
          fmt::format("the mask is {}x{}, but the image is {}x{}", mask->width, mask->height, width, height));
    }
    const bool opaque = *std::min_element(mask->pixels.begin(), mask->pixels.end()) >= 0xFF000000;
    const std::uint32_t paint = opaque ? 0x00FFFFFF : 0xFF000000;
    std::transform(mask->pixels.begin(), mask->pixels.end(), ignored.begin(),
                   [paint](std::uint32_t pixel) { return (pixel & paint) != 0; });
  }
  const auto within = [](std::int64_t value, int size) { return std::clamp<std::int64_t>(value, 0, size); };
  for (const PixelRect& rect : rectangles) {
    const std::int64_t left = within(rect.x, width);
    const std::int64_t right = within(std::int64_t{rect.x} + rect.width, width);
    const std::int64_t bottom = within(std::int64_t{rect.y} + rect.height, height);
    for (std::int64_t y = within(rect.y, height); y < bottom; ++y) {
      std::fill_n(ignored.begin() + y * width + left, right - left, 1);
    }
  }
  return ignored;
}

}  // namespace s3dref::harness
