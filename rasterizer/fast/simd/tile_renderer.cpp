#include "rasterizer/fast/simd/tile_renderer.h"

#include <limits>
#include <utility>

#include "rasterizer/fast/simd/block_scanner.h"
#include "rasterizer/fast/simd/geometry_shader.h"
#include "rasterizer/fast/simd/sample_tests.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

void TileRenderer::render(const Pass& pass, int tile) {
  pass_ = &pass;
  buffer_.open(pass, tile);
  nextClear_ = 0;
  drawIndex_ = -1;
  if (std::ssize(visible_) < buffer_.samples()) visible_.resize(buffer_.samples());

  for (const Slice& slice : pass.slices) {
    const std::span<const std::uint32_t> indices = slice.trianglesIn(pass.grid, tile, binScratch_);
    if (indices.empty()) continue;
    if (buffer_.samples() > 1) {
      drawTriangles<true>(slice, indices);
    } else {
      drawTriangles<false>(slice, indices);
    }
  }
  shadeAll();
  applyClearsBefore(std::numeric_limits<int>::max());
  buffer_.close();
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
  if (draw_->tests != Tests::none) buffer_.needDepth();
  batch_ = draw_->shading == Shading::never ? nullptr : newBatch();
}

FragmentBatch* TileRenderer::newBatch() {
  if (batchCount_ == batches_.size()) batches_.push_back(std::make_unique<FragmentBatch>());
  batches_[batchCount_]->draw = draw_;
  return batches_[batchCount_++].get();
}

void TileRenderer::shadeAll() {
  if (batchCount_ > 0 && batches_[0]->draw->shading == Shading::ifVisible) {
    buffer_.samples() > 1 ? shadeVisible<true>() : shadeVisible<false>();
  }
  for (std::size_t i = 0; i < batchCount_; ++i) shader_.shade(*pass_, *batches_[i], setups_.data());
  batchCount_ = 0;
  setupCount_ = 1;
}

// Hands each sample to the batch of the triangle that is visible there.
template <bool kMultisample>
void TileRenderer::shadeVisible() {
  const int samples = kMultisample ? buffer_.samples() : 1;
  Plane* visible = visible_.data();
  for (int row = 0; row < kBlockRows; ++row) {
    for (std::uint32_t blocks = std::exchange(visibleBlocks_[row], 0); blocks != 0; blocks &= blocks - 1) {
      const int column = std::countr_zero(blocks);
      const int place = placeOfBlock(column, row);
      std::array<std::uint32_t, kMultisample ? kMaxSamples : 1> waiting;
      for (int sample = 0; sample < samples; ++sample)
        waiting[sample] = (Ints::load(&visible[sample][place]) > 0).bits();

      for (int first = 0; first < samples; ++first) {
        while (waiting[first] != 0) {
          const std::uint32_t triangle = visible[first][place + std::countr_zero(waiting[first])];
          Words fragments = fragmentsOfBlock(column, row);
          std::uint32_t lanes = 0;
          for (int sample = first; sample < samples; ++sample) {
            const Mask own = Words::load(&visible[sample][place]) == triangle;
            fragments = choose(own, fragments | (1U << sample), fragments);
            waiting[sample] &= ~own.bits();
            lanes |= own.bits();
          }
          FragmentBatch& batch = *setups_[triangle].batch;
          batch.add(static_cast<int>(triangle), place, fragments, lanes);
          if (batch.full()) shader_.shade(*pass_, batch, setups_.data());
        }
      }
      for (int sample = 0; sample < samples; ++sample) Words(0).store(&visible[sample][place]);
    }
  }
}

template <bool kMultisample>
void TileRenderer::drawTriangles(const Slice& slice, std::span<const std::uint32_t> indices) {
  constexpr std::size_t kLookAhead = 4;
  const BinnedTriangle* triangles = slice.triangles.data();
  const float* vertices = slice.vertices.data();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (i + 2 * kLookAhead < indices.size()) __builtin_prefetch(&triangles[indices[i + 2 * kLookAhead]]);
    if (i + kLookAhead < indices.size()) {
      for (const std::uint32_t record : triangles[indices[i + kLookAhead]].records)
        __builtin_prefetch(vertices + record);
    }

    const BinnedTriangle& triangle = triangles[indices[i]];
    if (setupCount_ == kMostSetups) {
      shadeAll();
      drawIndex_ = -1;
    }
    if (triangle.draw != drawIndex_) selectDraw(triangle.draw);
    if (draw_->shading == Shading::ifVisible) {
      drawTriangle<kMultisample, true>(triangle, vertices);
    } else {
      drawTriangle<kMultisample, false>(triangle, vertices);
    }
  }
}

// A triangle is convex, so its whole blocks in a row are one run.
template <bool kOpaque>
void TileRenderer::coverWholeBlocks(int triangle, int row, std::uint32_t columns) {
  const int samples = buffer_.samples();
  int column = std::countr_zero(columns);
  const int end = column + std::popcount(columns);
  if constexpr (kOpaque) {
    for (int sample = 0; sample < samples; ++sample) {
      std::uint32_t* blocks = &visible_[sample][placeOfBlock(0, row)];
      for (int i = column; i < end; ++i) Words(triangle).store(blocks + i * kLanes);
    }
  } else {
    while (batch_ != nullptr && column < end) {
      column += batch_->addWholeBlocks(triangle, column, row, end - column, samples);
      if (batch_->full()) shader_.shade(*pass_, *batch_, setups_.data());
    }
  }
}

