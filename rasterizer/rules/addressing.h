#pragma once

#include "agal_vm/lanes.h"
#include "s3dref/shader_enums.h"

// From texture coordinates to texels and the weights between them.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

// Positions within a level, and levels of detail, have 8 fraction bits.
inline constexpr int kFractionBits = 8;
inline constexpr int kWhole = 1 << kFractionBits;

constexpr bool repeatsAcross(WrapMode wrap) {
  return wrap == WrapMode::repeat || wrap == WrapMode::repeat_u_clamp_v;
}
constexpr bool repeatsDown(WrapMode wrap) {
  return wrap == WrapMode::repeat || wrap == WrapMode::clamp_u_repeat_v;
}

template <class I>
S3DREF_INLINE I levelSide(int side, I level) {
  return greaterOf(I(side) >> level, 1);
}

// In texels from the face's first. Each level is given half the room of the one before: more than it
// needs, but a formula in place of a table. Even the first has some to spare, to be unpacked in, and every
// level has at least one texel to spare, so a read that runs over never meets a level that is being unpacked.
template <class I>
S3DREF_INLINE I levelStart(int area, I level) {
  const int room = 2 * (area + area / 16);
  return I(room) - (I(room) >> level) + level;
}

// From the level's edge, in 256ths of a texel: 0 to 256 * side. NaN gives 0.
template <class F, class I>
S3DREF_INLINE I texelPosition(F coordinate, I side, bool repeat) {
  const F reduced =
      repeat ? greaterOf(coordinate - roundDown(coordinate), 0.0F) : clampTo(coordinate, 0.0F, 1.0F);
  return bitsAs<std::int32_t>(nearestProduct(reduced, toFloat(side << kFractionBits)));
}

// A side that repeats is a power of two.
template <class F, class I>
S3DREF_INLINE I nearestTexel(F coordinate, I side, bool repeat) {
  const I texel = texelPosition(coordinate, side, repeat) >> kFractionBits;
  return repeat ? texel & (side - 1) : lesserOf(texel, side - 1);
}

// The two texels that a linear filter mixes along one axis.
template <class I>
struct Neighbours {
  I first;
  I second;
  I fraction;  // the second's weight, in 256ths
};

// On a cube the neighbours may be -1 or `side`, which lie on the next face.
template <class F, class I>
S3DREF_INLINE Neighbours<I> neighbours(F coordinate, I side, bool repeat, bool cube) {
  I position = texelPosition(coordinate, side, repeat) - kWhole / 2;
  if (!repeat && !cube) {
    // That position kept between the outermost texel centres, in fewer steps: the clamp can come last.
    const F span = toFloat(side << kFractionBits);
    const F rounded = mulAdd(coordinate, span, 0x1p23F - 0.5F * kWhole);
    position = bitsAs<std::int32_t>(clampTo(rounded, 0x1p23F, span + (0x1p23F - kWhole))) & 0x7FFFFF;
  }
  const I first = position >> kFractionBits;
  const I fraction = position & (kWhole - 1);
  if (repeat) return {first & (side - 1), (first + 1) & (side - 1), fraction};
  return {first, cube ? first + 1 : lesserOf(first + 1, side - 1), fraction};
}

S3DREF_END_LANE_CODE
