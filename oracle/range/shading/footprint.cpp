#include "oracle/range/shading/footprint.h"

#include "agal_vm/transcendental.h"

namespace s3dref::oracle::range {
namespace {

using Step = std::array<Interval, 2>;  // in texels of level 0

// A vector in a face's own axes: rightwards, downwards and outwards.
std::array<Interval, 3> inAxesOfFace(int face, const Interval4& v) {
  const int axis = face / 2;
  const auto facing = [face](Interval value) { return face % 2 == 0 ? value : -value; };
  if (axis == 0) return {facing(-v[2]), -v[1], facing(v[0])};
  if (axis == 1) return {v[0], facing(v[2]), facing(v[1])};
  return {facing(v[0]), -v[1], facing(v[2])};
}

Interval squaredLengthOf(const Step& step) { return squareOf(step[0]) + squareOf(step[1]); }

// The squares of the least and the greatest length that a driver may take for the pixel's footprint.
Interval squaredMajorAxis(const Allowances& allowed, const Step& across, const Step& down) {
  const Interval a = squaredLengthOf(across);
  const Interval b = squaredLengthOf(down);
  if (!a.isFinite() || !b.isFinite()) return {0, kInfinity};

  // Direct3D's ideal is the longer axis of the ellipse that the two steps span.
  const double skew = (across[0] * down[0] + across[1] * down[1]).size();
  const double half = (a.hi - b.hi) / 2;
  const double ellipse = (a.hi + b.hi) / 2 + std::sqrt(half * half + skew * skew);
  const double sum =
      allowed.stepTimesSum * std::max(across[0].size() + across[1].size(), down[0].size() + down[1].size());
  const double component =
      std::max({across[0].leastSize(), across[1].leastSize(), down[0].leastSize(), down[1].leastSize()});
  return {allowed.stepMayBeLargestComponent ? component * component : std::max(a.lo, b.lo),
          std::max(ellipse, sum * sum)};
}

// Direct3D divides the footprint's area by its major axis, which gives no more than the shorter step, and may
// raise that to a texel. A whole number of taps along the major axis can halve the shorter step.
Interval squaredMinorAxis(Interval major, double mostTaps, const Step& across, const Step& down) {
  if (!major.isFinite() || major.hi == 0) return {0, std::max(major.hi, 1.0)};
  const Interval a = squaredLengthOf(across);
  const Interval b = squaredLengthOf(down);
  const double byArea = squareOf(across[0] * down[1] - across[1] * down[0]).lo / major.hi;
  const Interval capped = scaled(major, 1 / (mostTaps * mostTaps));
  return {std::max(capped.lo, std::min({byArea, a.lo / 4, b.lo / 4})),
          std::max({capped.hi, std::min(a.hi, b.hi), 1.0})};
}

Footprint footprintOfSteps(const raster::SampledTexture& texture, const Allowances& allowed,
                           const Step& across, const Step& down) {
  Interval square = squaredMajorAxis(allowed, across, down);
  const int halvings = static_cast<int>(texture.state.filter) - static_cast<int>(TextureFilter::linear);
  if (halvings > 0) {
    const double taps = 1 << halvings;
    square = allowed.anisotropyHasAnyLevel || texture.cube ? Interval(square.lo / (taps * taps), square.hi)
                                                           : squaredMinorAxis(square, taps, across, down);
  }
  const auto lodOf = [](double area) {
    return agal::logarithm(static_cast<float>(std::clamp(area, 0x1p-80, 0x1p80))) / 2.0;
  };
  return {{lodOf(square.lo), lodOf(square.hi)},
          {across[0].size() + down[0].size(), across[1].size() + down[1].size()}};
}

// Any pixel of the quad may work it out for all four, on its own face.
Footprint footprintOnCube(const raster::SampledTexture& texture, const Allowances& allowed,
                          const Steps& steps) {
  Footprint all = {{kInfinity, -kInfinity}};
  for (const Interval4& direction : steps.values) {
    for (int face = 0; face < 6; ++face) {
      const std::optional<FacePoint> point = pointOn(face, direction);
      if (!point) continue;
      const Interval scale = texture.width / 2.0 / point->outwards;
      const auto projected = [&](const Interval4& step) -> Step {
        const std::array<Interval, 3> change = inAxesOfFace(face, step);
        return {(change[0] - point->place[0] * change[2]) * scale,
                (change[1] - point->place[1] * change[2]) * scale};
      };
      const Footprint one =
          footprintOfSteps(texture, allowed, projected(steps.across), projected(steps.down));
      const double reach = std::max({all.reach[0], one.reach[0], one.reach[1]});
      all = {hull(all.lod, one.lod), {reach, reach}};
    }
  }
  return all;
}

}  // namespace

Footprint footprintOf(const raster::SampledTexture& texture, const Allowances& allowed, const Steps* steps,
                      double bias) {
  const auto inTexels = [&](const Interval4& step) -> Step {
    return {scaled(step[0], texture.width), scaled(step[1], texture.height)};
  };
  Footprint footprint;
  if (steps == nullptr) {
    footprint = footprintOfSteps(texture, allowed, {1, 0}, {0, 0});
  } else if (texture.cube) {
    footprint = footprintOnCube(texture, allowed, *steps);
  } else {
    footprint = footprintOfSteps(texture, allowed, inTexels(steps->across), inTexels(steps->down));
  }
  // It may be cut off to its fraction bits, or rounded to them.
  footprint.lod = footprint.lod + hull(bias, clamped(bias, -allowed.largestBias, allowed.largestBias)) +
                  scaled({-1, allowed.samplerTolerance}, 1.0 / allowed.lodSteps);
  return footprint;
}

std::optional<FacePoint> pointOn(int face, const Interval4& direction) {
  const bool defined = direction[0].isFinite() && direction[1].isFinite() && direction[2].isFinite();
  const std::array<Interval, 3> own = inAxesOfFace(face, direction);
  const double sideways = std::max(own[0].leastSize(), own[1].leastSize());
  if (defined && own[2].hi < sideways) return std::nullopt;
  const Interval outwards = defined ? Interval(std::max(own[2].lo, sideways), own[2].hi) : kUndefined;
  return FacePoint{{clamped(own[0] / outwards, -1, 1), clamped(own[1] / outwards, -1, 1)}, outwards};
}

}  // namespace s3dref::oracle::range
