#pragma once

#include "oracle/range/simd/numbers/ranges.h"
#include "rasterizer/draw.h"

// What may be stored in a target: by a draw, a clear and a resolve. Stored colours are whole levels of 255,
// or half floats' values.
S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

class Blender {
 public:
  Blender(const raster::BlendState& state, raster::TexelFormat format, double tolerance,
          const Colours<Quad>& fragment);

  // Blends, and applies the colour mask.
  Colours<Quad> operator()(const Colours<Quad>& stored) const;

 private:
  Colours<Quad> blendedLevels(const Colours<Quad>& stored) const;
  Colours<Quad> blendedHalves(const Colours<Quad>& stored) const;

  raster::BlendState state_;
  raster::TexelFormat format_;
  float tolerance_;
  Colours<Quad> exact_;
  Colours<Quad> rounded_;
};

// AIR truncates a clear colour, and graphics APIs round it.
Colours<Quad> clearedColour(const std::array<double, 4>& colour, raster::TexelFormat format,
                            double tolerance);

Colours<Quad> resolvedColour(bool half, std::span<const Colours<Quad>> samples);

// Takes in what a 16-bit format would make of the levels, however it rounds.
Colours<Quad> perhapsNarrowed(raster::TexelFormat format, Colours<Quad> colour);

S3DREF_END_LANE_CODE
