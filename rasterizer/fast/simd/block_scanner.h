#pragma once

#include "rasterizer/fast/simd/tile_layout.h"
#include "rasterizer/rules/coverage.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Finds the blocks and samples of a tile that a triangle covers, with 32-bit edge functions.
//
// From pixel to pixel an edge function moves in multiples of 256, so dividing it by 256, rounding down,
// keeps its sign everywhere. Its slopes are then at most 2^23 + 256, and it moves by less than 2^30 within
// a tile: a value at the tile's corner beyond that can be cut to 2^30, and nothing overflows.
template <bool kMultisample>
class BlockScanner {
 public:
  S3DREF_INLINE BlockScanner(const std::array<ScreenVertex, 3>& corners, const PixelRect& tile, int samples) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const Edge edge(corners[i], corners[(i + 1) % 3]);
      perX_[i] = edge.perX;
      perY_[i] = edge.perY;
      inBlock_[i] = laneColumns() * edge.perX + laneRows() * edge.perY;
      for (int sample = 0; sample < (kMultisample ? samples : 1); ++sample) {
        const SamplePosition position = samplePattern(kMultisample ? samples : 1)[sample];
        const std::int64_t value = edge.at(tile.left * kSubpixels + position.x * kSubpixelsPerSixteenth,
                                           tile.top * kSubpixels + position.y * kSubpixelsPerSixteenth);
        const auto cut =
            static_cast<std::int32_t>(clampTo<std::int64_t>(value >> kSubpixelBits, -(1 << 30), 1 << 30));
        atCorner_[sample][i] = cut;
        lowest_[i] = sample == 0 ? cut : std::min(lowest_[i], cut);
        highest_[i] = sample == 0 ? cut : std::max(highest_[i], cut);
      }
    }
  }

  // Which blocks of a row may have a covered sample, and which have no other: a bit for each column.
  struct Row {
    std::uint32_t touched = 0;
    std::uint32_t whole = 0;
  };

  S3DREF_INLINE Row classify(int row) const {
    Row result;
    for (int column = 0; column < kBlockColumns; column += kLanes) {
      Ints best = 0;
      Ints worst = 0;
#pragma GCC unroll 3
      for (int i = 0; i < 3; ++i) {
        const int across = perX_[i] * (kBlockWidth - 1);
        const int down = perY_[i] * (kBlockHeight - 1);
        const Ints firstPixels = Ints::numbers() * (perX_[i] * kBlockWidth) + stepTo(i, column, row);
        best = best | (firstPixels + (highest_[i] + std::max(across, 0) + std::max(down, 0)));
        worst = worst | (firstPixels + (lowest_[i] + std::min(across, 0) + std::min(down, 0)));
      }
      result.touched |= (best > -1).bits() << column;
      result.whole |= (worst > -1).bits() << column;
    }
    return result;
  }

  S3DREF_INLINE Mask covers(int column, int row, int sample) const {
    const auto edge = [&](int i) { return inBlock_[i] + (stepTo(i, column, row) + atCorner_[sample][i]); };
    return (edge(0) | edge(1) | edge(2)) > -1;
  }

 private:
  S3DREF_INLINE int stepTo(int edge, int column, int row) const {
    return perX_[edge] * (column * kBlockWidth) + perY_[edge] * (row * kBlockHeight);
  }

  std::array<Ints, 3> inBlock_;
  std::array<int, 3> perX_;
  std::array<int, 3> perY_;
  std::array<std::array<int, 3>, kMultisample ? kMaxSamples : 1> atCorner_;
  std::array<int, 3> lowest_{};  // over the samples
  std::array<int, 3> highest_{};
};

S3DREF_END_LANE_CODE
