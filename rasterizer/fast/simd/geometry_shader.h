#pragma once

#include "rasterizer/fast/pass.h"
#include "rasterizer/fast/simd/program_runner.h"
#include "rasterizer/rules/viewport.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

S3DREF_INLINE ScreenVertex screenVertexOf(const float* record) {
  return {std::bit_cast<std::int32_t>(record[0]), std::bit_cast<std::int32_t>(record[1]), record[2],
          record[3]};
}

// Turns a chunk into vertex records and the triangles that survive clipping and culling.
class GeometryShader {
 public:
  explicit GeometryShader(ProgramRunner& runner) : runner_(runner) {}

  void shade(Pass& pass, const Chunk& chunk, Slice& slice);

 private:
  struct Job;
  using Corners = std::array<std::uint32_t, 3>;  // among the chunk's shaded vertices

  int chooseVertices(Job& job);
  void shadeVertices(const Job& job, int first, int laneCount);
  void fetchStream(const Job& job, std::size_t stream, int first, int laneCount);
  void assembleTriangles(const Job& job);
  void addClipped(const Job& job, const Corners& corners);

  ProgramRunner& runner_;
  std::vector<float> uniforms_;
  Arena<std::int32_t> vertexNumbers_;
  Arena<std::uint32_t> clipFlags_;
  std::array<Arena<float>, 4> positions_;
};

S3DREF_END_LANE_CODE
