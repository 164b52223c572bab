#include <algorithm>
#include <cmath>

#include "tests/rasterizer/easel.h"

namespace s3dref::raster {
namespace {

using Coverage = EveryEngine;
INSTANTIATE_TEST_SUITE_P(, Coverage, testing::ValuesIn(everyEngine()));

// The stencil then counts how often each sample was drawn.
void countInStencil(Easel& easel) {
  easel.draw.depthStencil.front.onBothPass = easel.draw.depthStencil.back.onBothPass =
      StencilAction::incrementWrap;
}

std::vector<int> stencilCounts(Easel& easel) {
  std::vector<int> counts;
  for (const std::uint32_t word : easel.depthStencil()) counts.push_back(static_cast<int>(word & 0xFF));
  return counts;
}

TestVertex atPixel(const Easel& easel, float x, float y) {
  return {{2 * x / static_cast<float>(easel.target.width()) - 1,
           1 - 2 * y / static_cast<float>(easel.target.height()), 0, 1}};
}

// A jittered grid of `cells` squared quadrilaterals, with random diagonals and windings. `place` turns a
// point of the square from -1 to 1 into a position.
template <class Place>
std::vector<TestVertex> randomMesh(std::mt19937& random, int cells, Place place) {
  std::vector<TestVertex> points;
  const auto jittered = [&](int i) {
    return (static_cast<float>(i) + (i % cells == 0 ? 0 : between(random, -0.2F, 0.2F))) * 2 / cells - 1;
  };
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      const float across = jittered(x);
      points.push_back({place(across, jittered(y))});
    }
  }
  std::vector<TestVertex> corners;
  for (int cell = 0; cell < cells * cells; ++cell) {
    const int first = cell + cell / cells;
    std::array ring = {first, first + 1, first + cells + 2, first + cells + 1};
    std::rotate(ring.begin(), ring.begin() + random() % 4, ring.end());
    if (random() % 2 == 0) std::reverse(ring.begin(), ring.end());
    for (const int k : {0, 1, 2, 2, 3, 0}) corners.push_back(points[ring[k]]);
  }
  return corners;
}

TEST_P(Coverage, ARandomMeshCoversEverySampleOnce) {
  std::mt19937 random(2);
  for (int round = 0; round < 15; ++round) {
    Easel easel(GetParam(), 128, 64, TexelFormat::bgra8, round < 10 ? 1 : 1 << (round % 5));
    countInStencil(easel);
    // Half the meshes have their vertices on pixel centres and corners, where ties are common.
    const auto snapped = [&](float value, float steps) {
      return round % 2 == 0 ? value : std::round(value * steps) / steps;
    };
    easel.drawTriangles(randomMesh(random, 2 + round, [&](float x, float y) {
      return Vec4{snapped(x, 128), snapped(y, 64), 0.5, 1};
    }));
    const std::vector<int> counts = stencilCounts(easel);
    EXPECT_EQ(std::count(counts.begin(), counts.end(), 1), std::ssize(counts)) << "round " << round;
  }
}

TEST_P(Coverage, AMeshThatLeavesTheGuardBandCoversEveryPixelOnce) {
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    Easel easel(GetParam(), 100, 70);
    countInStencil(easel);
    // The middle vertex stays in view, and the others go far outside.
    const float reach = std::exp2(static_cast<float>(8 + round));
    easel.drawTriangles(randomMesh(random, 2, [&](float x, float y) {
      const float scale = std::max(std::fabs(x), std::fabs(y)) < 0.5F ? 1 : reach;
      const float w = between(random, 0.5, 4);
      return Vec4{x * scale * w, y * scale * w, w / 2, w};
    }));
    const std::vector<int> counts = stencilCounts(easel);
    EXPECT_EQ(std::count(counts.begin(), counts.end(), 1), std::ssize(counts)) << "round " << round;
  }
}

// A floor at y = -1 that runs from behind the eye to beyond the far plane. It shows where -1 / w is, for w
// from 2 (near) to 8 (far): from 1/8 to 1/2 of the way down from the centre, which is rows 36 to 47.
TEST_P(Coverage, AMeshCutByNearAndFarCoversItsBandOnce) {
  std::mt19937 random(4);
  for (int cells = 1; cells <= 12; ++cells) {
    Easel easel(GetParam(), 70, 64);
    countInStencil(easel);
    easel.drawTriangles(randomMesh(random, cells, [](float x, float y) {
      const float w = 10 * y + 3;
      return Vec4{12 * x, -1, (w - 2) * 8 / 6, w};
    }));
    std::vector<int> expected(70 * 64);
    std::fill(expected.begin() + 70 * 36, expected.begin() + 70 * 48, 1);
    EXPECT_EQ(stencilCounts(easel), expected) << cells << " cells";
  }
}

