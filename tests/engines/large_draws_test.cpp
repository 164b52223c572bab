#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/rig.h"

// The fast engine bounds its memory by running draws early, or in parts.
namespace s3dref::test {
namespace {

// The triangles sweep the frame once, so each part of the draw shows.
std::vector<std::uint32_t> manyWireframeTriangles(EngineKind kind) {
  constexpr int kTriangles = 150'000;
  constexpr int kPoints = Rig::kSide * Rig::kSide;
  Rig rig(Profile::enhanced, {kind, 2});
  std::vector<float> points;
  for (int i = 0; i < kPoints; ++i) {
    const auto [row, column] = std::div(i, Rig::kSide);
    points.insert(points.end(), {column * 2.0F / Rig::kSide - 1, row * 2.0F / Rig::kSide - 1});
  }
  std::vector<std::uint16_t> corners;
  for (int i = 0; i < kTriangles; ++i) {
    const int first = i * (kPoints - Rig::kSide - 1) / kTriangles;
    for (const int step : {0, 1, Rig::kSide}) corners.push_back(first + step);
  }
  VertexBuffer3D vertices = rig.context.createVertexBuffer(kPoints, 2);
  vertices.uploadFromVector(points, 0, kPoints);
  IndexBuffer3D indices = rig.context.createIndexBuffer(3 * kTriangles);
  indices.uploadFromVector(corners, 0, 3 * kTriangles);
  rig.context.setVertexBufferAt(0, vertices, 0, VertexFormat::float2);
  rig.context.setFillMode(FillMode::wireframe);
  rig.context.setStencilActions(TriangleFace::frontAndBack, CompareMode::equal, StencilAction::incrementWrap,
                                StencilAction::keep, StencilAction::incrementWrap);
  rig.context.setColorMask(false, false, false, false);
  rig.context.drawTriangles(indices);

  // The stencil has counted the lines over each pixel; its lowest bit is drawn.
  rig.context.setColorMask(true, true, true, true);
  rig.context.setFillMode(FillMode::solid);
  rig.context.setStencilActions(TriangleFace::frontAndBack, CompareMode::equal);
  rig.context.setStencilReferenceValue(1, 1);
  rig.context.setVertexBufferAt(0, rig.vertices, 0, VertexFormat::float2);
  rig.context.drawTriangles(rig.indices);
  const BitmapData frame = rig.backBuffer();
  return frame.pixels;
}

TEST(LargeDraws, DrawEachTriangleOnceWhenTheyAreCutIntoParts) {
  const std::vector<std::uint32_t> expected = manyWireframeTriangles(EngineKind::reference);
  EXPECT_GT(std::ranges::count(expected, kRed), 50);
  EXPECT_EQ(manyWireframeTriangles(EngineKind::fast), expected);
}

TEST(LargeDraws, KeepTheirVerticesWhenALittleOfALargeBufferChanges) {
  constexpr int kVertices = 65535;
  constexpr int kFloats = 8;
  Rig rig;
  VertexBuffer3D vertices = rig.context.createVertexBuffer(kVertices, kFloats);
  vertices.uploadFromVector(std::vector<float>(std::size_t{kVertices} * kFloats), 0, kVertices);
  rig.context.setVertexBufferAt(0, vertices, 0, VertexFormat::float2);
  for (const float left : {-1.0F, 0.5F}) {
    std::vector<float> quad(std::size_t{4} * kFloats);
    for (std::size_t i = 0; i < 4; ++i) {
      quad[kFloats * i] = left + (i % 2 == 0 ? 0 : 0.5F);
      quad[kFloats * i + 1] = i < 2 ? 1 : -1;
    }
    vertices.uploadFromVector(quad, 0, 4);
    rig.context.drawTriangles(rig.indices);
  }
  const BitmapData frame = rig.backBuffer();
  EXPECT_EQ(frame.pixels[2], kRed);
  EXPECT_EQ(frame.pixels[16], kBlack);
  EXPECT_EQ(frame.pixels[30], kRed);
}

}  // namespace
}  // namespace s3dref::test
