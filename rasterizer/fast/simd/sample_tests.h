#pragma once

#include "agal_vm/simd/vector_lanes.h"
#include "rasterizer/fast/prepared_draw.h"
#include "rasterizer/rules/depth_stencil.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Both run a draw's tests on the covered lanes of a vector of depth and stencil words, and give those that
// pass.

S3DREF_INLINE Mask runDepthTest(CompareMode compare, bool write, Mask covered, Floats z,
                                std::uint32_t* block) {
  const Words words = Words::load(block);
  const Ints depth = toDepth24(z);
  const Ints stored = depthOf(words);
  const Mask passed =
      covered && (compare == CompareMode::less        ? passes(CompareMode::less, depth, stored)
                  : compare == CompareMode::lessEqual ? passes(CompareMode::lessEqual, depth, stored)
                                                      : passes(compare, depth, stored));
  if (write) choose(passed, withDepth(words, depth), words).store(block);
  return passed;
}

[[gnu::noinline]] inline Mask runBothTests(const DepthStencilState& state, bool front, Mask covered, Floats z,
                                           std::uint32_t* block) {
  const Words words = Words::load(block);
  Words tested = words;
  const Mask passed = testDepthStencil(state, front, toDepth24(z), tested);
  choose(covered, tested, words).store(block);
  return covered && passed;
}

S3DREF_END_LANE_CODE
