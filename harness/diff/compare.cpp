#include "harness/diff/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include "agal_vm/lanes.h"
#include "base/parallel.h"
#include "harness/diff/perception.h"
#include "rasterizer/argb.h"

namespace s3dref::harness {
namespace {

constexpr int kRowsPerDiffJob = 64;
constexpr int kDeepSamplesPerLevel = 257;

// What a band of rows adds to the whole. Gaps are in the steps of the samples, 8-bit or 16-bit.
struct DiffSums {
  std::int64_t changed = 0;
  std::int64_t differing = 0;
  std::int64_t outliers = 0;
  std::uint64_t squaredGaps = 0;  // at most 2^28 pixels * 4 * 2^32
  int largestGap = 0;
  bool alphaChanged = false;
  raster::PixelRect box;

  void add(const DiffSums& other) {
    changed += other.changed;
    differing += other.differing;
    outliers += other.outliers;
    squaredGaps += other.squaredGaps;
    largestGap = std::max(largestGap, other.largestGap);
    alphaChanged |= other.alphaChanged;
    box = box.hull(other.box);
  }
};

// `kStep` is the number of sample values to a level.
template <int kStep>
int sampleOf(const ExactImage& image, std::size_t pixel, int channel) {
  if (kStep > 1 && !image.deepSamples.empty()) return image.deepSamples[4 * pixel + channel];
  return static_cast<int>(byteOf(image.rounded.pixels[pixel], channel)) * kStep;
}

struct RowComparer {
  const ExactImage& expected;
  const ExactImage& actual;
  const DiffRules& rules;
  const std::vector<std::uint8_t>& ignored;
  BitmapData* picture;

  bool goesUnnoticed(int x, int y) const {
    const BitmapData& one = expected.rounded;
    const BitmapData& two = actual.rounded;
    if (rules.threshold && perceptualDistance(one.at(x, y), two.at(x, y)) <= *rules.threshold) return true;
    return rules.forgiveAntiAliasing &&
           (looksAntiAliased(one, two, x, y) || looksAntiAliased(two, one, x, y));
  }

  void drawPaleRow(int y) const {
    const std::size_t start = static_cast<std::size_t>(y) * picture->width;
    const std::size_t end = start + picture->width;
    for (std::size_t i = start; i < end; ++i) {
      const std::uint32_t pixel = expected.rounded.pixels[i];
      const std::uint32_t darkness =
          4 * 255 - argb::level(pixel, 0) - 2 * argb::level(pixel, 1) - argb::level(pixel, 2);
      // Only 16 greys, since grain would make the picture slow to compress.
      const std::uint32_t grey = 255 - 3 * (darkness * argb::alpha(pixel) >> 14);
      const bool isIgnored = !ignored.empty() && ignored[i] != 0;
      picture->pixels[i] = isIgnored ? argb::pack(grey - 90, grey - 50, 255) : argb::grey(grey);
    }
  }

