#pragma once

#include "rasterizer/fast/simd/sample_tests.h"
#include "rasterizer/fast/simd/visibility.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Where the scanners put the blocks of one draw's triangles: through the early tests, and then into the
// visibility planes if the draw is opaque, or else into its batch.
template <bool kMultisample, bool kOpaque>
class BlockSink {
 public:
  static constexpr int kMostSamples = kMultisample ? kMaxSamples : 1;

  S3DREF_INLINE BlockSink(const PreparedDraw& prepared, Tests tests, TileBuffer& tile, Visibility& visibility,
                          FragmentShader& shader, FragmentBatch* batch)
      : state_(prepared.draw.depthStencil),
        visibility_(visibility),
        shader_(shader),
        batch_(batch),
        depthPlanes_(tile.depth()),
        visiblePlanes_(kOpaque ? visibility.planes(tile.samples()) : nullptr),
        samples_(tile.samples()),
        tests_(tests),
        compare_(state_.depthCompare),
        writesDepth_(state_.depthMask) {
    // A draw that is shaded before its tests may look at the depth now, but not write it.
    if (!kOpaque && prepared.shading == Shading::beforeTests) {
      writesDepth_ = false;
      if (!prepared.canRejectEarly) tests_ = Tests::none;
    }
  }

  S3DREF_INLINE int samples() const { return kMultisample ? samples_ : 1; }

  S3DREF_INLINE void markRow(int row, std::uint32_t columns) const {
    if (kOpaque) visibility_.mark(row, columns);
  }

  // covers(sample) gives the triangle's lanes. dx and dy go from its vertex 0 to each pixel's corner.
  template <class Covers>
  S3DREF_INLINE void put(int triangle, const TriangleSetup& setup, int column, int row, Floats dx, Floats dy,
                         Covers covers) const {
    const std::size_t place = placeOfBlock(column, row);
    Words fragments = fragmentsOfBlock(column, row);
    std::uint32_t lanes = 0;
    for (int sample = 0; sample < samples(); ++sample) {
      Mask covered = covers(sample);
      if (kMultisample && !anyOf(covered)) continue;
      if (tests_ == Tests::stencilMask) {
        covered = covered && passesStencil(state_, state_.front, Words::load(&depthPlanes_[sample][place]));
      } else if (tests_ != Tests::none) {
        const std::array<float, 2>& offset = kSampleOffsets[samples() - 1 + sample];
        covered = test(setup, covered, depthAt(setup.depth, dx + offset[0], dy + offset[1]),
                       &depthPlanes_[sample][place]);
      }
      if (kOpaque) {
        std::uint32_t* visible = &visiblePlanes_[sample][place];
        choose(covered, Words(triangle), Words::load(visible)).store(visible);
      } else {
        fragments = choose(covered, fragments | (1U << sample), fragments);
        lanes |= covered.bits();
      }
    }
    if (kOpaque || batch_ == nullptr) return;
    if (tests_ != Tests::none && !anyOf(!((fragments & kCoverageBits) == (1U << samples()) - 1))) {
      shader_.addSolid(*batch_, triangle, column, row, 1);
    } else {
      shader_.add(*batch_, triangle, static_cast<int>(place), fragments, lanes);
    }
  }

  // For a run of blocks in which every sample is covered.
  S3DREF_INLINE void putSolid(int triangle, const TriangleSetup& setup, int column, int row, int count,
                              Floats dx, Floats dy) const {
    if (kOpaque && tests_ == Tests::depthOnly && writesDepth_ && compare_ == CompareMode::less) {
      putSolidByDepth(CompareMode::less, triangle, setup.depth, placeOfBlock(column, row), count, dx, dy);
    } else if (kOpaque && tests_ == Tests::depthOnly && writesDepth_ && compare_ == CompareMode::lessEqual) {
      putSolidByDepth(CompareMode::lessEqual, triangle, setup.depth, placeOfBlock(column, row), count, dx,
                      dy);
    } else if (tests_ != Tests::none) {
      for (int i = 0; i < count; ++i, dx = dx + kBlockWidth) {
        put(triangle, setup, column + i, row, dx, dy, [](int /*sample*/) { return Ints(0) == 0; });
      }
    } else if (kOpaque) {
      for (int sample = 0; sample < samples(); ++sample) {
        std::uint32_t* visible = &visiblePlanes_[sample][placeOfBlock(column, row)];
        for (int i = 0; i < count; ++i) Words(triangle).store(visible + i * kLanes);
      }
    } else if (batch_ != nullptr) {
      shader_.addSolid(*batch_, triangle, column, row, count);
    }
  }

  // The next triangle may overlap this one, so it starts a new packet.
  S3DREF_INLINE void endTriangle() const {
    if (kOpaque || batch_ == nullptr) return;
    batch_->closePacket();
    if (batch_->full()) shader_.shade(*batch_);
  }

 private:
  // kSamplePatterns in pixels.
  static constexpr auto kSampleOffsets = [] {
    std::array<std::array<float, 2>, kSamplePatterns.size()> offsets{};
    for (std::size_t i = 0; i < offsets.size(); ++i)
      offsets[i] = {kSamplePatterns[i].x / 16.0F, kSamplePatterns[i].y / 16.0F};
    return offsets;
  }();

  // The inner loop of 3D scenes with large triangles, with nothing left to decide in it.
  S3DREF_INLINE void putSolidByDepth(CompareMode compare, int triangle, const DepthPlane<float> plane,
                                     std::size_t first, std::size_t count, Floats dx, Floats dy) const {
    for (int sample = 0; sample < samples(); ++sample) {
      const std::array<float, 2>& offset = kSampleOffsets[samples() - 1 + sample];
      Floats x = dx + offset[0];
      const Floats y = dy + offset[1];
      std::uint32_t* depths = depthPlanes_[sample].data();
      std::uint32_t* visible = visiblePlanes_[sample].data();
      for (std::size_t place = first; place < first + count * kLanes; place += kLanes, x = x + kBlockWidth) {
        const Mask passed = runDepthTest(compare, true, Ints(0) == 0, depthAt(plane, x, y), depths + place);
        choose(passed, Words(triangle), Words::load(visible + place)).store(visible + place);
      }
    }
  }

  S3DREF_INLINE Mask test(const TriangleSetup& setup, Mask covered, Floats z, std::uint32_t* block) const {
    if (tests_ == Tests::depthAndStencil) [[unlikely]] {
      return runBothTests(state_, setup.front, covered, z, block);
    }
    return runDepthTest(compare_, writesDepth_, covered, z, block);
  }

  const DepthStencilState& state_;
  Visibility& visibility_;
  FragmentShader& shader_;
  FragmentBatch* batch_;
  Plane* depthPlanes_;
  Plane* visiblePlanes_;
  int samples_;
  Tests tests_;
  CompareMode compare_;
  bool writesDepth_;
};

S3DREF_END_LANE_CODE
