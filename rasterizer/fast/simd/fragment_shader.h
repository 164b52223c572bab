#pragma once

#include "rasterizer/fast/simd/fragment_batch.h"
#include "rasterizer/fast/simd/program_runner.h"
#include "rasterizer/fast/simd/tile_buffer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Takes a batch from its varyings to the tile's colour.
class FragmentShader {
 public:
  FragmentShader(ProgramRunner& runner, TileBuffer& tile, const TriangleSetup* setups)
      : runner_(runner), tile_(tile), setups_(setups) {}

  // These two shade a batch when it gets full.
  S3DREF_INLINE void add(FragmentBatch& batch, int triangle, int place, Words fragments,
                         std::uint32_t coveredLanes) {
    batch.add(triangle, place, fragments, coveredLanes);
    if (batch.full()) [[unlikely]]
      shade(batch);
  }
  S3DREF_INLINE void addSolid(FragmentBatch& batch, int triangle, int column, int row, int blockCount) {
    for (const int end = column + blockCount; column < end;) {
      column += batch.addSolid(triangle, column, row, end - column, tile_.samples());
      if (batch.full()) shade(batch);
    }
  }

  // Empties the batch.
  void shade(FragmentBatch& batch);

 private:
  void interpolateBatch(FragmentBatch& batch);
  template <bool kOneTriangle>
  void interpolateRun(FragmentBatch& batch, std::size_t begin, std::size_t end);
  void testLate(FragmentBatch& batch);

  ProgramRunner& runner_;
  TileBuffer& tile_;
  const TriangleSetup* setups_;
  agal::Slot* slots_ = nullptr;
  std::array<float*, 4 * agal::kMaxVaryings> varyings_{};  // where each goes, in whole groups
  std::array<agal::Slot, 2> weights_;
  agal::Slot unused_;
};

S3DREF_END_LANE_CODE
