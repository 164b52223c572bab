#pragma once

#include "rasterizer/fast/simd/fragment_shader.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Runs a pass on one tile. Triangles are scanned and tested in order. Those of opaque draws only leave
// their number in the visibility planes, and what is still there when another kind of draw or the end
// comes is shaded then, once.
class TileRenderer {
 public:
  explicit TileRenderer(ProgramRunner& runner) : shader_(runner, buffer_), setups_(kMostSetups) {}

  void render(const Pass& pass, int tile);

 private:
  static constexpr int kMostSetups = 2048;

  void applyClearsBefore(int draw);
  void selectDraw(int draw);
  FragmentBatch* newBatch();
  void shadeAll();
  template <bool kMultisample>
  void shadeVisible();

  template <bool kMultisample>
  void drawTriangles(const Slice& slice, std::span<const std::uint32_t> indices);
  template <bool kMultisample, bool kOpaque>
  void drawTriangle(const BinnedTriangle& triangle, const float* vertices);
  template <bool kOpaque>
  void coverWholeBlocks(int triangle, int row, std::uint32_t columns);

  const Pass* pass_ = nullptr;
  TileBuffer buffer_;
  FragmentShader shader_;
  std::vector<std::uint32_t> binScratch_;

  std::size_t nextClear_ = 0;
  int drawIndex_ = -1;
  const PreparedDraw* draw_ = nullptr;

  // Setup 0 stands for no triangle.
  std::vector<TriangleSetup> setups_;
  int setupCount_ = 1;

  // One for each draw with fragments that wait: any number of opaque ones, or a single other.
  std::vector<std::unique_ptr<FragmentBatch>> batches_;
  std::size_t batchCount_ = 0;
  FragmentBatch* batch_ = nullptr;  // of the current draw

  std::vector<Plane> visible_;                             // by sample; all 0 between uses
  std::array<std::uint32_t, kBlockRows> visibleBlocks_{};  // a bit for each block that may not be
};

S3DREF_END_LANE_CODE
