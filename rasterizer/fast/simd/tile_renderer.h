#pragma once

#include "rasterizer/fast/simd/small_triangles.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Runs a pass on one tile. Triangles are scanned and tested in order. Those of opaque draws only leave
// their number in the visibility planes, and what is still there when another kind of draw or the end
// comes is shaded then, once.
class TileRenderer {
 public:
  explicit TileRenderer(ProgramRunner& runner)
      : setups_(kMostSetups), shader_(runner, buffer_, setups_.data()) {}

  void render(const Pass& pass, int tile);

 private:
  static constexpr int kMostSetups = 2048;

  // Up to a vector of consecutive triangles from one slice.
  struct Group {
    std::array<const BinnedTriangle*, kLanes> triangles;
    int count;
    const float* vertices;
  };

  void drawSlice(const Slice& slice, std::span<const std::uint32_t> indices);
  void drawGroup(const Group& group);
  template <bool kMultisample>
  int scanWhileSameDraw(const Group& group, int lane);
  template <class Sink>
  int scanInto(const Group& group, int lane);

  void applyClearsBefore(int draw);
  void selectDraw(int draw);
  FragmentBatch* newBatch();
  void shadeAll();

  const Pass* pass_ = nullptr;
  std::size_t nextClear_ = 0;
  int drawIndex_ = -1;
  const PreparedDraw* draw_ = nullptr;
  Tests tests_ = Tests::none;  // the draw's, less those that the whole tile passes
  std::vector<std::uint32_t> binScratch_;

  std::vector<TriangleSetup> setups_;  // setup 0 stands for no triangle
  int setupCount_ = 1;

  TileBuffer buffer_;
  FragmentShader shader_;
  Visibility visibility_;
  SmallTriangles small_;

  // One for each draw with fragments that wait: any number of opaque ones, or a single other.
  std::vector<std::unique_ptr<FragmentBatch>> batches_;
  std::size_t batchCount_ = 0;
  FragmentBatch* batch_ = nullptr;  // of the current draw
};

S3DREF_END_LANE_CODE
