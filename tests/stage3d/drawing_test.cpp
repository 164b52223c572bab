#include <gmock/gmock.h>

#include <Eigen/Core>

#include "tests/support/rig.h"

namespace s3dref::test {
namespace {

// The columns of the back buffer's top row that are red.
std::vector<int> redColumns(Rig& rig) {
  const BitmapData bitmap = rig.backBuffer();
  std::vector<int> columns;
  for (int x = 0; x < bitmap.width; ++x) {
    if (bitmap.at(x, 0) == kRed) columns.push_back(x);
  }
  return columns;
}

TEST(Drawing, EachScissorEdgeIsRoundedAndAnEmptyScissorIsOff) {
  Rig rig;
  rig.context.setScissorRectangle(Rectangle{3.4, -5, 2.4, 9});
  rig.draw();
  EXPECT_THAT(redColumns(rig), testing::ElementsAre(3, 4, 5));
  rig.context.setScissorRectangle(Rectangle{3.5, 0, 0.9, 9});
  rig.draw();
  EXPECT_EQ(redColumns(rig).size(), 32U);
}

// The fast engine keeps triangles that span over 64 tiles in a list of their own.
TEST(Drawing, WideAndNarrowTrianglesKeepTheirOrder) {
  constexpr int kSide = 640;
  Rig rig;
  rig.context.configureBackBuffer(kSide, kSide, 0, false);
  rig.context.clear();
  const auto paint = [&](float left, float right, float red, float green, float blue) {
    rig.cover(left, right);
    rig.context.setProgramConstantsFromVector(ProgramType::fragment, 0, {red, green, blue, 1});
    rig.draw();
  };
  paint(-0.6F, -0.4F, 0, 1, 0);
  paint(-1, 0.6F, 1, 0, 0);
  paint(-0.1F, 0.1F, 0, 0, 1);
  BitmapData frame(kSide, kSide);
  rig.context.copyBackBuffer(frame);
  EXPECT_EQ(frame.at(kSide / 4, 300), kRed);
  EXPECT_EQ(frame.at(kSide / 2, 300), kBlue);
  EXPECT_EQ(frame.at(kSide - 1, 300), kBlack);
}

TEST(Drawing, ATransposedEigenMatrixIsAppliedByM44) {
  Rig rig;
  rig.use("m44 op, va0, vc0", "mov oc, fc0");
  Eigen::Matrix4f matrix = Eigen::Matrix4f::Identity();
  matrix(0, 0) = 1.0F / 16;
  matrix(0, 3) = 0.5;
  rig.context.setProgramConstantsFromMatrix(ProgramType::vertex, 0, matrix, true);
  rig.draw();
  EXPECT_THAT(redColumns(rig), testing::ElementsAre(23, 24));
  rig.context.clear();
  rig.context.setProgramConstantsFromMatrix(ProgramType::vertex, 0, matrix.transpose());
  rig.draw();
  EXPECT_THAT(redColumns(rig), testing::ElementsAre(23, 24));
}

TEST(Drawing, PartialUploadsKeepTheRestAndOnlyDrawnIndicesAreChecked) {
  Rig rig;
  rig.indices.uploadFromVector(std::vector<std::uint32_t>{0x10009}, 0, 1);
  rig.context.drawTriangles(rig.indices, 3);
  EXPECT_EQ(rig.backBuffer().at(30, 30), kRed);
  EXPECT_EQ(rig.backBuffer().at(1, 1), kBlack);
  rig.indices.uploadFromVector(std::vector<std::uint32_t>{0x10000}, 0, 1);
  EXPECT_EQ(rig.drawnPixel(1, 1), kRed);
}

TEST(Drawing, InstancesReadTheirElementAndTheirNumber) {
  Rig rig;
  rig.cover(-1, -15.0F / 16);
  VertexBuffer3D shifts = rig.context.createVertexBufferForInstances(2, 1, 2);
  shifts.uploadFromVector({0, 1}, 0, 2);
  rig.context.setVertexBufferAt(1, shifts, 0, VertexFormat::float1);
  rig.use(
      "mov vt0, va0 | mul vt1.x, iid.x, vc0.x | add vt1.x, vt1.x, va1.x | add vt0.x, vt0.x, vt1.x | mov op, "
      "vt0",
      "mov oc, fc0", 3);
  rig.context.setProgramConstantsFromVector(ProgramType::vertex, 0, {0.125, 0, 0, 0});
  rig.context.drawTrianglesInstanced(rig.indices, 4);
  EXPECT_THAT(redColumns(rig), testing::ElementsAre(0, 2, 20, 22));
}

TEST(Drawing, EachFaceKeepsItsOwnStencilState) {
  Rig rig;
  rig.context.setStencilActions(TriangleFace::front, CompareMode::never);
  rig.context.setStencilActions(TriangleFace::back, CompareMode::always);
  rig.context.setStencilActions(TriangleFace::none, CompareMode::always);
  EXPECT_EQ(rig.drawnPixel(), kBlack);
  rig.cover(1, -1);
  EXPECT_EQ(rig.drawnPixel(), kRed);
}

TEST(Drawing, WireframeLeavesTheInsideAlone) {
  Rig rig;
  rig.context.setFillMode(FillMode::wireframe);
  EXPECT_EQ(rig.drawnPixel(8, 8), kBlack);
  EXPECT_THAT(rig.backBuffer().pixels, testing::Contains(kRed));
}

TEST(Drawing, SetProgramOverwritesSamplerStateUnlessItIgnoresSamplers) {
  Rig rig;
  Texture texture = rig.context.createTexture(2, 1, TextureFormat::bgra, false);
  BitmapData halves(2, 1, kBlack);
  halves.at(1, 0) = kWhite;
  texture.uploadFromBitmapData(halves);
  const auto filter = [&] {
    rig.context.setSamplerStateAt(0, WrapMode::clamp, TextureFilter::linear, MipFilter::mipnone);
  };

  rig.useTexture(texture);
  filter();
  EXPECT_NE(rig.drawnPixel(), kWhite);
  rig.context.setProgram(rig.program);
  EXPECT_EQ(rig.drawnPixel(), kWhite);
  filter();
  rig.useTexture(texture, "tex oc, v0, fs0 <2d, nearest, ignoresampler>");
  EXPECT_NE(rig.drawnPixel(), kWhite);
}

TEST(Drawing, AVertexProgramReadsTheTextureOfItsSlot) {
  Rig rig;
  rig.use("mov op, va0 | tld vt0, va0, vs2 <2d> | mov v0, vt0", "mov oc, v0", 4);
  EXPECT_EQ(errorFrom([&] { rig.draw(); }), 3663);
  rig.context.setTextureAt(2, rig.filledTexture(kBlue));
  EXPECT_EQ(rig.drawnPixel(), kBlue);
}

TEST(Drawing, AStreamingTextureSharpensAsItsChainCompletes) {
  Rig rig;
  Texture texture = rig.context.createTexture(4, 4, TextureFormat::bgra, false, 2);
  rig.useTexture(texture, "tex oc, v0, fs0 <2d, mipnearest>");
  texture.uploadFromBitmapData({1, 1, kBlue}, 2);
  texture.uploadFromBitmapData({4, 4, kGreen}, 0);
  EXPECT_EQ(rig.drawnPixel(), kBlue);
  texture.uploadFromBitmapData({2, 2, kWhite}, 1);
  EXPECT_EQ(rig.drawnPixel(), kGreen);
}

TEST(Drawing, EachOutputGoesToItsTargetAndGivesItMipmaps) {
  Rig rig;
  const Texture flat = rig.context.createTexture(4, 4, TextureFormat::bgra, true);
  const CubeTexture cube = rig.context.createCubeTexture(4, TextureFormat::bgra, true);
  rig.context.setRenderToTexture(cube, false, 0, 3, 1);
  rig.context.setRenderToTexture(flat);
  rig.context.clear();
  rig.use("mov op, va0", "mov oc0, fc0 | mov oc1, fc0.yxyx", 2);
  rig.draw();
  EXPECT_EQ(cube.readPixels(3, 1), BitmapData(2, 2, kGreen));
  EXPECT_EQ(cube.readPixels(2), BitmapData(4, 4, 0));

  rig.context.present();
  rig.context.clear();
  rig.useTexture(flat, "tex oc, v0, fs0 <2d, miplinear, 8>");
  EXPECT_EQ(rig.drawnPixel(), kRed);
}

TEST(Drawing, ADisposedTextureLeavesItsSamplerAndItsTargetSlot) {
  Rig rig;
  Texture texture = rig.filledTexture();
  rig.context.setTextureAt(5, texture);
  rig.context.setRenderToTexture(texture);
  texture.dispose();
  texture.uploadFromBitmapData({}, 99);
  EXPECT_EQ(rig.drawnPixel(), kRed);
}

TEST(Drawing, AVideoTextureShowsTheNewestFrame) {
  Rig rig;
  VideoTexture video = rig.context.createVideoTexture();
  rig.useTexture(video);
  video.uploadFrame({3, 5, kGreen});
  EXPECT_EQ(rig.drawnPixel(), kGreen);
  video.uploadFrame({7, 2, 0x000000FF});
  EXPECT_EQ(rig.drawnPixel(), kBlue);
  EXPECT_EQ(video.videoWidth(), 7);
  EXPECT_EQ(video.videoHeight(), 2);
}

}  // namespace
}  // namespace s3dref::test
