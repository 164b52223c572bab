#pragma once

#include "rasterizer/fast/simd/block_sink.h"
#include "rasterizer/fast/simd/vertex_record.h"

// Scanning a triangle of any size: each row of blocks is first sorted into outside, solid and edge blocks.
S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// A triangle's edge functions within one tile, in 32 bits.
//
// From pixel to pixel an edge function moves in multiples of 256, so dividing it by 256, rounding down,
// keeps its sign everywhere. Its slopes are then at most 2^23 + 256, and it moves by less than 2^30 within
// a tile: a value at the tile's corner beyond that can be cut to 2^30, and nothing overflows.
template <int kMostSamples>
class TileEdges {
 public:
  S3DREF_INLINE TileEdges(const std::array<ScreenVertex, 3>& corners, const PixelRect& tile, int firstRow,
                          int samples) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const Edge edge(corners[i], corners[(i + 1) % 3]);
      int lowest = 1 << 30;
      int highest = -(1 << 30);
      for (int sample = 0; sample < samples; ++sample) {
        const SamplePosition position = samplePattern(samples)[sample];
        const std::int64_t value = edge.at(tile.left * kSubpixels + position.x * kSubpixelsPerSixteenth,
                                           tile.top * kSubpixels + position.y * kSubpixelsPerSixteenth);
        const auto cut = static_cast<int>(clampTo<std::int64_t>(value >> kSubpixelBits, -(1 << 30), 1 << 30));
        atCorner_[sample][i] = cut;
        lowest = std::min(lowest, cut);
        highest = std::max(highest, cut);
      }
      const int across = edge.perX * (kBlockWidth - 1);
      const int down = edge.perY * (kBlockHeight - 1);
      const int perColumn = edge.perX * kBlockWidth;
      const int toFirstRow = edge.perY * kBlockHeight * firstRow;
      perRow_[i] = edge.perY * kBlockHeight;
      inBlock_[i] = laneColumns() * edge.perX + laneRows() * edge.perY + toFirstRow;
      best_[i] = Ints(toFirstRow + highest + std::max(across, 0) + std::max(down, 0));
      worst_[i] = Ints(toFirstRow + lowest + std::min(across, 0) + std::min(down, 0));
      for (int column = 0; column < kBlockColumns; column += kLanes)
        ((Ints::numbers() + column) * perColumn).store(&toColumn_[i][column]);
    }
  }

  S3DREF_INLINE void nextRow() {
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      inBlock_[i] = inBlock_[i] + perRow_[i];
      best_[i] = best_[i] + perRow_[i];
      worst_[i] = worst_[i] + perRow_[i];
    }
  }

  // A bit for each block of a row that may have a covered sample, and for each that has no other.
  struct Row {
    std::uint32_t touched = 0;
    std::uint32_t solid = 0;
  };

  S3DREF_INLINE Row classifyRow() const {
    Row result;
    for (int column = 0; column < kBlockColumns; column += kLanes) {
      const std::array<Ints, 3> step = {Ints::load(&toColumn_[0][column]), Ints::load(&toColumn_[1][column]),
                                        Ints::load(&toColumn_[2][column])};
      result.touched |= (((best_[0] + step[0]) | (best_[1] + step[1]) | (best_[2] + step[2])) > -1).bits()
                        << column;
      result.solid |= (((worst_[0] + step[0]) | (worst_[1] + step[1]) | (worst_[2] + step[2])) > -1).bits()
                      << column;
    }
    return result;
  }

  S3DREF_INLINE std::array<Ints, 3> atBlock(int column) const {
    return {inBlock_[0] + toColumn_[0][column], inBlock_[1] + toColumn_[1][column],
            inBlock_[2] + toColumn_[2][column]};
  }

  S3DREF_INLINE Mask covers(const std::array<Ints, 3>& block, int sample) const {
    const std::array<int, 3>& corner = atCorner_[sample];
    return ((block[0] + corner[0]) | (block[1] + corner[1]) | (block[2] + corner[2])) > -1;
  }

 private:
  // For the first block of the current row: the way from the tile's corner to each pixel, and the highest and
  // lowest value at any sample.
  std::array<Ints, 3> inBlock_;
  std::array<Ints, 3> best_;
  std::array<Ints, 3> worst_;
  std::array<int, 3> perRow_;
  std::array<std::array<int, kBlockColumns>, 3> toColumn_;
  std::array<std::array<int, 3>, kMostSamples> atCorner_;
};

