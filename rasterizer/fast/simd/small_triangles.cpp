#include "rasterizer/fast/simd/small_triangles.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

void SmallTriangles::setUp(const std::array<const BinnedTriangle*, kLanes>& triangles, const float* vertices,
                           const PixelRect& tile, int samples, TriangleSetup* setups) {
  std::array<ScreenVertices, 3> corners;
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    const auto record =
        loadComponents<float>([&](int lane) { return vertices + triangles[lane]->records[k]; });
    corners[k] = {bitsAs<std::int32_t>(record[0]), bitsAs<std::int32_t>(record[1]), record[2], record[3]};
  }
  const auto& [a, b, c] = corners;
  const Ints area = smallDoubleArea(a, b, c);
  const Gradients<Floats> g = gradientsOf(a, b, c, toFloat(area));
  const DepthPlane<Floats> depth = depthPlaneOf(g, a.z, b.z, c.z);

  constexpr std::size_t kStride = sizeof(TriangleSetup) / sizeof(float);
  storeComponents({g.x0, g.y0, g.secondPerX, g.secondPerY}, &setups->gradients.x0, kStride);
  storeComponents({g.thirdPerX, g.thirdPerY, g.secondNearness, g.thirdNearness}, &setups->gradients.thirdPerX,
                  kStride);
  storeComponents({depth.atVertex0, depth.perX, depth.perY, 0.0F}, &setups->depth.atVertex0, kStride);

  const auto paired = [](Ints x, Ints y) { return (x & 0xFFFF) | y << 16; };
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Ints perX = corners[i].y - corners[(i + 1) % 3].y;
    const Ints perY = corners[(i + 1) % 3].x - corners[i].x;
    paired(perX, perY).store(slopes_[i].data());
    // At vertex 0 the two edges through it are 0, and the third is the area.
    (fillRuleBias(perX, perY) - 1 - (i == 1 ? area : 0)).store(thresholds_[i].data());
  }

  constexpr int kColumnShift = std::countr_zero<unsigned>(kBlockWidth);
  constexpr int kRowShift = std::countr_zero<unsigned>(kBlockHeight);
  const auto [left, top, right, bottom] = boundsOf(a, b, c, samples);
  const Ints firstColumn = greaterOf(left - tile.left, 0) >> kColumnShift;
  const Ints firstRow = greaterOf(top - tile.top, 0) >> kRowShift;
  firstColumn.store(blocks_[0].data());
  firstRow.store(blocks_[1].data());
  (lesserOf(right - (tile.left + 1), kTileSide - 1) >> kColumnShift).store(blocks_[2].data());
  (lesserOf(bottom - (tile.top + 1), kTileSide - 1) >> kRowShift).store(blocks_[3].data());

  const Ints x = (((firstColumn << kColumnShift) + tile.left) << kSubpixelBits) - a.x;
  const Ints y = (((firstRow << kRowShift) + tile.top) << kSubpixelBits) - a.y;
  paired(x, y).store(firstPixel_.data());
  (toFloat(x) * (1.0F / kSubpixels)).store(fromVertex0_[0].data());
  (toFloat(y) * (1.0F / kSubpixels)).store(fromVertex0_[1].data());
}

S3DREF_END_LANE_CODE
