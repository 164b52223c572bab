#pragma once

#include "rasterizer/rules/coverage.h"

// Depth and varyings at a point of a clockwise triangle, from its snapped vertices 0, 1 and 2.
// Points are in pixels from the target's top left corner.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

// How much of vertex 1 and of vertex 2 a point has.
template <class F>
struct Weights {
  F second;
  F third;
};

template <class F>
struct Gradients {
  F x0;  // vertex 0; exact, as is any sample's distance from it
  F y0;
  F secondPerX;  // the weights' slopes on the screen
  F secondPerY;
  F thirdPerX;
  F thirdPerY;
  F secondNearness;  // w0 / w1
  F thirdNearness;   // w0 / w2
};

template <class F>
struct DepthPlane {
  F atVertex0;
  F perX;
  F perY;
};

// `area` is doubleArea(a, b, c), rounded to a float.
template <class F, class I>
S3DREF_INLINE Gradients<F> gradientsOf(const Projected<F, I>& a, const Projected<F, I>& b,
                                       const Projected<F, I>& c, F area) {
  const F scale = F(kSubpixels) / area;
  return {toFloat(a.x) * (1.0F / kSubpixels),
          toFloat(a.y) * (1.0F / kSubpixels),
          toFloat(c.y - a.y) * scale,
          toFloat(a.x - c.x) * scale,
          toFloat(a.y - b.y) * scale,
          toFloat(b.x - a.x) * scale,
          a.w / b.w,
          a.w / c.w};
}

S3DREF_INLINE Gradients<float> gradientsOf(const ScreenVertex& a, const ScreenVertex& b,
                                           const ScreenVertex& c) {
  return gradientsOf(a, b, c, static_cast<float>(doubleArea(a, b, c)));
}

template <class F>
S3DREF_INLINE DepthPlane<F> depthPlaneOf(const Gradients<F>& gradients, F z0, F z1, F z2) {
  return {z0, mulAdd(z2 - z0, gradients.thirdPerX, (z1 - z0) * gradients.secondPerX),
          mulAdd(z2 - z0, gradients.thirdPerY, (z1 - z0) * gradients.secondPerY)};
}

template <class F>
S3DREF_INLINE F depthAt(const DepthPlane<float>& plane, F xFromVertex0, F yFromVertex0) {
  return mulAdd(yFromVertex0, plane.perY, mulAdd(xFromVertex0, plane.perX, plane.atVertex0));
}

template <class F>
S3DREF_INLINE Weights<F> screenWeights(const Gradients<F>& gradients, F x, F y) {
  const F dx = x - gradients.x0;
  const F dy = y - gradients.y0;
  return {mulAdd(dy, gradients.secondPerY, dx * gradients.secondPerX),
          mulAdd(dy, gradients.thirdPerY, dx * gradients.thirdPerX)};
}

// Changes no bit where the three w are equal.
template <class F>
S3DREF_INLINE Weights<F> withPerspective(const Gradients<F>& gradients, const Weights<F>& screen) {
  const F nearness = mulAdd(screen.third, gradients.thirdNearness - 1.0F,
                            mulAdd(screen.second, gradients.secondNearness - 1.0F, 1.0F));
  const F distance = F(1) / nearness;
  return {screen.second * gradients.secondNearness * distance,
          screen.third * gradients.thirdNearness * distance};
}

// Working with differences keeps a varying that is equal at all three vertices exact.
template <class F>
S3DREF_INLINE F interpolate(const Weights<F>& weights, F first, F secondLessFirst, F thirdLessFirst) {
  return mulAdd(weights.third, thirdLessFirst, mulAdd(weights.second, secondLessFirst, first));
}

S3DREF_END_LANE_CODE
