#include "oracle/range/shading/sampler.h"

#include <optional>

namespace s3dref::oracle::range {

Sampler::Sampler(const raster::SamplerBinding& binding, const Allowances& allowed)
    : levels_(binding, allowed),
      allowed_(allowed),
      format_(binding.texture->format),
      rendered_(rangesOf(binding.texture).wasRenderedInto()) {}

Interval4 Sampler::sample(const Interval4& coordinates, const Footprint& footprint) const {
  return withFilterError(levels_.texture().cube ? sampleCube(coordinates, footprint)
                                                : sampleFace({0, coordinates[0], coordinates[1]}, footprint));
}

// On every face that the direction may point at.
Filtered Sampler::sampleCube(const Interval4& direction, const Footprint& footprint) const {
  constexpr double kDivisionError = 0x1p-21;
  std::optional<Filtered> result;
  for (int face = 0; face < 6; ++face) {
    const std::optional<FacePoint> point = pointOn(face, direction);
    if (!point) continue;
    const auto along = [&](int axis) { return widened(scaled(point->place[axis] + 1, 0.5), kDivisionError); };
    const Filtered filtered = sampleFace({face, along(0), along(1)}, footprint);
    result = hull(result.value_or(filtered), filtered);
  }
  return result.value();
}

Filtered Sampler::sampleFace(const Lookup& lookup, const Footprint& footprint) const {
  const raster::SampledTexture& texture = levels_.texture();
  if (!needsSteps()) return levels_.filter(lookup.face, texture.finestLevel, lookup.u, lookup.v);
  if (isAnisotropic()) return sampleAnisotropically(lookup, footprint);

  const Interval lod = clamped(footprint.lod, texture.finestLevel, texture.lastLevel);
  std::optional<Filtered> all;
  const auto readLevel = [&](int level) {
    const Filtered filtered = withMipmapError(levels_.filter(lookup.face, level, lookup.u, lookup.v), level);
    all = hull(all.value_or(filtered), filtered);
    return filtered.exact;
  };
  const bool mixesLevels = texture.state.mipFilter == MipFilter::miplinear;
  const ColourBox exact = alongLine(mixesLevels ? lod : wholeNumbersNear(lod, 0.5), readLevel);
  return {exact, all.value().texels, all.value().mixes + (mixesLevels && !lod.isPoint() ? 1 : 0)};
}

// No API fixes the result. It is some mix of the texels within a step of the pixel.
Filtered Sampler::sampleAnisotropically(const Lookup& lookup, const Footprint& footprint) const {
  const raster::SampledTexture& texture = levels_.texture();
  const Interval levels = clamped(footprint.lod, texture.finestLevel, texture.lastLevel);
  const auto reach = [&](int axis, int side) { return footprint.reach[axis] / side; };
  std::optional<Filtered> all;
  for (int level = floorOf(levels.lo); level <= ceilingOf(levels.hi); ++level) {
    const Filtered filtered =
        withMipmapError(levels_.anyMix(lookup.face, level, widened(lookup.u, reach(0, texture.width)),
                                       widened(lookup.v, reach(1, texture.height))),
                        level);
    all = hull(all.value_or(filtered), filtered);
  }
  // The taps' weights need not add up exactly.
  const ColourBox box = all.value().texels;
  const Eigen::Array4f step = box.lo.abs().max(box.hi.abs()) / 255;
  return {{box.lo - step, box.hi + step}, {box.lo - step, box.hi + step}, 0};
}

// The GPU made a rendered texture's levels itself, and rounded each.
Filtered Sampler::withMipmapError(Filtered filtered, int level) const {
  if (!rendered_ || level == 0) return filtered;
  const Eigen::Array4f step =
      format_ == raster::TexelFormat::rgbaHalf
          ? Eigen::Array4f(filtered.texels.lo.abs().max(filtered.texels.hi.abs()) * 0x1p-9F)
          : Eigen::Array4f(stepOf(0), stepOf(1), stepOf(2), stepOf(3));
  for (ColourBox* box : {&filtered.exact, &filtered.texels}) {
    box->lo -= step * static_cast<float>(level);
    box->hi += step * static_cast<float>(level);
  }
  return filtered;
}

// A filter works to at least its format's precision, and stays between the texels that it read.
Interval4 Sampler::withFilterError(const Filtered& filtered) const {
  const bool half = format_ == raster::TexelFormat::rgbaHalf;
  const int roundings = allowed_.filterRoundsEachMix ? filtered.mixes : 0;
  Interval4 colour;
  for (int c = 0; c < 4; ++c) {
    const Interval texels = {filtered.texels.lo[c], filtered.texels.hi[c]};
    Interval value = {filtered.exact.lo[c], filtered.exact.hi[c]};
    if (half) {
      value = widened(value, texels.size() * (filtered.mixes * 0x1p-10 + 0x1p-22));
      colour[c] = texels.size() > 2 * kHalfFloat.largest ? kUndefined : clamped(value, texels.lo, texels.hi);
      continue;
    }
    // A mix that is rounded gives a whole level, and one that is not lies between two.
    if (filtered.mixes > 0) {
      const double step = stepOf(c);
      value = {1.0 * ceilingOf(value.lo - std::max(step, 1.0 * roundings)),
               1.0 * floorOf(value.hi + std::max(step, 0.5 * roundings))};
    }
    value = widened(value, 0x1p-14);

    value = clamped(clamped(value, texels.lo, texels.hi), 0, 255);
    colour[c] = {value.lo / 255, value.hi / 255};
  }
  return colour;
}

}  // namespace s3dref::oracle::range
