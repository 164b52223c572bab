#include "rasterizer/fast/simd/tile_renderer.h"

#include <limits>

#include "rasterizer/fast/simd/large_triangle.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

void TileRenderer::render(const Pass& pass, int tile) {
  pass_ = &pass;
  buffer_.open(pass, tile);
  nextClear_ = 0;
  drawIndex_ = -1;
  setupCount_ = 1;
  for (const Slice& slice : pass.slices) {
    const std::span<const std::uint32_t> indices = slice.trianglesIn(pass.grid, tile, binScratch_);
    if (!indices.empty()) drawSlice(slice, indices);
  }
  shadeAll();
  applyClearsBefore(std::numeric_limits<int>::max());
  buffer_.close();
}

void TileRenderer::drawSlice(const Slice& slice, std::span<const std::uint32_t> indices) {
  const BinnedTriangle* triangles = slice.triangles.data();
  for (std::size_t first = 0; first < indices.size() && !pass_->deadline.passed(); first += kLanes) {
    Group group;
    group.count = static_cast<int>(std::min<std::size_t>(kLanes, indices.size() - first));
    group.vertices = slice.vertices.data();
    bool anySmall = false;
    for (int lane = 0; lane < group.count; ++lane) {
      group.triangles[lane] = &triangles[indices[first + lane]];
      anySmall |= group.triangles[lane]->isSmall();
    }
    for (std::size_t next = first + kLanes; next < std::min(first + 2 * kLanes, indices.size()); ++next) {
      for (const std::uint32_t record : triangles[indices[next]].records)
        __builtin_prefetch(group.vertices + record);
      __builtin_prefetch(&triangles[indices[std::min(next + kLanes, indices.size() - 1)]]);
    }

    if (setupCount_ + kLanes > kMostSetups) {
      shadeAll();
      drawIndex_ = -1;
      setupCount_ = 1;
    }
    if (anySmall) {
      std::fill(group.triangles.begin() + group.count, group.triangles.end(), group.triangles[0]);
      small_.setUp(group.triangles, group.vertices, buffer_.pixels(), buffer_.samples(),
                   &setups_[setupCount_]);
    }
    drawGroup(group);
    setupCount_ += group.count;
  }
}

void TileRenderer::drawGroup(const Group& group) {
  for (int lane = 0; lane < group.count;) {
    if (group.triangles[lane]->draw() != drawIndex_) selectDraw(group.triangles[lane]->draw());
    lane =
        buffer_.samples() > 1 ? scanWhileSameDraw<true>(group, lane) : scanWhileSameDraw<false>(group, lane);
  }
}

template <bool kMultisample>
int TileRenderer::scanWhileSameDraw(const Group& group, int lane) {
  if (draw_->shading == Shading::ifVisible) return scanInto<BlockSink<kMultisample, true, true>>(group, lane);
  return tests_ == Tests::none ? scanInto<BlockSink<kMultisample, false, false>>(group, lane)
                               : scanInto<BlockSink<kMultisample, false, true>>(group, lane);
}

// Gives the first lane of another draw.
template <class Sink>
[[gnu::noinline, gnu::flatten]] int TileRenderer::scanInto(const Group& group, int lane) {
  const Sink sink(*draw_, tests_, buffer_, visibility_, shader_, batch_);
  for (; lane < group.count && group.triangles[lane]->draw() == drawIndex_; ++lane) {
    const BinnedTriangle& triangle = *group.triangles[lane];
    const int number = setupCount_ + lane;
    TriangleSetup& setup = setups_[number];
    setup.records = triangle.records;
    setup.front = triangle.isFront();
    setup.vertices = group.vertices;
    setup.batch = batch_;
    if (triangle.isSmall()) {
      small_.scan(sink, lane, number, setup);
    } else {
      scanLarge(sink, buffer_.pixels(), triangle.bounds(), number, setup);
    }
  }
  return lane;
}

void TileRenderer::applyClearsBefore(int draw) {
  for (; nextClear_ < pass_->clears.size() && pass_->clears[nextClear_].nextDraw <= draw; ++nextClear_) {
    shadeAll();
    buffer_.clear(pass_->clears[nextClear_].values);
  }
}

void TileRenderer::selectDraw(int draw) {
  applyClearsBefore(draw);
  drawIndex_ = draw;
  draw_ = &pass_->draws[draw];
  const bool onlyOpaqueWaits = batchCount_ == 0 || batches_[0]->draw->shading == Shading::ifVisible;
  const bool canWait = draw_->shading == Shading::ifVisible || draw_->shading == Shading::never;
  if (!onlyOpaqueWaits || !canWait) shadeAll();
  tests_ = draw_->tests;
  if (tests_ == Tests::stencilMask && draw_->shading != Shading::beforeTests) {
    const DepthStencilState& state = draw_->draw.depthStencil;
    const std::optional<std::uint32_t> word = buffer_.uniformDepthStencil();
    if (word && passesStencil(state, state.front, *word)) tests_ = Tests::none;
  }
  if (tests_ != Tests::none) buffer_.needDepth();
  batch_ = draw_->shading == Shading::never ? nullptr : newBatch();
}

FragmentBatch* TileRenderer::newBatch() {
  if (batchCount_ == batches_.size()) batches_.push_back(std::make_unique<FragmentBatch>());
  batches_[batchCount_]->draw = draw_;
  return batches_[batchCount_++].get();
}

void TileRenderer::shadeAll() {
  if (batchCount_ > 0 && batches_[0]->draw->shading == Shading::ifVisible) {
    visibility_.drain(buffer_.samples(), setups_.data(), shader_);
  }
  for (std::size_t i = 0; i < batchCount_; ++i) shader_.shade(*batches_[i]);
  batchCount_ = 0;
}

S3DREF_END_LANE_CODE
