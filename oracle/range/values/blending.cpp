#include "oracle/range/values/blending.h"

#include "oracle/range/values/arithmetic.h"
#include "rasterizer/rules/blending.h"

namespace s3dref::oracle::range {
namespace {

using raster::TexelFormat;

// Blending needs only the target's own precision, so the source, the factors and each product may be rounded
// to a level. A sum that is worked out exactly instead may be converted as loosely as any colour.
void blendLevels(const Blender& blender, const Interval4& fragment, ColourRange& colour) {
  const auto perhapsRounded = [](Interval levels, double tolerance) {
    return hull(levels, wholeNumbersNear(levels, tolerance));
  };
  Interval4 exactSource;
  Interval4 source;
  Interval4 stored;
  for (int c = 0; c < 4; ++c) {
    exactSource[c] = clamped(fragment[c], 0, 1);
    source[c] = scaled(perhapsRounded(scaled(exactSource[c], 255), blender.tolerance), 1.0 / 255);
    stored[c] = scaled({static_cast<double>(colour.lo[c]), static_cast<double>(colour.hi[c])}, 1.0 / 255);
  }
  const auto product = [&](const Interval4& from, BlendFactor factor, int c, Interval value) {
    const Interval weight = raster::blendFactor(factor, c, from, stored);
    return scaled({value.lo * weight.lo, value.hi * weight.hi}, 255);
  };
  const auto roundedProduct = [&](BlendFactor factor, int c, Interval value) {
    const Interval levels = product(source, factor, c, value);
    return factor == BlendFactor::one ? levels : perhapsRounded(levels, kSnapTolerance);
  };
  const raster::BlendState& state = blender.state;
  for (int c = 0; c < 4; ++c) {
    const Interval coarse =
        roundedProduct(state.source, c, source[c]) + roundedProduct(state.destination, c, stored[c]);
    const Interval exact = product(exactSource, state.source, c, exactSource[c]) +
                           product(exactSource, state.destination, c, stored[c]);
    const Interval levels =
        hull(wholeNumbersNear(coarse, kSnapTolerance), wholeNumbersNear(exact, blender.tolerance));
    setChannel(false, colour, c, clamped(levels, 0, 255));
  }
}

void blendHalves(const raster::BlendState& state, const Interval4& fragment, ColourRange& colour) {
  const Arithmetic halves(kHalfFloat);
  Interval4 source;
  Interval4 stored;
  for (int c = 0; c < 4; ++c) {
    source[c] = halves.rounded(fragment[c]);
    stored[c] = channelOf(true, colour, c);
  }
  for (int c = 0; c < 4; ++c) {
    const auto product = [&](BlendFactor factor, Interval value) {
      return halves.rounded(value * halves.rounded(raster::blendFactor<Interval>(factor, c, source, stored)));
    };
    setChannel(true, colour, c,
               raster::replaces(state)
                   ? source[c]
                   : product(state.source, source[c]) + product(state.destination, stored[c]));
  }
}

}  // namespace

ColourRange Blender::operator()(const Interval4& fragment, const ColourRange& stored) const {
  ColourRange colour = stored;
  if (format == TexelFormat::rgbaHalf) {
    blendHalves(state, fragment, colour);
  } else {
    blendLevels(*this, fragment, colour);
    if (format != TexelFormat::bgra8) colour = perhapsNarrowed(format, colour);
  }
  const int written = state.colourMask & (format == TexelFormat::bgr565 ? 7 : 15);
  for (int c = 0; c < 4 && written != 15; ++c) {
    if ((written >> c & 1) != 0) continue;
    colour.lo[c] = stored.lo[c];
    colour.hi[c] = stored.hi[c];
  }
  return colour;
}

ColourRange clearedColour(const std::array<double, 4>& colour, TexelFormat format, double tolerance) {
  const bool half = format == TexelFormat::rgbaHalf;
  ColourRange result;
  for (int c = 0; c < 4; ++c) {
    const double value = format == TexelFormat::bgr565 && c == 3 ? 1 : colour[c];
    setChannel(half, result, c,
               half ? value : hull(raster::clearByte(value), wholeNumbersNear(value * 255, tolerance)));
  }
  return perhapsNarrowed(format, result);
}

// The mean, to within a step, and never beyond the samples themselves.
ColourRange resolvedColour(bool half, std::span<const ColourRange> samples) {
  ColourRange extremes = samples.front();
  bool allAlike = true;
  for (const ColourRange& sample : samples) {
    allAlike = allAlike && sample == samples.front();
    extremes = hull(extremes, sample);
  }
  if (allAlike) return extremes;

  ColourRange result;
  for (int c = 0; c < 4; ++c) {
    Interval sum;
    for (const ColourRange& sample : samples) sum = sum + channelOf(half, sample, c);
    const Interval mean = sum * (1.0 / static_cast<double>(samples.size()));
    const Interval limits = channelOf(half, extremes, c);
    const Interval value = half ? widened(mean, limits.size() * 0x1p-10) : wholeNumbersNear(mean, 1);
    setChannel(half, result, c, clamped(value, limits.lo, limits.hi));
  }
  return result;
}

}  // namespace s3dref::oracle::range
