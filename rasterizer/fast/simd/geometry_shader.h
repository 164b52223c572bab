#pragma once

#include "rasterizer/fast/pass.h"
#include "rasterizer/fast/simd/program_runner.h"
#include "rasterizer/fast/simd/vertex_record.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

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
  void assembleTriangles(const Job& original);
  static void findCorners(const Job& job, int first, int count, std::uint32_t* corners);
  static void addTriangle(const Job& job, const Corners& corners);
  void addClipped(const Job& job, const Corners& corners);

  ProgramRunner& runner_;
  std::vector<float> uniforms_;
  Arena<std::int32_t> vertexNumbers_;
  Arena<float> summaries_;  // for each vertex: x, y, clip flags and a spare word
  std::array<Arena<float>, 4> positions_;
};

S3DREF_END_LANE_CODE
