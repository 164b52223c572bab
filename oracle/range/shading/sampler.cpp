#include "oracle/range/shading/sampler.h"

#include <optional>

#include "agal_vm/transcendental.h"
#include "rasterizer/rules/level_of_detail.h"

namespace s3dref::oracle::range {
namespace {

// A vector in a face's own axes: rightwards, downwards and outwards.
std::array<Interval, 3> inAxesOfFace(int face, const Interval4& v) {
  switch (face) {
    case 0: return {-v[2], -v[1], v[0]};
    case 1: return {v[2], -v[1], -v[0]};
    case 2: return {v[0], v[2], v[1]};
    case 3: return {v[0], -v[2], -v[1]};
    case 4: return {v[0], -v[1], v[2]};
    default: return {-v[0], -v[1], -v[2]};
  }
}

// The squares of the least and the greatest length that a driver may take for the pixel's footprint.
Interval squaredFootprint(StepLength estimate, const std::array<Interval, 2>& across,
                          const std::array<Interval, 2>& down) {
  const Interval a = squareOf(across[0]) + squareOf(across[1]);
  const Interval b = squareOf(down[0]) + squareOf(down[1]);
  if (!a.isFinite() || !b.isFinite()) return {0, kInfinity};

  // Direct3D's ideal is the longer axis of the ellipse that the two steps span.
  const double skew = (across[0] * down[0] + across[1] * down[1]).size();
  const double half = (a.hi - b.hi) / 2;
  Interval square = {std::max(a.lo, b.lo), (a.hi + b.hi) / 2 + std::sqrt(half * half + skew * skew)};
  if (estimate == StepLength::euclidean) return square;

  const double largestComponent =
      std::max({across[0].leastSize(), across[1].leastSize(), down[0].leastSize(), down[1].leastSize()});
  square.lo = largestComponent * largestComponent;
  if (estimate == StepLength::anyOfVulkans) {
    const double sum = std::max(across[0].size() + across[1].size(), down[0].size() + down[1].size());
    square.hi = 2 * sum * sum;
  }
  return square;
}

}  // namespace

Sampler::Sampler(const raster::SamplerBinding& binding, const Allowances& allowed)
    : levels_(binding, allowed),
      allowed_(allowed),
      format_(binding.texture->format),
      rendered_(rangesOf(binding.texture).wasRenderedInto()) {}

Interval4 Sampler::sample(const Interval4& coordinates, const Steps* steps, double bias) const {
  const raster::SampledTexture& texture = levels_.texture();
  if (texture.cube) return withFilterError(sampleCube(coordinates, steps, bias));
  Lookup lookup = {0, coordinates[0], coordinates[1]};
  if (steps != nullptr) {
    lookup.across = {scaled(steps->across[0], texture.width), scaled(steps->across[1], texture.height)};
    lookup.down = {scaled(steps->down[0], texture.width), scaled(steps->down[1], texture.height)};
  }
  return withFilterError(sampleFace(lookup, bias));
}

// On every face that the direction may point at.
Filtered Sampler::sampleCube(const Interval4& direction, const Steps* steps, double bias) const {
  constexpr double kDivisionError = 0x1p-21;
  const bool defined = direction[0].isFinite() && direction[1].isFinite() && direction[2].isFinite();
  std::optional<Filtered> result;
  for (int face = 0; face < 6; ++face) {
    const std::array<Interval, 3> own = inAxesOfFace(face, direction);
    const double sideways = std::max(own[0].leastSize(), own[1].leastSize());
    if (defined && own[2].hi < sideways) continue;

    const Interval outwards = defined ? Interval(std::max(own[2].lo, sideways), own[2].hi) : kUndefined;
    const std::array<Interval, 2> place = {clamped(own[0] / outwards, -1, 1),
                                           clamped(own[1] / outwards, -1, 1)};
    Lookup lookup = {face, widened(scaled(place[0] + 1, 0.5), kDivisionError),
                     widened(scaled(place[1] + 1, 0.5), kDivisionError)};
    const auto projected = [&](const Interval4& step) -> std::array<Interval, 2> {
      const std::array<Interval, 3> change = inAxesOfFace(face, step);
      const Interval scale = levels_.texture().width / 2.0 / outwards;
      return {(change[0] - place[0] * change[2]) * scale, (change[1] - place[1] * change[2]) * scale};
    };
    if (steps != nullptr) {
      lookup.across = projected(steps->across);
      lookup.down = projected(steps->down);
    }
    const Filtered filtered = sampleFace(lookup, bias);
    result = hull(result.value_or(filtered), filtered);
  }
  return result.value();
}

Filtered Sampler::sampleFace(const Lookup& lookup, double bias) const {
  const raster::SampledTexture& texture = levels_.texture();
  if (!needsSteps()) return levels_.filter(lookup.face, texture.finestLevel, lookup.u, lookup.v);
  Interval lod = levelOfDetail(lookup, bias);
  if (isAnisotropic()) return sampleAnisotropically(lookup, lod);

  lod = clamped(lod, texture.finestLevel, texture.lastLevel);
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

// No API fixes the result. It is some mix of the texels within a step of the pixel, from the levels between
// that of the shorter axis and that of the longer.
Filtered Sampler::sampleAnisotropically(const Lookup& lookup, Interval lod) const {
  const raster::SampledTexture& texture = levels_.texture();
  const int halvings = static_cast<int>(texture.state.filter) - static_cast<int>(TextureFilter::linear);
  const Interval levels = clamped({lod.lo - halvings, lod.hi}, texture.finestLevel, texture.lastLevel);
  const auto reach = [&](int axis, int side) {
    return (lookup.across[axis].size() + lookup.down[axis].size()) / side;
  };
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

// It may be cut off to its fraction bits, or rounded to them.
Interval Sampler::levelOfDetail(const Lookup& lookup, double bias) const {
  const Interval square =
      clamped(squaredFootprint(allowed_.stepLength, lookup.across, lookup.down), 0x1p-80, 0x1p80);
  const auto lodOf = [bias](double area) { return agal::logarithm(static_cast<float>(area)) / 2.0 + bias; };
  return {lodOf(square.lo) - 1.0 / allowed_.lodSteps, lodOf(square.hi) + kSnapTolerance / allowed_.lodSteps};
}

// The GPU made a rendered texture's levels itself, and rounded each.
Filtered Sampler::withMipmapError(Filtered filtered, int level) const {
  if (!rendered_ || level == 0) return filtered;
  const Eigen::Array4f step =
      format_ == raster::TexelFormat::rgbaHalf
          ? Eigen::Array4f(filtered.texels.lo.abs().max(filtered.texels.hi.abs()) * 0x1p-9F)
          : Eigen::Array4f::Ones();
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
      const double step = 255.0 / ((1 << bitsOf(format_, c)) - 1);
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
