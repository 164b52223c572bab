#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/diff/ignored_area.h"
#include "oracle/range/bounds.h"

namespace s3dref::oracle {

struct RangeRules {
  harness::IgnoredArea ignored = {};  // in the frame's coordinates
  int originX = 0;                    // where the frame's top left pixel is in the image
  int originY = 0;
  bool allowOtherSize = false;  // pixels that the image lacks are then unjudged
  double minJudgedShare = 0;
};

// Whether some channel of `first` is more than `levels` above that of `second`. Every pixel is asked this
// several times, so the four channels lie side by side in one word, and each borrows from its own top bit.
constexpr bool leadsByOver(std::uint32_t first, std::uint32_t second, int levels) {
  constexpr std::uint64_t kOnes = 0x0001'0001'0001'0001;
  constexpr std::uint64_t kTops = 0x8000 * kOnes;
  const auto spread = [](std::uint64_t colour) { return (colour | colour << 24) & 0xFF * kOnes; };
  return ((kTops + levels * kOnes + spread(second) - spread(first)) & kTops) != kTops;
}

// The image's pixel that lies over this one of the frame, if the image reaches there.
inline std::optional<std::uint32_t> pixelOver(const BitmapData& image, const RangeRules& rules, int x,
                                              int y) {
  const std::int64_t column = std::int64_t{x} + rules.originX;
  const std::int64_t row = std::int64_t{y} + rules.originY;
  if (column < 0 || row < 0 || column >= image.width || row >= image.height) return std::nullopt;
  return image.at(static_cast<int>(column), static_cast<int>(row));
}

// The part of the image that lies over the frame, and transparent black where there is none.
BitmapData partOverFrame(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules);

// An image laid over a frame, to be held against any ranges of that size.
struct Overlay {
  enum class Cover : std::uint8_t { compared, ignored, absent };

  Overlay(const FrameBounds& frame, const BitmapData& image, const RangeRules& rules);

  raster::PixelRect area() const { return {0, 0, picture.width, picture.height}; }
  bool isCompared(std::size_t at) const { return cover[at] == Cover::compared; }
  bool fails(const FrameBounds& bounds, std::size_t at) const {
    const std::uint32_t colour = picture.pixels[at];
    return isCompared(at) &&
           (leadsByOver(bounds.low.pixels[at], colour, 0) || leadsByOver(colour, bounds.high.pixels[at], 0));
  }
  // `window` lies within the frame.
  std::int64_t failedIn(const FrameBounds& bounds, const raster::PixelRect& window) const;

  BitmapData picture;  // as partOverFrame gives it
  std::vector<Cover> cover;
};

}  // namespace s3dref::oracle