template <bool kMultisample, bool kOpaque>
void TileRenderer::drawTriangle(const BinnedTriangle& triangle, const float* vertices) {
  const std::array records = {vertices + triangle.records[0], vertices + triangle.records[1],
                              vertices + triangle.records[2]};
  const std::array corners = {screenVertexOf(records[0]), screenVertexOf(records[1]),
                              screenVertexOf(records[2])};
  const int number = setupCount_++;
  const Gradients<float> gradients = gradientsOf(corners[0], corners[1], corners[2]);
  const DepthPlane depth = depthPlaneOf(gradients, corners[0].z, corners[1].z, corners[2].z);
  const bool front = triangle.front;
  setups_[number] = {gradients, {records[0] + 4, records[1] + 4, records[2] + 4}, batch_, depth, front};

  const PixelRect tile = buffer_.pixels();
  const PixelRect bounds = triangle.bounds().intersection(tile);
  const PixelRect box = {bounds.left - tile.left, bounds.top - tile.top, bounds.right - tile.left,
                         bounds.bottom - tile.top};
  const int samples = kMultisample ? buffer_.samples() : 1;
  const BlockScanner<kMultisample> scanner(corners, tile, samples);

  // A draw that is shaded before its tests may look at the depth now, but not write it.
  const bool late = !kOpaque && draw_->shading == Shading::beforeTests;
  const Tests tests = late && !draw_->canRejectEarly ? Tests::none : draw_->tests;
  const DepthStencilState& state = draw_->draw.depthStencil;
  const Floats xFromVertex0 = toFloat(laneColumns()) + (toFloat(tile.left) - gradients.x0);
  const Floats yFromVertex0 = toFloat(laneRows()) + (toFloat(tile.top) - gradients.y0);
  Plane* depthPlanes = buffer_.depth();
  Plane* visible = visible_.data();
  FragmentBatch* batch = batch_;

  const int firstColumn = box.left / kBlockWidth;
  const int lastColumn = (box.right - 1) / kBlockWidth;
  const std::uint32_t boxColumns = (2U << lastColumn) - (1U << firstColumn);
  const std::uint32_t innerColumns = boxColumns & ~(box.left % kBlockWidth != 0 ? 1U << firstColumn : 0) &
                                     ~(box.right % kBlockWidth != 0 ? 1U << lastColumn : 0);
  for (int row = box.top / kBlockHeight; row <= (box.bottom - 1) / kBlockHeight; ++row) {
    const Ints y = laneRows() + row * kBlockHeight;
    const Mask inRows = y > box.top - 1 && y < box.bottom;
    const auto blocks = lastColumn - firstColumn < 3 ? typename BlockScanner<kMultisample>::Row{boxColumns, 0}
                                                     : scanner.classify(row);
    if (kOpaque) visibleBlocks_[row] |= blocks.touched & boxColumns;

    std::uint32_t columns = blocks.touched & boxColumns;
    if (tests == Tests::none && row * kBlockHeight >= box.top && (row + 1) * kBlockHeight <= box.bottom) {
      const std::uint32_t run = blocks.whole & innerColumns;
      if (run != 0) coverWholeBlocks<kOpaque>(number, row, run);
      columns &= ~run;
    }
    for (; columns != 0; columns &= columns - 1) {
      const int column = std::countr_zero(columns);
      const int place = placeOfBlock(column, row);
      const Ints x = laneColumns() + column * kBlockWidth;
      const Mask inBox = inRows && x > box.left - 1 && x < box.right;
      Words fragments = fragmentsOfBlock(column, row);
      std::uint32_t lanes = 0;

      for (int sample = 0; sample < samples; ++sample) {
        Mask covered =
            (blocks.whole >> column & 1) != 0 ? inBox : inBox && scanner.covers(column, row, sample);
        if (tests != Tests::none) {
          const SamplePosition position = samplePattern(samples)[sample];
          const Floats z = depthAt(depth, xFromVertex0 + toFloat(column * kBlockWidth * 16 + position.x) / 16,
                                   yFromVertex0 + toFloat(row * kBlockHeight * 16 + position.y) / 16);
          Words words = Words::load(&depthPlanes[sample][place]);
          covered = runTests(tests, state, front, covered, z, words);
          if (!late) words.store(&depthPlanes[sample][place]);
        }
        if (kOpaque) {
          choose(covered, Words(number), Words::load(&visible[sample][place])).store(&visible[sample][place]);
        } else {
          fragments = choose(covered, fragments | (1U << sample), fragments);
          lanes |= covered.bits();
        }
      }
      if (!kOpaque && batch != nullptr) {
        batch->add(number, place, fragments, lanes);
        if (batch->full()) shader_.shade(*pass_, *batch, setups_.data());
      }
    }
  }

  // The next triangle may overlap this one, so it starts a new packet.
  if (!kOpaque && batch != nullptr) {
    batch->closePacket();
    if (batch->full()) shader_.shade(*pass_, *batch, setups_.data());
  }
}

S3DREF_END_LANE_CODE
