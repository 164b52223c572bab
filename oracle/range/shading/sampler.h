#pragma once

#include "oracle/range/shading/footprint.h"
#include "oracle/range/shading/level_filter.h"

namespace s3dref::oracle::range {

// All the colours that a GPU may read from one texture.
class Sampler {
 public:
  Sampler(const raster::SamplerBinding& binding, const Allowances& allowed);

  bool needsSteps() const { return isMipmapped() || isAnisotropic(); }

  Footprint footprint(const Steps* steps, double bias) const {
    return needsSteps() ? footprintOf(levels_.texture(), allowed_, steps, bias) : Footprint();
  }
  Interval4 sample(const Interval4& coordinates, const Footprint& footprint) const;

 private:
  struct Lookup {
    int face;
    Interval u;
    Interval v;
  };

  bool isMipmapped() const { return levels_.texture().lastLevel > levels_.texture().finestLevel; }
  bool isAnisotropic() const { return levels_.texture().state.filter > TextureFilter::linear; }
  // In levels of 255.
  float stepOf(int channel) const { return 255.0F / static_cast<float>((1 << bitsOf(format_, channel)) - 1); }

  Filtered sampleCube(const Interval4& direction, const Footprint& footprint) const;
  Filtered sampleFace(const Lookup& lookup, const Footprint& footprint) const;
  Filtered sampleAnisotropically(const Lookup& lookup, const Footprint& footprint) const;
  Filtered withMipmapError(Filtered filtered, int level) const;
  Interval4 withFilterError(const Filtered& filtered) const;

  LevelFilter levels_;
  Allowances allowed_;
  raster::TexelFormat format_;
  bool rendered_;
};

}  // namespace s3dref::oracle::range
