#include "oracle/range/values/depth_stencil.h"

#include "rasterizer/rules/depth_stencil.h"

namespace s3dref::oracle::range {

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

StencilSet hull(StencilSet a, const StencilSet& b) {
  for (int i = 0; i < b.size() && !a.isAll(); ++i) a.add(b[i]);
  return a;
}

// The pipeline's own rule is asked about each case.
StencilOutcomes outcomesOf(raster::DepthStencilState state, bool front, Truth depthPasses,
                           const StencilSet& stored) {
  StencilOutcomes all;
  for (const bool passes : {true, false}) {
    state.depthCompare = passes ? CompareMode::always : CompareMode::never;
    for (int i = 0; i < stored.size(); ++i) {
      std::uint32_t word = stored[i];
      const Truth writesColour = truthOf(raster::testDepthStencil(state, front, 1, word), false);
      const Truth writesDepth = truthOf(word > 255, false);
      if (passes && word <= 255) all.onlyDepthDecides = false;
      if (depthPasses == truthOf(!passes, false)) continue;
      const bool isFirst = all.stencils.size() == 0;
      all.writesColour = isFirst || all.writesColour == writesColour ? writesColour : Truth::maybe;
      all.writesDepth = isFirst || all.writesDepth == writesDepth ? writesDepth : Truth::maybe;
      all.stencils.add(static_cast<std::uint8_t>(word));
    }
  }
  return all;
}

}  // namespace s3dref::oracle::range
