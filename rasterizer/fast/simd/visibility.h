#pragma once

#include "rasterizer/fast/simd/fragment_shader.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// For each sample of a tile, the number of the opaque triangle that was drawn there last, or 0.
class Visibility {
 public:
  Plane* planes(int samples) {
    if (std::ssize(planes_) < samples) planes_.resize(samples);
    return planes_.data();
  }

  // Blocks must be marked to be shaded.
  void mark(int row, std::uint32_t columns) { marked_[row] |= columns; }

  // Hands each sample to its triangle's batch, and is then empty.
  void drain(int samples, const TriangleSetup* setups, FragmentShader& shader);

 private:
  template <bool kMultisample>
  void drainRow(int row, int sampleCount, const TriangleSetup* setups, FragmentShader& shader);

  std::vector<Plane> planes_;
  std::array<std::uint32_t, kBlockRows> marked_{};
};

S3DREF_END_LANE_CODE