// Also fills the geometry of `setup`.
template <class Sink>
[[gnu::noinline, gnu::flatten]] void scanLarge(const Sink sink, const PixelRect tile,
                                               const PixelRect triangleBounds, int number,
                                               TriangleSetup& setup) {
  const auto cornerAt = [&](int k) { return screenVertexOf(setup.vertices + setup.records[k]); };
  const std::array corners = {cornerAt(0), cornerAt(1), cornerAt(2)};
  setup.gradients = gradientsOf(corners[0], corners[1], corners[2]);
  setup.depth = depthPlaneOf(setup.gradients, corners[0].z, corners[1].z, corners[2].z);

  const PixelRect bounds = triangleBounds.intersection(tile);
  const unsigned left = bounds.left - tile.left;
  const unsigned right = bounds.right - tile.left;
  const unsigned top = bounds.top - tile.top;
  const unsigned bottom = bounds.bottom - tile.top;
  const auto columnsUpTo = [](unsigned end) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << end) - 1);
  };
  const std::uint32_t outerColumns =
      columnsUpTo((right + kBlockWidth - 1) / kBlockWidth) & ~columnsUpTo(left / kBlockWidth);
  const std::uint32_t innerColumns =
      columnsUpTo(right / kBlockWidth) & ~columnsUpTo((left + kBlockWidth - 1) / kBlockWidth);
  const Floats firstDx = toFloat(laneColumns()) + (toFloat(tile.left) - setup.gradients.x0);
  const Floats firstDy = toFloat(laneRows()) + (toFloat(tile.top) - setup.gradients.y0);

  // The edges themselves keep a triangle within its own bounds, but not within a scissor.
  const bool scissored =
      pixelBounds(corners[0], corners[1], corners[2], sink.samples()).intersection(tile) != bounds;

  TileEdges<Sink::kMostSamples> edges(corners, tile, top / kBlockHeight, sink.samples());
  for (unsigned row = top / kBlockHeight; row * kBlockHeight < bottom; ++row, edges.nextRow()) {
    const auto blocks = edges.classifyRow();
    const std::uint32_t touched = blocks.touched & outerColumns;
    if (touched == 0) continue;
    sink.markRow(row, touched);

    const Floats dy = firstDy + toFloat(row * kBlockHeight);

    // A triangle is convex, so its solid blocks are one run.
    const bool innerRow = row * kBlockHeight >= top && (row + 1) * kBlockHeight <= bottom;
    const std::uint32_t solid = innerRow ? blocks.solid & innerColumns : 0;
    if (solid != 0) {
      const int column = std::countr_zero(solid);
      sink.putSolid(number, setup, column, row, std::popcount(solid), firstDx + toFloat(column * kBlockWidth),
                    dy);
    }
    for (std::uint32_t columns = touched & ~solid; columns != 0; columns &= columns - 1) {
      const int column = std::countr_zero(columns);
      Mask inBounds = Ints(0) == 0;
      if (scissored) [[unlikely]] {
        const Ints x = laneColumns() + column * kBlockWidth;
        const Ints y = laneRows() + row * kBlockHeight;
        inBounds = ((x - left) | (Ints(right - 1) - x) | (y - top) | (Ints(bottom - 1) - y)) > -1;
      }
      const std::array<Ints, 3> block = edges.atBlock(column);
      sink.put(number, setup, column, row, firstDx + toFloat(column * kBlockWidth), dy,
               [&](int sample) { return inBounds && edges.covers(block, sample); });
    }
  }
  sink.endTriangle();
}

S3DREF_END_LANE_CODE
