#include "oracle/range/simd/sampling/footprint.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

using Step = std::array<Ranges, 2>;  // in texels of level 0

// The squares of the least and the greatest length that a driver may take for a step.
S3DREF_INLINE Ranges squaredLengthOf(const Allowances& allowed, const Step& step) {
  const Ranges exact = squared(step[0]) + squared(step[1]);
  const Floats sum = (step[0].size() + step[1].size()) * static_cast<float>(allowed.stepTimesSum);
  return {allowed.stepMayBeLargestComponent ? greaterOf(squared(step[0]).lo, squared(step[1]).lo) : exact.lo,
          greaterOf(sum * sum, exact.hi)};
}

// Direct3D's ideal is the longer axis of the ellipse that the two steps span.
S3DREF_INLINE Floats squaredAxisOfEllipse(const Step& across, const Step& down) {
  const Floats a = squared(across[0]).hi + squared(across[1]).hi;
  const Floats b = squared(down[0]).hi + squared(down[1]).hi;
  const Floats skew = (across[0] * down[0] + across[1] * down[1]).size();
  return (a + b) * 0.5F + squareRoot((a - b) * (a - b) * 0.25F + skew * skew);
}

Footprint footprintOfSteps(const BoundTexture& texture, const Allowances& allowed, const Step& across,
                           const Step& down) {
  const Ranges a = squaredLengthOf(allowed, across);
  const Ranges b = squaredLengthOf(allowed, down);
  const Floats ellipse = squaredAxisOfEllipse(across, down);
  const Ranges major = {greaterOf(a.lo, b.lo),
                        choose(ellipse < kEndless, greaterOf(greaterOf(a.hi, b.hi), ellipse), kEndless)};
  Ranges square = major;
  if (texture.isAnisotropic()) {
    const int halvings = static_cast<int>(texture.low.state.filter) - static_cast<int>(TextureFilter::linear);
    const Ranges capped = scaledBy(major, 1.0F / static_cast<float>(1 << 2 * halvings));
    square.lo = allowed.anisotropyMayBeFinest ? lesserOf(lesserOf(a.lo, b.lo), capped.lo) : capped.lo;
    // The level is that of the shorter step, or of a texel. Direct3D divides the footprint's area by its
    // major axis, which gives no more. A whole number of taps along the major axis can halve the shorter
    // step.
    if (!allowed.anisotropyMayBeIgnored && !texture.low.cube)
      square.hi = greaterOf(greaterOf(capped.hi, lesserOf(a.hi, b.hi)), 1.0F);
    if (!allowed.anisotropyMayBeFinest && !texture.low.cube) {
      const Floats byArea = squared(across[0] * down[1] - across[1] * down[0]).lo / major.hi;
      square.lo = greaterOf(lesserOf(lesserOf(a.lo, b.lo) * 0.25F, byArea), capped.lo);
    }
  }
  const auto lodOf = [](Floats area) S3DREF_INLINE_LAMBDA {
    return agal::logarithm(clampTo(area, 0x1p-80F, 0x1p80F)) * 0.5F;
  };
  return {{choose(major.hi < kEndless, lodOf(square.lo), -40.0F), lodOf(square.hi)},
          {across[0].size() + down[0].size(), across[1].size() + down[1].size()}};
}

// From the points where the quad's directions meet the cube. A step around an edge has three components.
Ranges lodAroundEdges(const BoundTexture& texture, const Allowances& allowed, const Ranges3& direction) {
  Ranges major = 0.0F;
  for (const Ranges& part : direction)
    major = {greaterOf(major.lo, part.leastSize()), greaterOf(major.hi, part.size())};
  std::array<Step, 2> steps = {{{0.0F, 0.0F}, {0.0F, 0.0F}}};
  for (const Ranges& part : direction) {
    const Ranges point =
        scaledBy(clampedTo(part / major, -1.0F, 1.0F), static_cast<float>(texture.low.width) / 2);
    const std::array<Ranges, 2> changes = changesInQuad(point);
    for (int axis = 0; axis < 2; ++axis) {
      auto& [largest, others] = steps[axis];
      others.hi = others.hi + lesserOf(largest.hi, changes[axis].size());
      largest = {greaterOf(largest.lo, changes[axis].leastSize()),
                 greaterOf(largest.hi, changes[axis].size())};
    }
  }
  for (Step& step : steps) step = {hullOfQuad(step[0]), hullOfQuad(step[1])};
  return footprintOfSteps(texture, allowed, steps[0], steps[1]).lod;
}

