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
  S3DREF_INLINE TileEdges(const std::array<ScreenVertex, 3>& corners, const PixelRect& tile, int samples) {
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
      const int perRow = edge.perY * kBlockHeight;
      inBlock_[i] = laneColumns() * edge.perX + laneRows() * edge.perY;
      best_[i] = Ints(highest + std::max(across, 0) + std::max(down, 0));
      const int worst = lowest + std::min(across, 0) + std::min(down, 0);
      worst_[i] = Ints(worst);
      for (int column = 0; column < kBlockColumns; column += kLanes)
        ((Ints::numbers() + column) * perColumn).store(&toColumn_[i][column]);
      for (int row = 0; row < kBlockRows; row += kLanes)
        ((Ints::numbers() + row) * perRow).store(&toRow_[i][row]);
      const int toWorstBlock =
          std::min(perColumn * (kBlockColumns - 1), 0) + std::min(perRow * (kBlockRows - 1), 0);
      coversTile_ &= worst + toWorstBlock >= 0;
    }
  }

  S3DREF_INLINE bool coversTile() const { return coversTile_; }

  // A bit for each block of a row that may have a covered sample, and for each that has no other.
  struct Row {
    std::uint32_t touched = 0;
    std::uint32_t solid = 0;
  };

  S3DREF_INLINE Row classifyRow(int row) const {
    Row result;
    for (int column = 0; column < kBlockColumns; column += kLanes) {
      const auto toBlocks = [&](int i) S3DREF_INLINE_LAMBDA {
        return Ints::load(&toColumn_[i][column]) + toRow_[i][row];
      };
      const std::array<Ints, 3> step = {toBlocks(0), toBlocks(1), toBlocks(2)};
      result.touched |= (((best_[0] + step[0]) | (best_[1] + step[1]) | (best_[2] + step[2])) > -1).bits()
                        << column;
      result.solid |= (((worst_[0] + step[0]) | (worst_[1] + step[1]) | (worst_[2] + step[2])) > -1).bits()
                      << column;
    }
    return result;
  }

  S3DREF_INLINE std::array<Ints, 3> atBlock(int column, int row) const {
    const auto along = [&](int i) S3DREF_INLINE_LAMBDA {
      return inBlock_[i] + toColumn_[i][column] + toRow_[i][row];
    };
    return {along(0), along(1), along(2)};
  }

  S3DREF_INLINE Mask covers(const std::array<Ints, 3>& block, int sample) const {
    const std::array<int, 3>& corner = atCorner_[sample];
    return ((block[0] + corner[0]) | (block[1] + corner[1]) | (block[2] + corner[2])) > -1;
  }

 private:
  // For the tile's first block: the way from its corner to each pixel, and the highest and lowest value at
  // any sample.
  std::array<Ints, 3> inBlock_;
  std::array<Ints, 3> best_;
  std::array<Ints, 3> worst_;
  std::array<std::array<int, kBlockRows>, 3> toRow_;
  std::array<std::array<int, kBlockColumns>, 3> toColumn_;
  std::array<std::array<int, 3>, kMostSamples> atCorner_;
  bool coversTile_ = true;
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

  const TileEdges<Sink::kMostSamples> edges(corners, tile, sink.samples());
  if (edges.coversTile() && right - left == kTileSide && bottom - top == kTileSide) {
    for (int row = 0; row < kBlockRows; ++row) {
      sink.markRow(row, outerColumns);
      sink.putSolid(number, setup, 0, row, kBlockColumns, firstDx, firstDy + toFloat(row * kBlockHeight));
    }
    return sink.endTriangle();
  }

  // The blocks on an edge wait for one loop of their own, which mispredicts less than one in each row.
  constexpr unsigned kRowsInWord = 64 / kBlockColumns;
  std::array<std::uint64_t, kBlockRows / kRowsInWord> onEdge{};
  for (unsigned row = top / kBlockHeight; row * kBlockHeight < bottom; ++row) {
    const auto blocks = edges.classifyRow(row);
    const std::uint32_t touched = blocks.touched & outerColumns;
    sink.markRow(row, touched);

    // A triangle is convex, so its solid blocks are one run.
    const bool innerRow = row * kBlockHeight >= top && (row + 1) * kBlockHeight <= bottom;
    const std::uint32_t solid = innerRow ? blocks.solid & innerColumns : 0;
    onEdge[row / kRowsInWord] |= std::uint64_t{touched & ~solid} << (row % kRowsInWord * kBlockColumns);
    if (solid == 0) continue;
    const int column = std::countr_zero(solid);
    sink.putSolid(number, setup, column, row, std::popcount(solid), firstDx + toFloat(column * kBlockWidth),
                  firstDy + toFloat(row * kBlockHeight));
  }

  // The edges themselves keep a triangle within its own bounds, but not within a scissor.
  const bool scissored =
      pixelBounds(corners[0], corners[1], corners[2], sink.samples()).intersection(tile) != bounds;
  for (unsigned word = top / kBlockHeight / kRowsInWord; word * kRowsInWord * kBlockHeight < bottom; ++word) {
    for (std::uint64_t blocks = onEdge[word]; blocks != 0; blocks &= blocks - 1) {
      const unsigned block = 64 * word + std::countr_zero(blocks);
      const auto column = static_cast<int>(block % kBlockColumns);
      const auto row = static_cast<int>(block / kBlockColumns);
      Mask inBounds = Ints(0) == 0;
      if (scissored) [[unlikely]] {
        const Ints x = laneColumns() + column * kBlockWidth;
        const Ints y = laneRows() + row * kBlockHeight;
        inBounds = ((x - left) | (Ints(right - 1) - x) | (y - top) | (Ints(bottom - 1) - y)) > -1;
      }
      const std::array<Ints, 3> values = edges.atBlock(column, row);
      sink.put(number, setup, column, row, firstDx + toFloat(column * kBlockWidth),
               firstDy + toFloat(row * kBlockHeight),
               [&](int sample) { return inBounds && edges.covers(values, sample); });
    }
  }
  sink.endTriangle();
}

S3DREF_END_LANE_CODE
