#include "oracle/verdict/overlay.h"

#include <algorithm>

namespace s3dref::oracle {
namespace {

// In the frame's coordinates.
raster::PixelRect reachOf(const BitmapData& image, const RangeRules& rules, const BitmapData& frame) {
  const auto within = [](std::int64_t place, int side) {
    return static_cast<int>(std::clamp<std::int64_t>(place, 0, side));
  };
  const std::int64_t left = -std::int64_t{rules.originX};
  const std::int64_t top = -std::int64_t{rules.originY};
  return {within(left, frame.width), within(top, frame.height), within(left + image.width, frame.width),
          within(top + image.height, frame.height)};
}

}  // namespace

BitmapData partOverFrame(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  BitmapData part(bounds.low.width, bounds.low.height);
  const raster::PixelRect reach = reachOf(image, rules, part);
  for (int y = reach.top; y < reach.bottom && !reach.empty(); ++y) {
    const std::ptrdiff_t row = y + rules.originY;
    std::copy_n(image.pixels.begin() + row * image.width + (reach.left + rules.originX), reach.width(),
                &part.at(reach.left, y));
  }
  return part;
}

Overlay::Overlay(const FrameBounds& frame, const BitmapData& image, const RangeRules& rules)
    : picture(partOverFrame(frame, image, rules)), cover(picture.pixels.size(), Cover::absent) {
  const raster::PixelRect reach = reachOf(image, rules, picture);
  for (std::ptrdiff_t y = reach.top; y < reach.bottom; ++y)
    std::fill_n(cover.begin() + y * picture.width + reach.left, reach.width(), Cover::compared);
  const std::vector<std::uint8_t> ignored = rules.ignored.flags(picture.width, picture.height);
  for (std::size_t at = 0; at < ignored.size(); ++at) {
    if (ignored[at] != 0) cover[at] = Cover::ignored;
  }
}

std::int64_t Overlay::failedIn(const FrameBounds& bounds, const raster::PixelRect& window) const {
  std::int64_t count = 0;
  for (int y = window.top; y < window.bottom; ++y) {
    for (int x = window.left; x < window.right; ++x)
      count += fails(bounds, static_cast<std::size_t>(y) * picture.width + x) ? 1 : 0;
  }
  return count;
}

}  // namespace s3dref::oracle
