#pragma once

#include "oracle/range/shading/level_filter.h"

namespace s3dref::oracle::range {

// The change of a value to the next pixel across and the next one down, by any row and column of the quad.
struct Steps {
  Interval4 across;
  Interval4 down;
};

// All the colours that a GPU may read from one texture.
class Sampler {
 public:
  Sampler(const raster::SamplerBinding& binding, const Allowances& allowed);

  bool needsSteps() const { return isMipmapped() || isAnisotropic(); }

  // Without steps, as in a vertex program, the level of detail is the bias.
  Interval4 sample(const Interval4& coordinates, const Steps* steps, double bias) const;

 private:
  // On one face. Steps are in texels of level 0.
  struct Lookup {
    int face;
    Interval u;
    Interval v;
    std::array<Interval, 2> across = {1, 0};
    std::array<Interval, 2> down = {0, 0};
  };

  bool isMipmapped() const { return levels_.texture().lastLevel > levels_.texture().finestLevel; }
  bool isAnisotropic() const { return levels_.texture().state.filter > TextureFilter::linear; }

  Filtered sampleCube(const Interval4& direction, const Steps* steps, double bias) const;
  Filtered sampleFace(const Lookup& lookup, double bias) const;
  Filtered sampleAnisotropically(const Lookup& lookup, Interval lod) const;
  Interval levelOfDetail(const Lookup& lookup, double bias) const;
  Filtered withMipmapError(Filtered filtered, int level) const;
  Interval4 withFilterError(const Filtered& filtered) const;

  LevelFilter levels_;
  Allowances allowed_;
  raster::TexelFormat format_;
  bool rendered_;
};

}  // namespace s3dref::oracle::range
