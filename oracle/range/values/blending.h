#pragma once

#include <span>

#include "oracle/gpu/allowances.h"
#include "oracle/range/values/colour.h"

// What may be stored in a target: by a draw, a clear and a resolve.
namespace s3dref::oracle::range {

struct Blender {
  raster::BlendState state;
  raster::TexelFormat format;
  double tolerance;

  // Blends, and applies the colour mask.
  ColourRange operator()(const Interval4& fragment, const ColourRange& stored) const;
};

// AIR truncates a clear colour, and graphics APIs round it.
ColourRange clearedColour(const std::array<double, 4>& colour, raster::TexelFormat format, double tolerance);

ColourRange resolvedColour(bool half, std::span<const ColourRange> samples);

}  // namespace s3dref::oracle::range