// Any pixel of the quad may work it out for all four, on its own face.
Footprint footprintOnCube(const BoundTexture& texture, const Allowances& allowed, Ranges3 direction,
                          const Steps& steps) {
  for (int c = 0; c < 3 && steps.rowsMayPairEitherWay; ++c)
    direction[c] = widenedBy(direction[c], steps.down[c].size());
  Ranges lod = {kEndless, -kEndless};
  Ranges reach = 0.0F;
  Ranges numbers = {kEndless, -kEndless};  // of the faces
  for (CubeFaces faces(direction); faces.next();) {
    const Ranges scale = Ranges(static_cast<float>(texture.low.width) / 2) / faces.outwards;
    const auto projected = [&](const Ranges3& step) S3DREF_INLINE_LAMBDA -> Step {
      const Ranges3 change = faces.inOwnAxes(step);
      return {(change[0] - faces.place[0] * change[2]) * scale,
              (change[1] - faces.place[1] * change[2]) * scale};
    };
    const Footprint one = footprintOfSteps(texture, allowed, projected(steps.across), projected(steps.down));
    lod = hullOf(lod, one.lod);
    numbers = hullOf(numbers, toFloat(faces.face));
    reach = hullOf(reach, greaterOf(one.reach[0], one.reach[1]));
  }
  const Mask passesEdge = !hullOfQuad(numbers).isPoint();
  if (allowed.cubesMayStepAroundEdges && anyOf(passesEdge))
    lod = choose(passesEdge, hullOf(lod, lodAroundEdges(texture, allowed, direction)), lod);
  reach = hullOfQuad(reach);
  return {allowed.cubesMayShareLevels ? hullOfQuad(lod) : lod, {reach.hi, reach.hi}};
}

}  // namespace

Footprint footprintOf(const BoundTexture& texture, const Allowances& allowed, const Ranges3& coordinates,
                      const Steps* steps, float bias) {
  const auto inTexels = [&](const Ranges3& step) S3DREF_INLINE_LAMBDA -> Step {
    return {scaledBy(step[0], static_cast<float>(texture.low.width)),
            scaledBy(step[1], static_cast<float>(texture.low.height))};
  };
  Footprint footprint;
  if (steps == nullptr) {
    footprint = footprintOfSteps(texture, allowed, {1.0F, 0.0F}, {0.0F, 0.0F});
  } else if (texture.low.cube) {
    footprint = footprintOnCube(texture, allowed, coordinates, *steps);
  } else {
    footprint = footprintOfSteps(texture, allowed, inTexels(steps->across), inTexels(steps->down));
  }
  const auto largestBias = static_cast<float>(allowed.largestBias);
  // It may be cut off to its fraction bits, or rounded to them.
  footprint.lod = footprint.lod + hullOf(Ranges(bias), std::clamp(bias, -largestBias, largestBias)) +
                  scaledBy(Ranges(-1.0F, static_cast<float>(allowed.samplerTolerance)),
                           1.0F / static_cast<float>(allowed.lodSteps));
  return footprint;
}

CubeFaces::CubeFaces(const Ranges3& direction)
    : face(0),
      direction_(direction),
      isDefined_(direction[0].isFinite() && direction[1].isFinite() && direction[2].isFinite()),
      left_(0) {
  for (int axis = 0; axis < 3; ++axis) {
    const Floats sideways =
        greaterOf(direction[(axis + 1) % 3].leastSize(), direction[(axis + 2) % 3].leastSize());
    left_ = left_ | choose(isDefined_ && direction[axis].hi < sideways, Ints(0), 1 << 2 * axis) |
            choose(isDefined_ && -direction[axis].lo < sideways, Ints(0), 2 << 2 * axis);
  }
}

bool CubeFaces::next() {
  if (!anyOf(left_ > 0)) return false;
  for (int candidate = 5; candidate >= 0; --candidate)
    face = choose((left_ & (1 << candidate)) > 0, Ints(candidate), face);
  left_ = left_ & (left_ - 1);
  const Ranges3 own = inOwnAxes(direction_);
  const Floats sideways = greaterOf(own[0].leastSize(), own[1].leastSize());
  outwards = Ranges(greaterOf(own[2].lo, sideways), own[2].hi).unless(!isDefined_);
  place = {clampedTo(own[0] / outwards, -1.0F, 1.0F), clampedTo(own[1] / outwards, -1.0F, 1.0F)};
  return true;
}

Ranges3 CubeFaces::inOwnAxes(const Ranges3& vector) const {
  const auto& [x, y, z] = vector;
  const Mask isX = face < 2;
  const Mask isY = (face >> 1) == 1;
  const auto facing = [&](const Ranges& value)
                          S3DREF_INLINE_LAMBDA { return choose((face & 1) == 0, value, -value); };
  return {choose(isY, x, facing(choose(isX, -z, x))), choose(isY, facing(z), -y),
          facing(choose(isX, x, choose(isY, y, z)))};
}

S3DREF_END_LANE_CODE
