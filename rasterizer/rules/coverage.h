#pragma once

#include <span>

#include "rasterizer/draw.h"
#include "rasterizer/rules/viewport.h"

// Which samples a triangle covers, in exact integer arithmetic. y grows downwards.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

// In sixteenths of a pixel from its top left corner.
struct SamplePosition {
  int x;
  int y;
};

// Direct3D's and Vulkan's standard patterns. That of n samples starts at index n - 1.
// clang-format off
inline constexpr std::array<SamplePosition, 31> kSamplePatterns = {{
    {8, 8},
    {12, 12}, {4, 4},
    {6, 2}, {14, 6}, {2, 10}, {10, 14},
    {9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1},
    {9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
    {6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0}}};
// clang-format on

inline constexpr int kSubpixelsPerSixteenth = kSubpixels / 16;

constexpr std::span<const SamplePosition> samplePattern(int samples) {
  return std::span(kSamplePatterns).subspan(samples - 1, samples);
}

// In square subpixels. Positive if a, b, c run clockwise, which is the front.
S3DREF_INLINE std::int64_t doubleArea(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
}

constexpr bool isCulled(TriangleFace culling, bool front) {
  return culling == TriangleFace::frontAndBack ||
         culling == (front ? TriangleFace::front : TriangleFace::back);
}

// The top-left rule: a point on an edge itself belongs to it only if it is a left edge or a level top one.
template <class I>
S3DREF_INLINE I fillRuleBias(I perX, I perY) {
  return choose(choose(perX == 0, perY, perX) > 0, I(0), 1);
}

// One edge of a clockwise triangle. A point is on its inner side if at() is not negative.
struct Edge {
  S3DREF_INLINE Edge(const ScreenVertex& from, const ScreenVertex& to)
      : perX(from.y - to.y), perY(to.x - from.x), x0(from.x), y0(from.y) {}

  S3DREF_INLINE std::int64_t at(int x, int y) const {
    return std::int64_t{perX} * (x - x0) + std::int64_t{perY} * (y - y0) - fillRuleBias(perX, perY);
  }

  std::int32_t perX;
  std::int32_t perY;
  std::int32_t x0;
  std::int32_t y0;
};

// The first pixel along an axis with a sample at or after `subpixel`. Several samples may lie anywhere.
template <class I>
S3DREF_INLINE I firstPixelReaching(I subpixel, int samples) {
  return (subpixel + (samples == 1 ? kSubpixels / 2 - 1 : 0)) >> kSubpixelBits;
}

// One past the last pixel with a sample before `subpixel`.
template <class I>
S3DREF_INLINE I endOfPixelsBefore(I subpixel, int samples) {
  return (subpixel + (samples == 1 ? kSubpixels / 2 - 1 : kSubpixels - 1)) >> kSubpixelBits;
}

// Left, top, right and bottom of the pixels whose samples can be inside a triangle.
template <class F, class I>
S3DREF_INLINE std::array<I, 4> boundsOf(const Projected<F, I>& a, const Projected<F, I>& b,
                                        const Projected<F, I>& c, int samples) {
  return {firstPixelReaching(lesserOf(a.x, lesserOf(b.x, c.x)), samples),
          firstPixelReaching(lesserOf(a.y, lesserOf(b.y, c.y)), samples),
          endOfPixelsBefore(greaterOf(a.x, greaterOf(b.x, c.x)), samples),
          endOfPixelsBefore(greaterOf(a.y, greaterOf(b.y, c.y)), samples)};
}

S3DREF_INLINE PixelRect pixelBounds(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                                    int samples) {
  const auto [left, top, right, bottom] = boundsOf(a, b, c, samples);
  return {left, top, right, bottom};
}

S3DREF_END_LANE_CODE
