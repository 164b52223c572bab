#pragma once

#include "rasterizer/fast/simd/sample_tests.h"
#include "rasterizer/fast/simd/visibility.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Where the scanners put the blocks of one draw's triangles: through the early tests, and then into the
// visibility planes if the draw is opaque, or else into its batch.
template <bool kMultisample, bool kOpaque, bool kTested>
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
    const Passed passed = runTests(triangle, setup, column, row, dx, dy, covers);
    if (kOpaque || batch_ == nullptr) return;
    if (tests() != Tests::none && isWhole(passed)) {
      shader_.addSolid(*batch_, triangle, column, row, 1);
    } else {
      shader_.add(*batch_, triangle, placeOfBlock(column, row), passed.fragments, passed.lanes);
    }
  }

  // For a run of blocks in which every sample is covered.
  S3DREF_INLINE void putSolid(int triangle, const TriangleSetup& setup, int column, int row, int count,
                              Floats dx, Floats dy) const {
    if (kOpaque && tests_ == Tests::depthOnly && compare_ == CompareMode::less) {
      putSolidByDepth(CompareMode::less, triangle, setup.depth, placeOfBlock(column, row), count, dx, dy);
    } else if (kOpaque && tests_ == Tests::depthOnly && compare_ == CompareMode::lessEqual) {
      putSolidByDepth(CompareMode::lessEqual, triangle, setup.depth, placeOfBlock(column, row), count, dx,
                      dy);
    } else if (!kOpaque && tests() == Tests::depthOnly && !writesDepth_ && batch_ != nullptr &&
               (compare_ == CompareMode::less || compare_ == CompareMode::lessEqual)) {
      putSolidInFront(triangle, setup, column, row, count, dx, dy);
    } else if (tests() != Tests::none) {
      putSolidTested(triangle, setup, column, row, count, dx, dy);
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
  S3DREF_INLINE Tests tests() const { return kTested ? tests_ : Tests::none; }

  struct Passed {
    Words fragments;
    std::uint32_t lanes = 0;  // that have a sample left
  };

  S3DREF_INLINE bool isWhole(const Passed& passed) const {
    if (!kMultisample) return passed.lanes == (1U << kLanes) - 1;
    return !anyOf(!((passed.fragments & kCoverageBits) == (1U << samples()) - 1));
  }

  // What passes of an opaque draw goes into the visibility planes instead.
  template <class Covers>
  S3DREF_INLINE Passed runTests(int triangle, const TriangleSetup& setup, int column, int row, Floats dx,
                                Floats dy, Covers covers) const {
    const std::size_t place = placeOfBlock(column, row);
    Passed passed = {fragmentsOfBlock(column, row)};
    for (int sample = 0; sample < samples(); ++sample) {
      Mask covered = covers(sample);
      if (tests() == Tests::stencilMask) {
        covered = covered && passesStencil(state_, state_.front, Words::load(&depthPlanes_[sample][place]));
      } else if (tests() != Tests::none) {
        const std::array<float, 2>& offset = kSampleOffsets[samples() - 1 + sample];
        covered = test(setup, covered, depthAt(setup.depth, dx + offset[0], dy + offset[1]),
                       &depthPlanes_[sample][place]);
      }
      if (kOpaque) {
        std::uint32_t* visible = &visiblePlanes_[sample][place];
        choose(covered, Words(triangle), Words::load(visible)).store(visible);
      } else {
        passed.fragments = choose(covered, passed.fragments | (1U << sample), passed.fragments);
        passed.lanes |= covered.bits();
      }
    }
    return passed;
  }

  // The blocks that pass wholly join the batch as runs.
  S3DREF_INLINE void putSolidTested(int triangle, const TriangleSetup& setup, int column, int row, int count,
                                    Floats dx, Floats dy) const {
    const bool shades = !kOpaque && batch_ != nullptr;
    int first = column;
    for (const int end = column + count; column < end; ++column, dx = dx + kBlockWidth) {
      const Passed passed =
          runTests(triangle, setup, column, row, dx, dy, [](int /*sample*/) { return Ints(0) == 0; });
      if (!shades || isWhole(passed)) continue;
      shader_.addSolid(*batch_, triangle, first, row, column - first);
      first = column + 1;
      if (passed.lanes != 0)
        shader_.add(*batch_, triangle, placeOfBlock(column, row), passed.fragments, passed.lanes);
    }
    if (shades) shader_.addSolid(*batch_, triangle, first, row, column - first);
  }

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
        const Mask passed =
            runDepthTest(compare, writesDepth_, Ints(0) == 0, depthAt(plane, x, y), depths + place);
        choose(passed, Words(triangle), Words::load(visible + place)).store(visible + place);
      }
    }
  }

  // For blended triangles, most of whose blocks are wholly in front of what is there. Depth never turns round
  // along an axis, even as rounded, so no sample is further than the furthest corner of its pixel.
  S3DREF_INLINE void putSolidInFront(int triangle, const TriangleSetup& setup, int column, int row, int count,
                                     Floats dx, Floats dy) const {
    const auto toFurthest = [](float slope) { return !kMultisample ? 0.5F : slope > 0 ? 1.0F : 0.0F; };
    const DepthPlane<float> plane = setup.depth;
    const float across = toFurthest(plane.perX);
    const Floats y = dy + toFurthest(plane.perY);
    const Ints least = compare_ == CompareMode::less ? 0 : -1;
    const bool finite = magnitude(plane.atVertex0) + magnitude(plane.perX) + magnitude(plane.perY) < 0x1p64F;
    for (const int end = column + count; column < end; ++column, dx = dx + kBlockWidth) {
      const int first = column;
      for (; finite && column < end; ++column, dx = dx + kBlockWidth) {
        const std::size_t place = placeOfBlock(column, row);
        Words nearest = Words::load(&depthPlanes_[0][place]);
        for (int sample = 1; sample < samples(); ++sample)
          nearest = lesserOf(nearest, Words::load(&depthPlanes_[sample][place]));
        if (anyOf(depthOf(nearest) - toDepth24(depthAt(plane, dx + across, y)) <= least)) break;
      }
      shader_.addSolid(*batch_, triangle, first, row, column - first);
      if (column < end)
        put(triangle, setup, column, row, dx, dy, [](int /*sample*/) { return Ints(0) == 0; });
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
