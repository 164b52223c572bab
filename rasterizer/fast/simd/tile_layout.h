#pragma once

#include "agal_vm/simd/quads.h"
#include "rasterizer/fast/slice.h"

// A tile is cut into blocks of one vector each, and a block into 2x2 quads, both in reading order.
// A plane holds one word for each pixel, in that order; a pixel's index in it is its place.
S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

inline constexpr int kBlockWidth = kLanes >= 8 ? 4 : 2;
inline constexpr int kBlockHeight = kLanes / kBlockWidth;
inline constexpr int kBlockColumns = kTileSide / kBlockWidth;
inline constexpr int kBlockRows = kTileSide / kBlockHeight;
inline constexpr int kTilePixels = kTileSide * kTileSide;

// A quad after the tile's last, for the lanes that only fill up a vector.
inline constexpr int kSparePlace = kTilePixels;

struct alignas(64) Plane : std::array<std::uint32_t, kTilePixels + 16> {};

constexpr int placeOfBlock(int column, int row) { return (row * kBlockColumns + column) * kLanes; }

constexpr int placeOf(unsigned x, unsigned y) {
  const unsigned quad = y % kBlockHeight / 2 * (kBlockWidth / 2) + x % kBlockWidth / 2;
  return placeOfBlock(x / kBlockWidth, y / kBlockHeight) + quad * 4 + y % 2 * 2 + x % 2;
}

// Each lane's pixel, from the block's top left one.
S3DREF_INLINE Ints laneColumns() {
  static constexpr std::array<std::int32_t, 16> kColumns = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
  return Ints::load(kColumns.data());
}
S3DREF_INLINE Ints laneRows() {
  static constexpr std::array<std::int32_t, 16> kRows = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};
  return Ints::load(kRows.data());
}

S3DREF_END_LANE_CODE
