#pragma once

#include "oracle/range/simd/programs/tracer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// A triangle's varyings at the pixels of a quad, which may lie outside it.
class Interpolator {
 public:
  void aim(const Triangle& triangle, const Allowances& allowed, int left, int top);
  QuadRanges valueOf(int input) const;
  QuadWords causeOf(int input) const;

 private:
  struct Errors {
    Quad ofVertices;
    Quad ofPlace;
    Quad ofRoundings;
  };
  // From the first vertex's value.
  struct Corners {
    double first;
    double toSecond;
    double toThird;
    float error;
    float size;
  };

  S3DREF_INLINE Corners cornersOf(int input) const;
  S3DREF_INLINE Errors errorsOf(const Corners& corners) const;

  const Triangle* triangle_;
  // The shares of the second and the third vertex are a base, and a small difference that floats hold well.
  std::array<double, 2> baseShares_;
  std::array<Quad, 2> moreShares_;
  std::array<std::array<Quad, 2>, 2> changes_;  // of those shares, over the reach across and down
  Quad totalShare_;
  Quad perSize_;  // errors, for each unit of the vertices' values
  Quad perSpread_;
  Quad perClippedSize_;
};

S3DREF_END_LANE_CODE
