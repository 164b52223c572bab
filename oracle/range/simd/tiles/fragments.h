#pragma once

#include "oracle/range/simd/tiles/sample_tile.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// A sample that is so near an edge that it is followed by itself.
struct EdgeSample {
  int pixel;
  int sample;
  Coverage coverage;
  Truth isWritten;
};

// What one triangle may write to one quad. Each stage takes samples away.
struct Fragment {
  SampleSet certain;
  SampleSet possible;
  const Stroke* stroke;
  const Triangle* triangle;
  std::uint32_t firstEdgeSample;
  std::uint8_t edgeSampleCount;
  std::uint8_t quad;
  Doubt doubt;  // why some are not certain
};

// Those of a tile that wait to be tested and coloured, in order.
struct Fragments {
  std::span<EdgeSample> edgeSamplesOf(const Fragment& fragment) {
    return {edgeSamples.data() + fragment.firstEdgeSample, fragment.edgeSampleCount};
  }
  // The pixels that it may write.
  S3DREF_INLINE Quad::Mask pixelsOf(const Fragment& fragment) {
    std::uint32_t bits = 0;
    for (const EdgeSample& one : edgeSamplesOf(fragment))
      bits |= one.isWritten != Truth::no ? 1U << one.pixel : 0;
    return hasAny(fragment.possible) || pixelsIn(bits);
  }
  // Whether it treats all of a pixel's samples alike, in each pixel.
  S3DREF_INLINE bool isWhole(const Fragment& fragment) const {
    const auto isPartial = [&](SampleSet samples)
                               S3DREF_INLINE_LAMBDA { return hasAny(samples) && !(samples == allSamples); };
    return fragment.edgeSampleCount == 0 &&
           !anyOf(isPartial(fragment.certain) || isPartial(fragment.possible));
  }
  int leftOf(int quad) const { return area.left + quad % kQuadsAcrossTile * 2; }
  int topOf(int quad) const { return area.top + quad / kQuadsAcrossTile * 2; }

  // Adds those that a triangle may cover.
  void cover(const Stroke& stroke, const Face& face);
  bool isFull() const {
    return list.size() + edgeSamples.size() > kMostWaiting || triangles_.size() == kMostTriangles;
  }
  void clear();

  const Pass* pass = nullptr;
  raster::PixelRect area;
  std::uint32_t allSamples = 0;
  std::vector<Fragment> list;
  std::vector<EdgeSample> edgeSamples;

 private:
  static constexpr std::size_t kMostWaiting = 16384;
  static constexpr std::size_t kMostTriangles = 4096;

  S3DREF_INLINE void settle(Fragment fragment, SampleSet unsure, int line);

  std::vector<Triangle> triangles_;
};

S3DREF_END_LANE_CODE
