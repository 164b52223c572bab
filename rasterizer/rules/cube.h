#pragma once

#include "agal_vm/lanes.h"

// From a direction to a place on a face of a cube.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

template <class F>
using Vector3 = std::array<F, 3>;

// The face that a direction points at. On a tie z beats y, and y beats x.
template <class F>
class CubeFace {
 public:
  S3DREF_INLINE explicit CubeFace(const Vector3<F>& d)
      : isZ_(magnitude(d[2]) >= magnitude(d[0]) && magnitude(d[2]) >= magnitude(d[1])),
        isY_(!isZ_ && magnitude(d[1]) >= magnitude(d[0])),
        negative_(major(d) < 0.0F) {}

  S3DREF_INLINE As<std::int32_t, F> number() const {
    using I = As<std::int32_t, F>;
    return choose(isZ_, I(4), choose(isY_, I(2), 0)) + choose(negative_, I(1), 0);
  }

  // A vector in the face's own axes: rightwards, downwards and outwards.
  S3DREF_INLINE Vector3<F> inOwnAxes(const Vector3<F>& v) const {
    return {choose(isY_, v[0], mirrored(choose(isZ_, v[0], -v[2]))), choose(isY_, mirrored(v[2]), -v[1]),
            mirrored(major(v))};
  }

 private:
  using Mask = decltype(F() < F());

  S3DREF_INLINE F major(const Vector3<F>& v) const { return choose(isZ_, v[2], choose(isY_, v[1], v[0])); }
  S3DREF_INLINE F mirrored(F value) const { return choose(negative_, -value, value); }

  Mask isZ_;
  Mask isY_;
  Mask negative_;
};

// A direction, given in its face's own axes, as a point on that face.
template <class F>
class FacePoint {
 public:
  S3DREF_INLINE explicit FacePoint(const Vector3<F>& direction)
      : scale_(F(0.5F) / direction[2]), fromCentre_{direction[0] * scale_, direction[1] * scale_} {}

  S3DREF_INLINE F coordinate(int axis) const { return fromCentre_[axis] + 0.5F; }

  // How far a coordinate moves when the direction changes by `step`, by the quotient rule.
  S3DREF_INLINE F change(int axis, const Vector3<F>& step) const {
    return mulAdd(fromCentre_[axis] * -2.0F, step[2], step[axis]) * scale_;
  }

 private:
  F scale_;
  std::array<F, 2> fromCentre_;
};

S3DREF_END_LANE_CODE
