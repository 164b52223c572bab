#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/image/image_file.h"
#include "harness/diff/ignored_area.h"
#include "rasterizer/pixel_rect.h"

namespace s3dref::harness {

// A changed pixel *differs* unless one of the first three rules forgives it. The defaults are exact.
struct DiffRules {
  int tolerance = 0;                // in levels of 255, for each channel
  std::optional<double> threshold;  // of perceptualDistance
  bool forgiveAntiAliasing = false;
  IgnoredArea ignored;

  // Each limit that is set must hold. With none, no pixel may differ.
  std::optional<std::int64_t> maxOutliers;
  std::optional<std::int64_t> maxPixels;
  std::optional<double> maxRatio;  // of the compared pixels
};

// Ignored pixels count in nothing but `ignoredPixels`. If there are next to no others, the images fail.
struct ImageDifference {
  bool passed = true;
  std::int64_t comparedPixels = 0;
  std::int64_t ignoredPixels = 0;
  std::int64_t changedPixels = 0;
  std::int64_t differingPixels = 0;
  std::int64_t outliers = 0;  // channel values of the differing pixels that are beyond the tolerance
  int maxDifference = 0;      // of any channel, forgiven or not; a part of a level counts as a whole one
  double psnr = 0;            // in dB, over red, green and blue, and alpha if it changed; infinite if equal
  std::optional<raster::PixelRect> boundingBox;  // of the differing pixels
};

// The images must have one size. `threads` is as for forEachInParallel. If there is a `picture`, it gets
// a pale copy of `expected` with differing pixels in red, forgiven ones in yellow and ignored ones in blue.
ImageDifference compareImages(const ExactImage& expected, const ExactImage& actual, const DiffRules& rules,
                              int threads = 1, BitmapData* picture = nullptr);

// One line with the count, the largest difference, PSNR and the bounding box.
std::string describe(const ImageDifference& difference);

}  // namespace s3dref::harness
