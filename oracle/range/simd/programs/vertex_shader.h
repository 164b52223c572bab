#pragma once

#include "oracle/range/simd/programs/runner.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

class VertexShader {
 public:
  void shade(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices, Vertex* vertices);

 private:
  void fetch(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices);
  void run(const Stroke& stroke, Runner& runner, Mask wanted) const;
  bool isNan(const Stroke& stroke, int lane);

  Runner runner_;
  Runner inFloat32_;  // if the vertices' format is narrower
  std::vector<std::array<float, kLanes>> inputs_;
  std::vector<bool> isByte_;  // by input
};

S3DREF_END_LANE_CODE
