#pragma once

#include "oracle/range/pass.h"
#include "oracle/range/simd/numbers/arithmetic.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// What a filter gives before the error of its result, and what bounds that error. Colours are in levels of
// 255, or are half floats' values.
struct Filtered {
  S3DREF_INLINE void takeIn(const Filtered& other) {
    *this = {hullOf(exact, other.exact), hullOf(texels, other.texels), greaterOf(mixes, other.mixes)};
  }
  S3DREF_INLINE static Filtered nothing() {
    const Ranges none = {kEndless, -kEndless};
    return {{none, none, none, none}, {none, none, none, none}, 0.0F};
  }

  Ranges4 exact;
  Ranges4 texels;  // all that were read
  Floats mixes;    // one after the other
};

inline constexpr float kOwnFilterError = 0x1p-13F;  // in levels

// A mix that goes into another may first be rounded to a whole level, or cut off. In the other formats, the
// error of the result covers that.
S3DREF_INLINE Ranges4 asMixedAgain(const BoundTexture& texture, const Allowances& allowed, Ranges4 mix,
                                   const Ranges4& texels, Mask isMixedAgain) {
  if (!allowed.filterRoundsEachMix || texture.format != raster::TexelFormat::bgra8) return mix;
  for (int c = 0; c < 4; ++c) {
    const Ranges rounded = {roundDown(mix[c].lo - kOwnFilterError),
                            roundDown(mix[c].hi + (0.5F + kOwnFilterError))};
    mix[c] = choose(isMixedAgain, hullOf(mix[c], clampedTo(rounded, texels[c].lo, texels[c].hi)), mix[c]);
  }
  return mix;
}

// The values from `place.lo` to `place.hi` of a line through `valueAt(i)` at each whole number i.
template <class ValueAt>
S3DREF_INLINE Ranges4 alongLine(const Ranges& place, const ValueAt& valueAt) {
  const Floats last = roundUp(place.hi);
  Floats position = roundDown(place.lo);
  Ranges4 previous = valueAt(nearestInt(position));
  Ranges4 result = previous;
  for (bool isFirst = true; anyOf(position < last); isFirst = false) {
    const Ranges4 next = valueAt(nearestInt(lesserOf(position + 1.0F, last)));
    const Floats start = place.lo - position;
    // A lane that has run out repeats its last mix.
    const Floats end = lesserOf(place.hi - position, 1.0F);
    const Mask goesOn = position + 1.0F < last;
    for (int c = 0; c < 4; ++c) {
      const Ranges change = {next[c].lo - previous[c].lo, next[c].hi - previous[c].hi};
      const auto at = [&](Floats weight) S3DREF_INLINE_LAMBDA {
        return Ranges(previous[c].lo + change.lo * weight, previous[c].hi + change.hi * weight);
      };
      result[c] = hullOf(isFirst ? at(start) : result[c], at(end));
    }
    if (!anyOf(goesOn)) break;
    previous = choose(goesOn, next, previous);
    position = choose(goesOn, position + 1.0F, position);
  }
  return result;
}

// Reads one level of a texture, each lane its own, at coordinates that are not known exactly.
class LevelFilter {
 public:
  // Stands for an infinite or undefined half float, which would turn the sums into NaN.
  static constexpr float kUnbounded = 1e30F;

  LevelFilter(const BoundTexture& texture, const Allowances& allowed, Ints face, Ints level, const Ranges& u,
              const Ranges& v);

  // The sampler's own filter, nearest or linear.
  Filtered filter() const;
  // Any mix of the texels that a linear filter reads anywhere in the area.
  Ranges4 anyMix(Mask isWanted) const;

 private:
  // In texels, with their centres at whole numbers, from `origin`, which keeps floats precise.
  struct Axis {
    Ints side;
    Ints origin;
    Ranges place;
    Mask mixes;
    bool repeats;
  };

  S3DREF_INLINE Axis locate(const Ranges& coordinate, int side, bool repeats) const;
  Filtered bilinear(const Ranges& x, const Ranges& y, bool acrossEdges) const;
  Ranges4 extremesIn(const Ranges& columns, const Ranges& rows, bool acrossEdges) const;
  S3DREF_INLINE Ranges4 texel(Ints x, Ints y, bool acrossEdges) const;
  Ranges4 halfTexel(Ints index) const;
  void mendCubeEdges(Ranges4& texels, Ints x, Ints y, Ints column, Ints row) const;
  void setTo(Ranges4& texels, int lane, const ColourRange& colour) const;

  const BoundTexture& texture_;
  const Allowances& allowed_;
  Ints face_;
  Ints level_;
  Ints first_;  // the index of the level's first texel
  Axis x_;
  Axis y_;
};

S3DREF_END_LANE_CODE
