#pragma once

#include "rasterizer/fast/simd/block_sink.h"
#include "rasterizer/fast/simd/vertex_record.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Scanning small triangles, where set-up would cost more than the pixels: it is done for a vector of them
// at once. Their slopes and their samples' distances from vertex 0 fit 16 bits, so an edge function is one
// multiply-add of pairs.
class SmallTriangles {
 public:
  // Also fills the geometry of kLanes setups. What it finds for a large triangle is rubbish.
  void setUp(const std::array<const BinnedTriangle*, kLanes>& triangles, const float* vertices,
             const PixelRect& tile, int samples, TriangleSetup* setups);

  template <class Sink>
  S3DREF_INLINE void scan(const Sink& sink, int lane, int number, const TriangleSetup& setup) const {
    const std::array<Pairs, 3> slopes = {pairs(slopes_[0][lane]), pairs(slopes_[1][lane]),
                                         pairs(slopes_[2][lane])};
    const std::array<Ints, 3> thresholds = {thresholds_[0][lane], thresholds_[1][lane], thresholds_[2][lane]};
    const int firstColumn = blocks_[0][lane];
    const int lastColumn = blocks_[2][lane];
    const int lastRow = blocks_[3][lane];
    const Floats firstDx = toFloat(laneColumns()) + fromVertex0_[0][lane];
    Floats dy = toFloat(laneRows()) + fromVertex0_[1][lane];
    Pairs rowStart =
        pairs(laneColumns() << kSubpixelBits | laneRows() << (16 + kSubpixelBits)) + pairs(firstPixel_[lane]);

    int row = blocks_[1][lane];
    do {
      sink.markRow(row, (2U << lastColumn) - (1U << firstColumn));
      Pairs pixels = rowStart;
      Floats dx = firstDx;
      int column = firstColumn;
      do {
        sink.put(number, setup, column, row, dx, dy, [&](int sample) {
          const Pairs points = pixels + pairs(kSamplePairs[sink.samples() - 1 + sample]);
          return dotPairs(points, slopes[0]) > thresholds[0] && dotPairs(points, slopes[1]) > thresholds[1] &&
                 dotPairs(points, slopes[2]) > thresholds[2];
        });
        pixels = pixels + pairs(kBlockWidth << kSubpixelBits);
        dx = dx + kBlockWidth;
      } while (++column <= lastColumn);
      rowStart = rowStart + pairs(kBlockHeight << (16 + kSubpixelBits));
      dy = dy + kBlockHeight;
    } while (++row <= lastRow);
    sink.endTriangle();
  }

 private:
  using Pairs = Lanes<std::int16_t, 2 * kLanes>;  // x, then y

  template <class T>
  struct alignas(64) Each : std::array<T, kLanes> {};

  // kSamplePatterns in subpixels.
  static constexpr auto kSamplePairs = [] {
    std::array<std::int32_t, kSamplePatterns.size()> words{};
    for (std::size_t i = 0; i < words.size(); ++i)
      words[i] = (kSamplePatterns[i].x | kSamplePatterns[i].y << 16) * kSubpixelsPerSixteenth;
    return words;
  }();

  S3DREF_INLINE static Pairs pairs(Ints words) { return Pairs(hn::BitCast(Pairs::Tag(), words.raw)); }

  S3DREF_INLINE static Ints dotPairs(Pairs a, Pairs b) {
    auto second = hn::Zero(Ints::Tag());
    const auto first =
        hn::ReorderWidenMulAccumulate(Ints::Tag(), a.raw, b.raw, hn::Zero(Ints::Tag()), second);
    return Ints(hn::RearrangeToOddPlusEven(first, second));
  }

  std::array<Each<std::int32_t>, 3> slopes_;      // for each edge
  std::array<Each<std::int32_t>, 3> thresholds_;  // the product with a point inside is greater
  std::array<Each<std::int32_t>, 4> blocks_;      // first column, first row, last column, last row
  Each<std::int32_t> firstPixel_;                 // the first block's corner, in subpixels from vertex 0
  std::array<Each<float>, 2> fromVertex0_;        // the same in pixels
};

S3DREF_END_LANE_CODE
