#pragma once

#include "agal_vm/simd/vector_lanes.h"
#include "rasterizer/rules/viewport.h"

// The head of a shaded vertex; LinkedProgram has the whole layout.
S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

S3DREF_INLINE ScreenVertex screenVertexOf(const float* record) {
  return {std::bit_cast<std::int32_t>(record[0]), std::bit_cast<std::int32_t>(record[1]), record[2],
          record[3]};
}

using ScreenVertices = Projected<Floats, Ints>;

// Bounds below this many pixels put vertices less than 2^15 subpixels apart.
inline constexpr int kLargestSideIn32Bits = 126;

// doubleArea(), where it fits; elsewhere it wraps around.
S3DREF_INLINE Ints smallDoubleArea(const ScreenVertices& a, const ScreenVertices& b,
                                   const ScreenVertices& c) {
  return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

S3DREF_END_LANE_CODE
