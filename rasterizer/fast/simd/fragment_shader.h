#pragma once

#include "rasterizer/fast/simd/fragment_batch.h"
#include "rasterizer/fast/simd/program_runner.h"
#include "rasterizer/fast/simd/tile_buffer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Takes a batch from its varyings to the tile's colour.
class FragmentShader {
 public:
  FragmentShader(ProgramRunner& runner, TileBuffer& tile) : runner_(runner), tile_(tile) {}

  // Empties the batch.
  void shade(const Pass& pass, FragmentBatch& batch, const TriangleSetup* setups);

 private:
  void interpolateBatch(FragmentBatch& batch, const TriangleSetup* setups);
  template <bool kOneTriangle>
  void interpolateRun(FragmentBatch& batch, const TriangleSetup* setups, int begin, int end);
  void testLate(FragmentBatch& batch, const TriangleSetup* setups);

  ProgramRunner& runner_;
  TileBuffer& tile_;
  agal::Slot* slots_ = nullptr;
  std::array<agal::Slot, 2> weights_;
  agal::Slot unused_;
};

S3DREF_END_LANE_CODE