  template <int kStep>
  DiffSums compareRow(int y) const {
    const int width = expected.rounded.width;
    const std::size_t start = static_cast<std::size_t>(y) * width;
    const std::uint32_t* one = expected.rounded.pixels.data() + start;
    const std::uint32_t* two = actual.rounded.pixels.data() + start;
    DiffSums sums;
    if (kStep == 1 && std::equal(one, one + width, two)) return sums;
    const bool perceptual = rules.threshold || rules.forgiveAntiAliasing;
    for (int x = 0; x < width; ++x) {
      if ((kStep == 1 && one[x] == two[x]) || (!ignored.empty() && ignored[start + x] != 0)) continue;
      int largest = 0;
      int outliers = 0;
#pragma GCC unroll 4
      for (int channel = 0; channel < 4; ++channel) {
        const int gap = std::abs(sampleOf<kStep>(expected, start + x, channel) -
                                 sampleOf<kStep>(actual, start + x, channel));
        largest = std::max(largest, gap);
        outliers += gap > rules.tolerance * kStep;
        sums.squaredGaps += static_cast<std::uint64_t>(gap) * gap;
        sums.alphaChanged |= channel == 3 && gap != 0;
      }
      if (largest == 0) continue;
      ++sums.changed;
      sums.largestGap = std::max(sums.largestGap, largest);
      const bool differs = outliers > 0 && !(perceptual && goesUnnoticed(x, y));
      if (picture != nullptr) picture->at(x, y) = differs ? 0xFFFF0000 : 0xFFFFC800;
      if (!differs) continue;
      ++sums.differing;
      sums.outliers += outliers;
      sums.box = {sums.differing == 1 ? x : sums.box.left, y, x + 1, y + 1};
    }
    return sums;
  }
};

bool comparesEnough(const ImageDifference& found) {
  const auto all = static_cast<double>(found.comparedPixels + found.ignoredPixels);
  return found.comparedPixels > 0 && static_cast<double>(found.comparedPixels) >= kLeastComparedShare * all;
}

bool isWithinLimits(const ImageDifference& found, const DiffRules& rules) {
  if (found.differingPixels == 0) return true;
  if (!rules.maxOutliers && !rules.maxPixels && !rules.maxRatio) return false;
  const double ratio = static_cast<double>(found.differingPixels) / static_cast<double>(found.comparedPixels);
  return found.outliers <= rules.maxOutliers.value_or(found.outliers) &&
         found.differingPixels <= rules.maxPixels.value_or(found.differingPixels) &&
         ratio <= rules.maxRatio.value_or(ratio);
}

double psnrOf(const DiffSums& sums, std::int64_t pixels, int step) {
  if (sums.squaredGaps == 0) return std::numeric_limits<double>::infinity();
  const double peak = 255.0 * step;
  const double values = static_cast<double>(pixels) * (sums.alphaChanged ? 4 : 3);
  return 10 * std::log10(peak * peak * values / static_cast<double>(sums.squaredGaps));
}

}  // namespace

ImageDifference compareImages(const ExactImage& expected, const ExactImage& actual, const DiffRules& rules,
                              int threads, BitmapData* picture) {
  const int width = expected.rounded.width;
  const int height = expected.rounded.height;
  if (actual.rounded.width != width || actual.rounded.height != height) {
    throw std::invalid_argument("only images of one size can be compared");
  }
  const std::vector<std::uint8_t> ignored = rules.ignored.flags(width, height);
  if (picture != nullptr) *picture = BitmapData(width, height);
  const int step = expected.deepSamples.empty() && actual.deepSamples.empty() ? 1 : kDeepSamplesPerLevel;

  const RowComparer comparer{expected, actual, rules, ignored, picture};
  std::vector<DiffSums> bands((height + kRowsPerDiffJob - 1) / kRowsPerDiffJob);
  forEachInParallel(bands.size(), threads, [&](std::size_t band) {
    const int top = static_cast<int>(band) * kRowsPerDiffJob;
    for (int y = top; y < std::min(top + kRowsPerDiffJob, height); ++y) {
      if (picture != nullptr) comparer.drawPaleRow(y);
      bands[band].add(step == 1 ? comparer.compareRow<1>(y) : comparer.compareRow<kDeepSamplesPerLevel>(y));
    }
  });
  DiffSums sums;
  for (const DiffSums& band : bands) sums.add(band);

  ImageDifference found;
  found.ignoredPixels = std::count(ignored.begin(), ignored.end(), 1);
  found.comparedPixels = std::int64_t{width} * height - found.ignoredPixels;
  found.changedPixels = sums.changed;
  found.differingPixels = sums.differing;
  found.outliers = sums.outliers;
  found.maxDifference = (sums.largestGap + step - 1) / step;
  found.psnr = psnrOf(sums, found.comparedPixels, step);
  if (sums.differing > 0) found.boundingBox = sums.box;
  found.passed = comparesEnough(found) && isWithinLimits(found, rules);
  return found;
}

std::string describe(const ImageDifference& difference) {
  if (difference.comparedPixels == 0) return "every pixel is ignored, so nothing was compared";
  if (!comparesEnough(difference)) {
    return fmt::format("only {} of {} pixels are not ignored, and a pass needs {:g}%",
                       difference.comparedPixels, difference.comparedPixels + difference.ignoredPixels,
                       100 * kLeastComparedShare);
  }
  std::string text =
      fmt::format("{} of {} pixels differ", difference.differingPixels, difference.comparedPixels);
  if (difference.differingPixels > 0) {
    const double share =
        static_cast<double>(difference.differingPixels) / static_cast<double>(difference.comparedPixels);
    text += fmt::format(" ({:.3g}%), outliers {}", 100 * share, difference.outliers);
  }
  if (difference.changedPixels > difference.differingPixels) {
    text += fmt::format(", forgiven {}", difference.changedPixels - difference.differingPixels);
  }
  if (difference.ignoredPixels > 0) text += fmt::format(", ignored {}", difference.ignoredPixels);
  text += fmt::format(", largest difference {}, PSNR {:.2f} dB", difference.maxDifference, difference.psnr);
  if (const auto& box = difference.boundingBox) {
    text += fmt::format(", bounding box {}x{} at {},{}", box->width(), box->height(), box->left, box->top);
  }
  return text;
}

}  // namespace s3dref::harness
