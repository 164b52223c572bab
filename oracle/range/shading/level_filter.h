#pragma once

#include <Eigen/Core>

#include "oracle/gpu/allowances.h"
#include "oracle/range/shading/storage.h"

namespace s3dref::oracle::range {

// Intervals of red, green, blue and alpha, in levels of 255 or as half floats' values.
struct ColourBox {
  Eigen::Array4f lo;
  Eigen::Array4f hi;
};

inline ColourBox hull(const ColourBox& a, const ColourBox& b) { return {a.lo.min(b.lo), a.hi.max(b.hi)}; }

// What a filter gives if its arithmetic is exact, and what bounds the error of that arithmetic.
struct Filtered {
  ColourBox exact;
  ColourBox texels;  // all that were read
  int mixes;         // one after the other
};

inline Filtered hull(const Filtered& a, const Filtered& b) {
  return {hull(a.exact, b.exact), hull(a.texels, b.texels), std::max(a.mixes, b.mixes)};
}

// The values from `place.lo` to `place.hi` of a line through `valueAt(i)` at each whole number i.
template <class ValueAt>
ColourBox alongLine(Interval place, const ValueAt& valueAt) {
  const int first = floorOf(place.lo);
  const int last = ceilingOf(place.hi);
  ColourBox previous = valueAt(first);
  ColourBox result = previous;
  for (int i = first + 1; i <= last; ++i) {
    const ColourBox next = valueAt(i);
    const auto at = [&](double position) -> ColourBox {
      const auto weight = static_cast<float>(position - (i - 1));
      return {previous.lo + (next.lo - previous.lo) * weight, previous.hi + (next.hi - previous.hi) * weight};
    };
    result = hull(i == first + 1 ? at(place.lo) : result, i == last ? at(place.hi) : next);
    previous = next;
  }
  return result;
}

// Reads one level of a texture at coordinates that are not known exactly.
class LevelFilter {
 public:
  // Stands for an infinite or undefined half float, which would turn the sums into NaN.
  static constexpr float kUnbounded = 1e30F;

  LevelFilter(const raster::SamplerBinding& binding, const Allowances& allowed);

  const raster::SampledTexture& texture() const { return low_; }

  // The sampler's own filter, nearest or linear.
  Filtered filter(int face, int level, Interval u, Interval v) const;
  // Any mix of the texels that a linear filter reads anywhere in the area.
  Filtered anyMix(int face, int level, Interval u, Interval v) const;

 private:
  struct Place {
    int face;
    int level;
    int width;
    int height;
    Interval x;  // in texels, with their centres at whole numbers
    Interval y;
    int mixes;
  };

  Place locate(int face, int level, Interval u, Interval v) const;
  Filtered bilinear(const Place& place, bool acrossEdges) const;
  ColourBox extremesIn(const Place& place, Interval columns, Interval rows) const;
  ColourBox texel(const Place& place, int x, int y, bool acrossEdges) const;
  ColourBox boxOf(const ColourRange& colour) const;

  RangeTexture& ranges_;
  raster::SampledTexture low_;
  raster::SampledTexture high_;
  int subTexelSteps_;
  double texelTolerance_;
  bool mayHaveSeams_;
};

}  // namespace s3dref::oracle::range
