#include "oracle/range/values/depth_stencil.h"

#include "rasterizer/rules/depth_stencil.h"

namespace s3dref::oracle::range {
namespace {

constexpr double kDepthSteps = 16777215;

Truth passesDepth(CompareMode mode, const DepthRange& incoming, const DepthRange& stored) {
  const bool identical = incoming.identity != 0 && incoming == stored;
  const bool mayBeLess = !identical && incoming.lo < stored.hi;
  const bool mayBeEqual = incoming.lo <= stored.hi && stored.lo <= incoming.hi;
  const bool mayBeGreater = !identical && incoming.hi > stored.lo;
  const auto mayGive = [&](bool result) {
    return (mayBeLess && raster::passes(mode, 0, 1) == result) ||
           (mayBeEqual && raster::passes(mode, 0, 0) == result) ||
           (mayBeGreater && raster::passes(mode, 1, 0) == result);
  };
  return truthOf(!mayGive(false), mayGive(true));
}

DepthRange hull(const DepthRange& a, const DepthRange& b) {
  return a == b ? a : DepthRange{std::min(a.lo, b.lo), std::max(a.hi, b.hi), 0};
}

// Whichever way a near tie goes, the winner stays.
DepthRange winnerOf(CompareMode mode, const DepthRange& incoming, const DepthRange& stored) {
  DepthRange winner = hull(incoming, stored);
  if (!raster::passes(mode, 1, 0) && raster::passes(mode, 0, 1)) winner.hi = std::min(incoming.hi, stored.hi);
  if (!raster::passes(mode, 0, 1) && raster::passes(mode, 1, 0)) winner.lo = std::max(incoming.lo, stored.lo);
  return mode == CompareMode::equal ? stored : winner;
}

}  // namespace

DepthRange depthRangeOf(Interval depth, double error, std::uint32_t identity) {
  const bool exact = depth.hi <= 0 || depth.lo >= 1;
  const Interval steps = clamped(widened(depth, exact ? 0 : error), 0, 1) * kDepthSteps;
  return {floorOf(steps.lo), ceilingOf(steps.hi), exact ? 0 : identity};
}

StencilSet StencilSet::all() {
  StencilSet set;
  set.count_ = kAll;
  return set;
}

void StencilSet::add(std::uint8_t value) {
  if (count_ == kAll) return;
  for (int i = 0; i < count_; ++i) {
    if (values_[i] == value) return;
  }
  if (count_ == values_.size()) {
    *this = all();
  } else {
    values_[count_++] = value;
  }
}

DepthStencilRange hull(const DepthStencilRange& a, const DepthStencilRange& b) {
  DepthStencilRange result = {hull(a.depth, b.depth), b.stencil.isAll() ? b.stencil : a.stencil};
  for (int i = 0; i < b.stencil.size() && !result.stencil.isAll(); ++i) result.stencil.add(b.stencil[i]);
  return result;
}

// The pipeline's own rule is asked about each case once.
DepthStencilTests::DepthStencilTests(const raster::DepthStencilState& state)
    : depthCompare_(state.depthCompare), outcomes_() {
  raster::DepthStencilState forced = state;
  for (const bool depthPasses : {false, true}) {
    forced.depthCompare = depthPasses ? CompareMode::always : CompareMode::never;
    for (const bool front : {false, true}) {
      for (std::uint32_t stencil = 0; stencil < 256; ++stencil) {
        std::uint32_t word = stencil;
        const bool writesColour = raster::testDepthStencil(forced, front, 1, word);
        outcomes_[front ? 1 : 0][stencil][depthPasses ? 1 : 0] = {static_cast<std::uint8_t>(word), word > 255,
                                                                  writesColour};
      }
    }
  }
  for (const bool front : {false, true}) {
    for (const Truth passes : {Truth::no, Truth::maybe, Truth::yes})
      ofAnyStencil_[front ? 1 : 0][static_cast<int>(passes)] = outcomesOf(front, passes, StencilSet::all());
  }
}

DepthStencilTests::Outcomes DepthStencilTests::outcomesOf(bool front, Truth passes,
                                                          const StencilSet& stored) const {
  Outcomes all;
  for (int i = 0; i < stored.size(); ++i) {
    const std::array<Outcome, 2>& outcomes = outcomes_[front ? 1 : 0][stored[i]];
    all.onlyDepthDecides = all.onlyDepthDecides && outcomes[1].writesDepth;
    for (int pass = passes == Truth::yes ? 1 : 0; pass <= (passes == Truth::no ? 0 : 1); ++pass) {
      all.stencils.add(outcomes[pass].stencil);
      all.colourWritten[outcomes[pass].writesColour ? 1 : 0] = true;
      all.depthWritten[outcomes[pass].writesDepth ? 1 : 0] = true;
    }
  }
  return all;
}

Truth DepthStencilTests::apply(bool front, const DepthRange& depth, DepthStencilRange& stored) const {
  const Truth passes = passesDepth(depthCompare_, depth, stored.depth);
  const auto [stencils, colourWritten, depthWritten, onlyDepthDecides] =
      stored.stencil.isAll() ? ofAnyStencil_[front ? 1 : 0][static_cast<int>(passes)]
                             : outcomesOf(front, passes, stored.stencil);
  stored.stencil = stencils;
  if (!depthWritten[0]) {
    stored.depth = depth;
  } else if (depthWritten[1]) {
    stored.depth =
        onlyDepthDecides ? winnerOf(depthCompare_, depth, stored.depth) : hull(depth, stored.depth);
  }
  return truthOf(!colourWritten[0], colourWritten[1]);
}

}  // namespace s3dref::oracle::range
