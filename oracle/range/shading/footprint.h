#pragma once

#include <optional>

#include "oracle/gpu/allowances.h"
#include "oracle/range/values/interval.h"
#include "rasterizer/rules/texture_store.h"

// Which levels of a texture the pixels of a quad may read, and how far from their coordinates.
namespace s3dref::oracle::range {

// A value in a quad, and its change to the next pixel across and the next one down, by any row and column.
struct Steps {
  std::array<Interval4, 4> values;
  Interval4 across;
  Interval4 down;
};

struct Footprint {
  Interval lod;
  std::array<double, 2> reach{};  // of anisotropic taps, in texels of level 0
};

// Without steps, as in a vertex program, the level of detail is the bias.
Footprint footprintOf(const raster::SampledTexture& texture, const Allowances& allowed, const Steps* steps,
                      double bias);

// Where a direction meets a cube's face.
struct FacePoint {
  std::array<Interval, 2> place;  // from -1 to 1
  Interval outwards;
};

// None if it certainly points at another.
std::optional<FacePoint> pointOn(int face, const Interval4& direction);

}  // namespace s3dref::oracle::range
