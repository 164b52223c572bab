#pragma once

#include "rasterizer/fast/simd/block_sink.h"
#include "rasterizer/fast/simd/vertex_record.h"

// Scanning a triangle of any size: each row of blocks is first sorted into outside, solid and edge blocks.
S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// A comparison would take the compiler more steps.
S3DREF_INLINE Mask notNegative(Ints a) { return {hn::MaskFromVec(((a ^ -1) >> 31).raw)}; }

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
      perColumn_[i] = edge.perX * kBlockWidth;
      perRow_[i] = edge.perY * kBlockHeight;
      inBlock_[i] = laneColumns() * edge.perX + laneRows() * edge.perY;
      best_[i] = highest + std::max(across, 0) + std::max(down, 0);
      worst_[i] = lowest + std::min(across, 0) + std::min(down, 0);
      const int toLastColumn = perColumn_[i] * (kBlockColumns - 1);
      const int toLastRow = perRow_[i] * (kBlockRows - 1);
      coversTile_ &= worst_[i] + std::min(toLastColumn, 0) + std::min(toLastRow, 0) >= 0;
      missesTile_ |= best_[i] + std::max(toLastColumn, 0) + std::max(toLastRow, 0) < 0;
    }
  }

  S3DREF_INLINE bool missesTile() const { return missesTile_; }
  S3DREF_INLINE bool coversTile() const { return coversTile_; }

  // For each of a vector of rows: a run of blocks that has every covered sample, and one that has no other.
  struct Runs {
    Ints begin;
    Ints end;
  };
  S3DREF_INLINE Runs touchedRuns(Ints rows, int begin, int end) const {
    return runsInside(best_, rows, begin, end, kDoubt);
  }
  S3DREF_INLINE Runs solidRuns(Ints rows, int begin, int end) const {
    return runsInside(worst_, rows, begin, end, -kDoubt);
  }

  S3DREF_INLINE std::array<Ints, 3> atBlock(int column, int row) const {
    const auto along = [&](int i) S3DREF_INLINE_LAMBDA {
      return inBlock_[i] + (column * perColumn_[i] + row * perRow_[i]);
    };
    return {along(0), along(1), along(2)};
  }

  S3DREF_INLINE Mask covers(const std::array<Ints, 3>& block, int sample) const {
    const std::array<int, 3>& corner = atCorner_[sample];
    return notNegative((block[0] + corner[0]) | (block[1] + corner[1]) | (block[2] + corner[2]));
  }

 private:
  static constexpr float kDoubt = 0x1p-12F;  // in blocks: far more than rounding moves a crossing in the tile

  // The columns from `begin` to `end` in which no edge's value is negative, widened by `margin`.
  S3DREF_INLINE Runs runsInside(const std::array<int, 3>& values, Ints rows, int begin, int end,
                                float margin) const {
    Floats first = toFloat(begin) - 0.5F;
    Floats last = toFloat(end) - 0.5F;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      // Values are whole, so a half moves no crossing past a column, and a level edge may be given a slope.
      const float scale = perColumn_[i] == 0 ? -1024.0F : -1.0F / toFloat(perColumn_[i]);
      const Floats crossing = (toFloat(rows * perRow_[i] + values[i]) + 0.5F) * scale;
      const Mask rises = Ints(perColumn_[i]) > -1;
      first = choose(rises, greaterOf(first, crossing), first);
      last = choose(rises, last, lesserOf(last, crossing));
    }
    const auto after = [](Floats column) {
      return nearestInt(roundDown(clampTo(column, -1.0F, kTileSide))) + 1;
    };
    return {after(first - margin), after(last + margin)};
  }

  // For the tile's first block: the way from its corner to each pixel, and the highest and lowest value at
  // any sample.
  std::array<Ints, 3> inBlock_;
  std::array<int, 3> best_;
  std::array<int, 3> worst_;
  std::array<int, 3> perRow_;
  std::array<int, 3> perColumn_;
  std::array<std::array<int, 3>, kMostSamples> atCorner_;
  bool coversTile_ = true;
  bool missesTile_ = false;
};

// Also fills the geometry of `setup`.
template <class Sink>
[[gnu::noinline, gnu::flatten]] void scanLarge(const Sink sink, const PixelRect tile,
                                               const PixelRect triangleBounds, int number,
                                               TriangleSetup& setup) {
  const auto cornerAt = [&](int k) { return screenVertexOf(setup.vertices + setup.records[k]); };
  const std::array corners = {cornerAt(0), cornerAt(1), cornerAt(2)};
  const TileEdges<Sink::kMostSamples> edges(corners, tile, sink.samples());
  if (edges.missesTile()) return;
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
  const Floats firstDx = toFloat(laneColumns()) + (toFloat(tile.left) - setup.gradients.x0);
  const Floats firstDy = toFloat(laneRows()) + (toFloat(tile.top) - setup.gradients.y0);

  if (edges.coversTile() && right - left == kTileSide && bottom - top == kTileSide) {
    for (int row = 0; row < kBlockRows; ++row) {
      sink.markRow(row, columnsUpTo(kBlockColumns));
      sink.putSolid(number, setup, 0, row, kBlockColumns, firstDx, firstDy + toFloat(row * kBlockHeight));
    }
    return sink.endTriangle();
  }

  // The blocks on an edge wait for one loop of their own, which mispredicts less than one in each row.
  constexpr unsigned kRowsInWord = 64 / kBlockColumns;
  std::array<std::uint64_t, kBlockRows / kRowsInWord> onEdge{};
  for (unsigned firstRow = top / kBlockHeight / kLanes * kLanes; firstRow * kBlockHeight < bottom;
       firstRow += kLanes) {
    const Ints rows = Ints::numbers() + firstRow;
    const Ints tops = rows * kBlockHeight;
    const auto touched = edges.touchedRuns(rows, left / kBlockWidth, (right + kBlockWidth - 1) / kBlockWidth);
    const auto solid = edges.solidRuns(rows, (left + kBlockWidth - 1) / kBlockWidth, right / kBlockWidth);
    const Mask outerRow = tops + kBlockHeight > top && tops < bottom;
    const Mask innerRow = tops >= top && tops + kBlockHeight <= bottom;
    const std::uint32_t solidRows = (innerRow && solid.begin < solid.end).bits();
    std::array<std::array<int, kLanes>, 4> ends;
    touched.begin.store(ends[0].data());
    touched.end.store(ends[1].data());
    solid.begin.store(ends[2].data());
    solid.end.store(ends[3].data());

    for (std::uint32_t lanes = (outerRow && touched.begin < touched.end).bits(); lanes != 0;
         lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const unsigned row = firstRow + lane;
      std::uint32_t columns = columnsUpTo(ends[1][lane]) - columnsUpTo(ends[0][lane]);
      sink.markRow(row, columns);
      if ((solidRows >> lane & 1) != 0) {
        const int column = ends[2][lane];
        columns &= ~(columnsUpTo(ends[3][lane]) - columnsUpTo(column));
        sink.putSolid(number, setup, column, row, ends[3][lane] - column,
                      firstDx + toFloat(column * kBlockWidth), firstDy + toFloat(row * kBlockHeight));
      }
      onEdge[row / kRowsInWord] |= std::uint64_t{columns} << (row % kRowsInWord * kBlockColumns);
    }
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
