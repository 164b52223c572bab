#pragma once

#include "agal_vm/simd/vector_lanes.h"
#include "rasterizer/fast/prepared_draw.h"
#include "rasterizer/rules/depth_stencil.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Runs a draw's tests on the covered lanes of `words`, and gives those that pass.
S3DREF_INLINE Mask runTests(Tests tests, const DepthStencilState& state, bool front, Mask covered, Floats z,
                            Words& words) {
  const Ints depth = toDepth24(z);
  if (tests == Tests::depthOnly) {
    const Mask passed = covered && passes(state.depthCompare, depth, depthOf(words));
    if (state.depthMask) words = choose(passed, withDepth(words, depth), words);
    return passed;
  }
  Words tested = words;
  const Mask passed = testDepthStencil(state, front, depth, tested);
  words = choose(covered, tested, words);
  return covered && passed;
}

S3DREF_END_LANE_CODE
