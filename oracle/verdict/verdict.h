#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/diff/ignored_area.h"
#include "harness/run/result.h"
#include "oracle/range/bounds.h"

// An image against the ranges of its frame.
namespace s3dref::oracle {

inline constexpr int kWidestNarrowRange = 8;

struct RangeRules {
  harness::IgnoredArea ignored = {};  // in the frame's coordinates
  int originX = 0;                    // where the frame's top left pixel is in the image
  int originY = 0;
  bool allowOtherSize = false;  // pixels that the image lacks are then unjudged
  double minJudgedShare = 0;
};

// The image's pixel that lies over this one of the frame, if the image reaches there.
inline std::optional<std::uint32_t> pixelOver(const BitmapData& image, const RangeRules& rules, int x,
                                              int y) {
  const std::int64_t column = std::int64_t{x} + rules.originX;
  const std::int64_t row = std::int64_t{y} + rules.originY;
  if (column < 0 || row < 0 || column >= image.width || row >= image.height) return std::nullopt;
  return image.at(static_cast<int>(column), static_cast<int>(row));
}

struct RangeVerdict {
  harness::Status status = harness::Status::failed;  // or inconclusive, or passed
  std::string message;
  bool sizeDiffers = false;
  std::int64_t failedPixels = 0;
  std::int64_t unlikePixels = 0;  // counted only if none fails
  double judgedShare = 0;         // of the frame's pixels that are not ignored
  int largestExcess = 0;          // levels outside the range

  // Of the failed pixels, or else of the unlike ones.
  std::optional<raster::PixelRect> boundingBox = std::nullopt;
  int worstX = 0;
  int worstY = 0;
  std::int32_t likelyDraw =
      kNoCall;  // the last draw of most failed pixels, or the doubted one of most unlike

  bool passed() const { return status == harness::Status::passed; }
};

RangeVerdict judgeByRanges(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules = {});

// For a scene that rests on open behaviour, and an image of the frame's size that fails: whether it is no
// further out than a moved edge or one of the scene's readings, and looks like them.
bool isOpenReading(const FrameBounds& bounds, const BitmapData& image);

// `colour` with each channel moved into the range of the pixel at this offset.
std::uint32_t nearestInRange(const FrameBounds& bounds, std::size_t at, std::uint32_t colour);
// The same for each pixel of an image of the frame's size.
BitmapData nearestLegalImage(const FrameBounds& bounds, BitmapData image);
// The part of the image that lies over the frame, and transparent black where there is none.
BitmapData partOverFrame(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules);

bool isJudged(const FrameBounds& bounds, std::size_t at);

// The share of the drawn pixels whose ranges are narrow; 1 if none is drawn.
double narrowShareOf(const FrameBounds& bounds);

// The failed pixels in red, the unlike ones in orange and other unjudged ones in blue, over a pale copy of
// the frame.
BitmapData pictureOfFailures(const FrameBounds& bounds, const BitmapData& image,
                             const RangeRules& rules = {});
// Black where one value is legal, and brighter as the range widens.
BitmapData pictureOfWidths(const FrameBounds& bounds);

}  // namespace s3dref::oracle
