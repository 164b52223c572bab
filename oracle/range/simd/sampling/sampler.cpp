#include "oracle/range/simd/sampling/sampler.h"

#include "oracle/range/simd/sampling/level_filter.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

// In levels of 255.
float stepOf(raster::TexelFormat format, int channel) {
  return 255.0F / static_cast<float>((1 << bitsOf(format, channel)) - 1);
}

// The GPU made a rendered texture's levels itself, and rounded each.
S3DREF_INLINE void addMipmapError(const BoundTexture& texture, Ints level, Filtered& filtered) {
  for (int c = 0; c < 4 && texture.ranges->wasRenderedInto(); ++c) {
    const Floats step =
        texture.ranges->isHalf() ? filtered.texels[c].size() * 0x1p-9F : stepOf(texture.format, c);
    filtered.exact[c] = widenedBy(filtered.exact[c], step * toFloat(level));
    filtered.texels[c] = widenedBy(filtered.texels[c], step * toFloat(level));
  }
}

// The weights of anisotropic taps need not add up exactly.
S3DREF_INLINE void addTapError(Filtered& all) {
  for (int c = 0; c < 4; ++c)
    all.exact[c] = all.texels[c] = widenedBy(all.texels[c], all.texels[c].size() / 255.0F);
}

// No API fixes the result. It is some mix of the texels within a step of the pixel.
Filtered sampledAnisotropically(const BoundTexture& texture, const Allowances& allowed, Ints face,
                                const Ranges& u, const Ranges& v, const Footprint& footprint) {
  const Ranges across = widenedBy(u, footprint.reach[0] / static_cast<float>(texture.low.width));
  const Ranges down = widenedBy(v, footprint.reach[1] / static_cast<float>(texture.low.height));
  const Floats last = roundUp(footprint.lod.hi);
  Filtered all = Filtered::nothing();
  for (Floats next = roundDown(footprint.lod.lo); anyOf(next <= last); next = next + 1.0F) {
    const Ints level = nearestInt(lesserOf(next, last));
    const Ranges4 box = LevelFilter(texture, allowed, face, level, across, down).anyMix(level >= 0);
    Filtered filtered = {box, box, 0.0F};
    addMipmapError(texture, level, filtered);
    all.takeIn(filtered);
  }
  addTapError(all);
  return all;
}

Filtered sampledOnFace(const BoundTexture& texture, const Allowances& allowed, Ints face, const Ranges& u,
                       const Ranges& v, Footprint footprint) {
  if (!texture.isMipmapped() && !texture.isAnisotropic())
    return LevelFilter(texture, allowed, face, texture.low.finestLevel, u, v).filter();
  footprint.lod = clampedTo(footprint.lod, static_cast<float>(texture.low.finestLevel),
                            static_cast<float>(texture.low.lastLevel));
  if (texture.isAnisotropic()) return sampledAnisotropically(texture, allowed, face, u, v, footprint);

  Filtered all = Filtered::nothing();
  const bool mixesLevels = texture.low.state.mipFilter == MipFilter::miplinear;
  const Floats levelMixes = choose(footprint.lod.isPoint(), Floats(0.0F), mixesLevels ? 1.0F : 0.0F);
  const Ranges4 exact = alongLine(
      mixesLevels ? footprint.lod : integersNear(footprint.lod, 0.5F), [&](Ints level) S3DREF_INLINE_LAMBDA {
        Filtered filtered = LevelFilter(texture, allowed, face, level, u, v).filter();
        addMipmapError(texture, level, filtered);
        all.takeIn(filtered);
        return asMixedAgain(texture, allowed, filtered.exact, filtered.texels,
                            filtered.mixes * levelMixes > 0.0F);
      });
  return {exact, all.texels, all.mixes + levelMixes};
}

// On every face that the direction may point at.
Filtered sampledOnCube(const BoundTexture& texture, const Allowances& allowed, const Ranges3& direction,
                       const Footprint& footprint) {
  constexpr float kDivisionError = 0x1.4p-21F;  // with our own
  Filtered all = Filtered::nothing();
  for (CubeFaces faces(direction); faces.next();) {
    const auto along = [&](int axis) S3DREF_INLINE_LAMBDA {
      return widenedBy(scaledBy(faces.place[axis] + 1.0F, 0.5F), kDivisionError);
    };
    all.takeIn(sampledOnFace(texture, allowed, faces.face, along(0), along(1), footprint));
  }
  return all;
}

S3DREF_INLINE Ranges over255(const Ranges& levels) {
  const auto down = [](Floats value) S3DREF_INLINE_LAMBDA {
    const Floats nearest = value / 255.0F;
    return stepDownIf(mulAdd(nearest, 255.0F, -value) > 0.0F, nearest);
  };
  return {down(levels.lo), -down(-levels.hi)};
}

// A filter works to at least its format's precision, and stays between the texels that it read.
S3DREF_INLINE Ranges4 withFilterError(const BoundTexture& texture, const Filtered& filtered) {
  Ranges4 colour;
  for (int c = 0; c < 4; ++c) {
    const Ranges& texels = filtered.texels[c];
    Ranges value = filtered.exact[c];
    if (texture.ranges->isHalf()) {
      value = widenedBy(value, texels.size() * (filtered.mixes * 0x1p-10F + 0x1p-21F));
      colour[c] = clampedTo(value, texels.lo, texels.hi)
                      .unless(texels.size() > static_cast<float>(2 * kHalfFloat.largest));
      continue;
    }
    // A mix that is rounded gives a whole level, and one that is not lies between two.
    const float step = stepOf(texture.format, c);
    value = widenedBy(value, kOwnFilterError);
    value =
        choose(filtered.mixes > 0.0F, Ranges(roundUp(value.lo - step), roundDown(value.hi + step)), value);
    colour[c] =
        over255(clampedTo(clampedTo(widenedBy(value, kOwnFilterError), texels.lo, texels.hi), 0.0F, 255.0F));
  }
  return colour;
}

}  // namespace

Ranges4 sampled(const BoundTexture& texture, const Allowances& allowed, const Ranges3& coordinates,
                const Footprint& footprint) {
  return withFilterError(texture, texture.low.cube ? sampledOnCube(texture, allowed, coordinates, footprint)
                                                   : sampledOnFace(texture, allowed, 0, coordinates[0],
                                                                   coordinates[1], footprint));
}

Ranges4 sampledAnywhere(const BoundTexture& texture) {
  const ColourRange extremes = texture.ranges->extremes(texture.low.finestLevel, texture.low.lastLevel);
  Filtered all = Filtered::nothing();
  for (int c = 0; c < 4; ++c) {
    const Interval channel = clamped(channelOf(texture.ranges->isHalf(), extremes, c),
                                     -LevelFilter::kUnbounded, LevelFilter::kUnbounded);
    all.exact[c] = all.texels[c] = {static_cast<float>(channel.lo), static_cast<float>(channel.hi)};
  }
  addMipmapError(texture, texture.low.lastLevel, all);
  if (texture.isAnisotropic()) addTapError(all);
  return withFilterError(texture, all);
}

S3DREF_END_LANE_CODE
