#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/run/result.h"
#include "oracle/verdict/overlay.h"

// An image against the ranges of its frame.
namespace s3dref::oracle {

inline constexpr int kWidestNarrowRange = 8;

struct RangeVerdict {
  harness::Status status = harness::Status::failed;  // or inconclusive, or passed
  std::string message;
  bool sizeDiffers = false;
  std::int64_t failedPixels = 0;
  std::int64_t unlikePixels = 0;  // counted only if none fails
  double judgedShare = 0;         // of the frame's pixels that are not ignored
  double narrowShare = 0;         // of the drawn ones among those; 1 if nothing is drawn
  int largestExcess = 0;          // levels outside the range

  // Of the failed pixels, or else of the unlike ones.
  std::optional<raster::PixelRect> boundingBox = std::nullopt;
  int worstX = 0;
  int worstY = 0;
  std::int32_t likelyDraw =
      kNoCall;  // the last draw of most failed pixels, or the doubted one of most unlike

  // The ranges were computed from a backend's own render targets, which the suspects and `explain` lack.
  bool restsOnOwnTargets = false;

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

inline bool isJudged(const FrameBounds& bounds, std::size_t at) {
  return !leadsByOver(bounds.high.pixels[at], bounds.low.pixels[at], kWidestJudgedRange);
}

// "97.5% judged, 80% narrow"
std::string describeShares(double judged, double narrow);

// The failed pixels in red, the unlike ones in orange and other unjudged ones in blue, over a pale copy of
// the frame.
BitmapData pictureOfFailures(const FrameBounds& bounds, const BitmapData& image,
                             const RangeRules& rules = {});
// Black where one value is legal, and brighter as the range widens.
BitmapData pictureOfWidths(const FrameBounds& bounds);

}  // namespace s3dref::oracle
