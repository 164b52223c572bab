#pragma once

#include "oracle/range/simd/programs/tracer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// A triangle's varyings at the pixels of a quad, which may lie outside it.
class Interpolator {
 public:
  // It is within `error` of the exact sum of the first two. Much of that is the same in the next pixel, so
  // the step between two pixels is within the sum of their `errorInSteps`.
  struct Value {
    Quad base;
    Quad rest;
    Quad error;
    Quad errorInSteps;
  };

  // The triangles that it has seen may be gone.
  void forget() { triangle_ = nullptr; }
  void aim(const Stroke& stroke, const Triangle& triangle, int left, int top);
  S3DREF_INLINE Value valueOf(int input) const;
  QuadWords causeOf(int input) const;

 private:
  struct Errors {
    Quad ofVertices;
    Quad ofPlace;
    Quad ofPlaceInSteps;
    Quad ofRoundings;
  };
  struct Corners {
    double first;
    std::array<double, 2> toOthers;
    std::array<float, 2> nearlyToOthers;
    float spread;
    float error;
    float size;
  };

  void findCorners(std::size_t inputs);
  S3DREF_INLINE Errors errorsOf(const Corners& corners) const;

  const Triangle* triangle_ = nullptr;
  std::vector<Corners> corners_;  // by input
  // The shares of the second and the third vertex are a base, and a small difference that floats hold well.
  std::array<double, 2> baseShares_;
  std::array<Quad, 2> moreShares_;
  std::array<std::array<Quad, 2>, 2> slopes_;  // of those shares, across and down
  std::array<Quad, 2> reach_;                  // how far the GPU's place may be from the pixel
  std::array<Quad, 2> slip_;                   // and how much that may change to the next pixel
  Quad totalShare_;
  Quad perSize_;  // errors, for each unit of the vertices' values
  Quad perSpread_;
  Quad perClippedSize_;
};

S3DREF_INLINE Interpolator::Errors Interpolator::errorsOf(const Corners& corners) const {
  Errors errors = {totalShare_ * corners.error, 0.0F, 0.0F, perSize_ * corners.size};
  if (corners.spread == 0) return errors;
  const auto [second, third] = corners.nearlyToOthers;
  const Quad across = magnitude(slopes_[0][0] * second + slopes_[1][0] * third);
  const Quad down = magnitude(slopes_[0][1] * second + slopes_[1][1] * third);
  errors.ofPlace = across * reach_[0] + down * reach_[1];
  errors.ofPlaceInSteps = lesserOf(across * slip_[0] + down * slip_[1], errors.ofPlace);
  errors.ofRoundings = errors.ofRoundings + perClippedSize_ * corners.size + perSpread_ * corners.spread;
  return errors;
}

S3DREF_INLINE Interpolator::Value Interpolator::valueOf(int input) const {
  const Corners& corners = corners_[input];
  const Errors errors = errorsOf(corners);
  const Quad error = errors.ofVertices + errors.ofPlace + errors.ofRoundings;
  const Quad inSteps = errors.ofVertices + errors.ofPlaceInSteps + errors.ofRoundings;
  if (corners.spread == 0) {
    const auto nearest = static_cast<float>(corners.first);
    return {nearest, static_cast<float>(corners.first - nearest), error, inSteps};
  }
  const double base =
      corners.first + baseShares_[0] * corners.toOthers[0] + baseShares_[1] * corners.toOthers[1];
  const auto nearest = static_cast<float>(base);
  return {nearest,
          moreShares_[0] * corners.nearlyToOthers[0] + moreShares_[1] * corners.nearlyToOthers[1] +
              static_cast<float>(base - nearest),
          error, inSteps};
}

S3DREF_END_LANE_CODE
