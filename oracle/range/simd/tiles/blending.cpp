#include "oracle/range/simd/tiles/blending.h"

#include "oracle/range/values/colour.h"
#include "rasterizer/rules/blending.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

using raster::TexelFormat;

// In levels. It is for our own roundings, and too small to make a whole level inexact.
constexpr float kOwnBlendError = 0x1p-13F;

S3DREF_INLINE QuadRanges levelsNear(const QuadRanges& levels, float tolerance) {
  return integersNear(levels, tolerance + kOwnBlendError);
}

S3DREF_INLINE QuadRanges asHalves(const QuadRanges& value) { return Rounder(kHalfFloat)(value); }

}  // namespace

Blender::Blender(const raster::BlendState& state, TexelFormat format, double tolerance,
                 const Colours<Quad>& fragment)
    : state_(state), format_(format), tolerance_(static_cast<float>(tolerance)) {
  for (int c = 0; c < 4; ++c) {
    exact_[c] = clampedTo(fragment[c], 0.0F, 1.0F);
    rounded_[c] = format == TexelFormat::rgbaHalf ? asHalves(fragment[c])
                                                  : levelsNear(scaledBy(exact_[c], 255.0F), tolerance_);
  }
}

// Blending needs only the target's own precision, so the source, the factors and each product may be rounded
// to a level. A sum that is worked out exactly instead may be converted as loosely as any colour.
Colours<Quad> Blender::blendedLevels(const Colours<Quad>& stored) const {
  constexpr auto kTolerance = static_cast<float>(kSnapTolerance);
  Colours<Quad> source;
  Colours<Quad> destination;
  for (int c = 0; c < 4; ++c) {
    source[c] = hullOf(exact_[c], scaledBy(rounded_[c], 1.0F / 255));
    destination[c] = scaledBy(stored[c], 1.0F / 255);
  }
  Colours<Quad> result;
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) {
    const auto product = [&](const Colours<Quad>& from, BlendFactor factor,
                             const QuadRanges& levels) S3DREF_INLINE_LAMBDA {
      const QuadRanges weight = raster::blendFactor<QuadRanges>(factor, c, from, destination);
      return QuadRanges(levels.lo * weight.lo, levels.hi * weight.hi);
    };
    const auto roundedProduct = [&](BlendFactor factor, const QuadRanges& levels) S3DREF_INLINE_LAMBDA {
      const QuadRanges exact = product(source, factor, levels);
      return factor == BlendFactor::one ? exact : hullOf(exact, levelsNear(exact, kTolerance));
    };
    const QuadRanges own = scaledBy(source[c], 255.0F);
    QuadRanges coarse = roundedProduct(state_.source, own) + roundedProduct(state_.destination, stored[c]);
    QuadRanges exact = product(exact_, state_.source, scaledBy(exact_[c], 255.0F)) +
                       product(exact_, state_.destination, stored[c]);
    if (state_.source == BlendFactor::sourceAlpha && state_.destination == BlendFactor::oneMinusSourceAlpha) {
      // One alpha weighs both, so the result lies between the two colours.
      const auto mixed = [&](const QuadRanges& levels, const QuadRanges& alpha) S3DREF_INLINE_LAMBDA {
        const QuadRanges change = {levels.lo - stored[c].lo, levels.hi - stored[c].hi};
        return stored[c] + QuadRanges(lesserOf(change.lo * alpha.lo, change.lo * alpha.hi),
                                      greaterOf(change.hi * alpha.lo, change.hi * alpha.hi));
      };
      const QuadRanges limits = widenedBy(mixed(own, source[3]), 2 * kTolerance);
      coarse = clampedTo(coarse, limits.lo, limits.hi);
      exact = mixed(scaledBy(exact_[c], 255.0F), exact_[3]);
    }
    result[c] =
        clampedTo(hullOf(levelsNear(coarse, kTolerance), levelsNear(exact, tolerance_)), 0.0F, 255.0F);
  }
  return result;
}

// A product of two half floats is exact as a float.
Colours<Quad> Blender::blendedHalves(const Colours<Quad>& stored) const {
  Colours<Quad> result;
  for (int c = 0; c < 4; ++c) {
    const auto product = [&](BlendFactor factor, const QuadRanges& value) S3DREF_INLINE_LAMBDA {
      return asHalves(value * asHalves(raster::blendFactor<QuadRanges>(factor, c, rounded_, stored)));
    };
    result[c] =
        asHalves(outerSum(product(state_.source, rounded_[c]), product(state_.destination, stored[c])));
  }
  return result;
}

Colours<Quad> Blender::operator()(const Colours<Quad>& stored) const {
  Colours<Quad> colour = rounded_;
  if (!raster::replaces(state_))
    colour = format_ == TexelFormat::rgbaHalf ? blendedHalves(stored) : blendedLevels(stored);
  if (format_ != TexelFormat::bgra8) colour = perhapsNarrowed(format_, colour);
  const int written = state_.colourMask & (format_ == TexelFormat::bgr565 ? 7 : 15);
  for (int c = 0; c < 4 && written != 15; ++c) {
    if ((written >> c & 1) == 0) colour[c] = stored[c];
  }
  return colour;
}

Colours<Quad> clearedColour(const std::array<double, 4>& colour, TexelFormat format, double tolerance) {
  const bool half = format == TexelFormat::rgbaHalf;
  ColourRange stored;
  Colours<Quad> result;
  for (int c = 0; c < 4; ++c) {
    const double value = format == TexelFormat::bgr565 && c == 3 ? 1 : colour[c];
    setChannel(half, stored, c,
               half ? value : hull(raster::clearByte(value), wholeNumbersNear(value * 255, tolerance)));
    const Interval channel = channelOf(half, stored, c);
    result[c] = {static_cast<float>(channel.lo), static_cast<float>(channel.hi)};
    if (half) result[c] = asHalves(result[c]);
  }
  return perhapsNarrowed(format, result);
}

// The mean, to within a step, and never beyond the samples themselves.
Colours<Quad> resolvedColour(bool half, std::span<const Colours<Quad>> samples) {
  Colours<Quad> result;
  for (int c = 0; c < 4; ++c) {
    QuadRanges sum = 0.0F;
    QuadRanges limits = samples.front()[c];
    for (const Colours<Quad>& sample : samples) {
      sum = sum + sample[c];
      limits = hullOf(limits, sample[c]);
    }
    const QuadRanges mean = scaledBy(sum, 1.0F / static_cast<float>(samples.size()));
    result[c] =
        clampedTo(half ? asHalves(widenedBy(mean, limits.size() * 0x1.01p-10F)) : integersNear(mean, 1),
                  limits.lo, limits.hi);
  }
  return result;
}

Colours<Quad> perhapsNarrowed(TexelFormat format, Colours<Quad> colour) {
  for (int c = 0; c < 4 && raster::bytesPerTexel(format) == 2; ++c) {
    const auto steps = static_cast<float>(1 << bitsOf(format, c));
    const float top = steps - 1;
    const auto [lo, hi] = std::tie(colour[c].lo, colour[c].hi);
    // Dropping the low bits can give the step above the nearest one, as well as that below.
    const Quad lowStep = roundDown(lesserOf((lo * top + 102.0F) / 255.0F, lo * (steps / 256)));
    const Quad highStep = roundDown(greaterOf((hi * top + 153.0F) / 255.0F, hi * (steps / 256)));
    colour[c] = hullOf(colour[c], {roundDown(lowStep * 255.0F / top), roundUp(highStep * 255.0F / top)});
  }
  return colour;
}

S3DREF_END_LANE_CODE