TEST_P(Coverage, TopAndLeftEdgesOwnTheirCentres) {
  for (const bool withStencil : {false, true}) {
    Easel easel(GetParam(), 4, 4);
    if (withStencil) countInStencil(easel);
    const auto corner = [&](float x, float y, float blue) {
      return TestVertex{atPixel(easel, x, y).position, {0, 0, blue / 255, 0}};
    };
    // The diagonal is the first triangle's right edge and the second one's left.
    easel.drawTriangles({corner(0.5, 0.5, 1), corner(3.5, 0.5, 1), corner(0.5, 3.5, 1),  //
                         corner(3.5, 0.5, 2), corner(0.5, 3.5, 2), corner(3.5, 3.5, 2)});
    EXPECT_EQ(easel.pixels(), (std::vector<std::uint32_t>{1, 1, 1, 0, 1, 1, 2, 0, 1, 2, 2, 0, 0, 0, 0, 0}));
  }
}

TEST_P(Coverage, VerticesSnapToTheNearest256thOfAPixel) {
  for (const auto& [beyondCentre, covered] : {std::pair{0.4F / 256, 0}, std::pair{0.6F / 256, 1}}) {
    Easel easel(GetParam(), 1, 1);
    countInStencil(easel);
    easel.drawTriangles({atPixel(easel, -5, 0.5), atPixel(easel, 0.5F + beyondCentre, -5),
                         atPixel(easel, 0.5F + beyondCentre, 5)});
    EXPECT_EQ(stencilCounts(easel)[0], covered);
  }
}

TEST_P(Coverage, FourSamplesLieOnTheStandardPatternAndResolveToTheirMean) {
  Easel easel(GetParam(), 1, 1, TexelFormat::bgra8, 4);
  countInStencil(easel);
  // Samples 0 and 2 are 6 and 2 sixteenths from the left; 1 and 3 are 14 and 10.
  std::vector<TestVertex> leftHalf = {atPixel(easel, -5, 0.5), atPixel(easel, 0.5, -5),
                                      atPixel(easel, 0.5, 5)};
  for (TestVertex& vertex : leftHalf) vertex.data = {1, 0, 0, 1};
  easel.drawTriangles(leftHalf);
  EXPECT_EQ(stencilCounts(easel), (std::vector{1, 0, 1, 0}));
  EXPECT_EQ(easel.pixels()[0], 0x80800000);
}

TEST_P(Coverage, WireframeDrawsOnePixelOfEachColumnOfAnEdge) {
  Easel easel(GetParam(), 32, 32);
  countInStencil(easel);
  easel.draw.fillMode = FillMode::wireframe;
  easel.drawTriangles({atPixel(easel, -90, -20), atPixel(easel, 120, 50), atPixel(easel, 0, 400)});
  const std::vector<int> counts = stencilCounts(easel);
  for (int i = 0; i < 32 * 32; ++i) {
    const int x = i % 32;
    EXPECT_EQ(counts[i], i / 32 == static_cast<int>(10 + (x + 0.5) / 3) ? 1 : 0) << x << "," << i / 32;
  }
}

TEST_P(Coverage, APositionThatIsNotFiniteDropsItsTriangle) {
  for (const float bad : {NAN, INFINITY}) {
    for (int c = 0; c < 4; ++c) {
      Easel easel(GetParam(), 8, 8);
      countInStencil(easel);
      std::vector<TestVertex> corners = {{{-1, -1, 0, 1}}, {{3, -1, 0, 1}}, {{-1, 3, 0, 1}}};
      corners[1].position[c] = bad;
      easel.drawTriangles(corners);
      EXPECT_EQ(stencilCounts(easel), std::vector<int>(64));
    }
  }
}

// Against the textbook formula in doubles, with the left side at w = 1 and the right at w = 5.
TEST_P(Coverage, VaryingsArePerspectiveCorrectAndDepthIsLinearOnTheScreen) {
  Easel easel(GetParam(), 64, 2, TexelFormat::rgbaHalf);
  const TestVertex topLeft = {{-1, 1, 0, 1}, {0}};
  const TestVertex bottomRight = {{5, -5, 5, 5}, {1}};
  easel.drawTriangles(
      {topLeft, {{5, 5, 5, 5}, {1}}, bottomRight, topLeft, bottomRight, {{-1, -1, 0, 1}, {0}}});
  const std::vector<std::uint32_t> depths = easel.depthStencil();
  for (int x = 0; x < 64; ++x) {
    const double t = (x + 0.5) / 64;
    const double expected = (t / 5) / (1 - t + t / 5);
    EXPECT_NEAR(easel.halves(x, x % 2)[0], expected, expected * 0x1p-10) << x;
    EXPECT_NEAR(depths[x] >> 8, t * 0xFFFFFF, 1.5) << x;
  }
}

}  // namespace
}  // namespace s3dref::raster
