#include <gtest/gtest.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <numbers>
#include <random>

#include "s3dref/canvas3d.h"
#include "s3dref/recorder.h"
#include "s3dref/scene.h"

namespace s3dref::test {
namespace {

constexpr std::uint32_t kBlack = 0xFF000000;
constexpr std::uint32_t kWhite = 0xFFFFFFFF;

// At z = -1, x and y run from -1 to 1 over 32 pixels.
Canvas3D squareCanvas() {
  Canvas3D canvas(32, 32);
  canvas.fov = 90;
  return canvas;
}

Model3D squareAt(float z) {
  Model3D square;
  for (const float t : {0.0F, 1.0F}) {
    for (const float s : {0.0F, 1.0F}) square.addVertex(2 * s - 1, 1 - 2 * t, z, s, t);
  }
  square.addTriangle(0, 1, 2);
  square.addTriangle(2, 1, 3);
  return square;
}

BitmapData sceneOf(Canvas3D& canvas, const Model3D& model) {
  canvas.beginScene();
  canvas.draw3DModel(model);
  canvas.endScene();
  return canvas.image();
}

int countOf(const BitmapData& image, std::uint32_t pixel) {
  return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), pixel));
}

TEST(Canvas, ChangesOnlyAtEndSceneAndOnlyByWhatTheSceneDrew) {
  Canvas3D canvas = squareCanvas();
  canvas.draw3DModel(squareAt(-1));
  canvas.beginScene();
  canvas.draw3DModel(squareAt(-2));
  EXPECT_EQ(countOf(canvas.image(), kBlack), 32 * 32);
  canvas.endScene();
  canvas.draw3DModel(squareAt(-1));
  EXPECT_EQ(countOf(canvas.image(), kWhite), 16 * 16);
  EXPECT_THROW(canvas.endScene(), std::logic_error);
}

TEST(Canvas, ProjectsAndClipsByItsProperties) {
  Canvas3D canvas(64, 32);
  canvas.fov = 90;
  canvas.nearPlane = 1.5F;
  canvas.farPlane = 6;
  canvas.translate(1, 1, 0);
  const BitmapData image = sceneOf(canvas, squareAt(-4));
  EXPECT_EQ(countOf(image, kWhite), 8 * 8);
  EXPECT_EQ(image.at(32, 15) & image.at(39, 8), kWhite);
  EXPECT_EQ(countOf(sceneOf(canvas, squareAt(-1.49F)), kWhite), 0);
  EXPECT_EQ(countOf(sceneOf(canvas, squareAt(-6.01F)), kWhite), 0);
  canvas.nearPlane = 0;
  EXPECT_THROW(sceneOf(canvas, squareAt(-4)), std::invalid_argument);
}

TEST(Canvas, RotatesAnticlockwiseAndExactlyAtRightAngles) {
  Canvas3D canvas = squareCanvas();
  canvas.translate(1, 2, 3);
  canvas.rotateX(90);
  canvas.rotateY(-270);
  canvas.scale(2, 3, 4);
  EXPECT_TRUE(canvas.matrix == (CanvasMatrix{{0, 0, 4, 1}, {2, 0, 0, 2}, {0, 3, 0, 3}, {0, 0, 0, 1}}));
  for (int degrees = -1000; degrees < 1000; degrees += 7) {
    canvas.matrix = CanvasMatrix::Identity();
    canvas.rotateZ(static_cast<float>(degrees));
    ASSERT_NEAR(canvas.matrix(0, 0), std::cos(degrees * std::numbers::pi / 180), 2e-7);
    ASSERT_NEAR(canvas.matrix(1, 0), std::sin(degrees * std::numbers::pi / 180), 2e-7);
  }
}

TEST(Canvas, RestoresTheWholeState) {
  Canvas3D canvas = squareCanvas();
  const BitmapData before = sceneOf(canvas, squareAt(-2));
  canvas.save();
  canvas.rotateZ(10);
  canvas.fov = 20;
  canvas.colour = canvas.background = {1, 0, 0};
  canvas.texture = canvas.createTexture(BitmapData(2, 2));
  canvas.ztest = CompareMode::never;
  canvas.blend = Blend::multiply;
  canvas.restore();
  canvas.restore();
  EXPECT_TRUE(sceneOf(canvas, squareAt(-2)) == before);
}

TEST(Canvas, BlendsInFourWays) {
  // White at alpha 0.2 is 51 over 100, 200, 0; multiplying by red at that alpha takes a fifth off green.
  const std::tuple<Blend, Colour, std::uint32_t> cases[] = {{Blend::replace, {0, 0, 1}, 0xFF0000FF},
                                                            {Blend::add, {1, 1, 1, 0.2F}, 0xFF97FB33},
                                                            {Blend::alpha, {1, 1, 1, 0.2F}, 0xFF83D333},
                                                            {Blend::multiply, {1, 0, 1, 0.2F}, 0xFF64A000}};
  Canvas3D canvas = squareCanvas();
  canvas.background = {100 / 255.0F, 200 / 255.0F, 0};
  for (const auto& [blend, colour, expected] : cases) {
    canvas.blend = blend;
    canvas.colour = colour;
    EXPECT_EQ(sceneOf(canvas, squareAt(-1)).at(9, 9), expected);
  }
}

TEST(Canvas, CopiesAnotherCanvasIntoATextureUpright) {
  Canvas3D source = squareCanvas();
  source.rotateZ(20);
  source.translate(1, 0, 0);
  const BitmapData picture = sceneOf(source, squareAt(-3));
  Canvas3D canvas = squareCanvas();
  canvas.texture = canvas.createTexture(source);
  sceneOf(source, Model3D());
  EXPECT_TRUE(sceneOf(canvas, squareAt(-1)) == picture);
  EXPECT_THROW(canvas.createTexture(Canvas3D(48, 32)), Stage3DError);
}

TEST(Canvas, DrawsModelsThatGrowBeyondOneBuffer) {
  Canvas3D canvas = squareCanvas();
  Model3D model = squareAt(-4);
  const Model3D copy = model;
  sceneOf(canvas, model);
  for (int i = 0; i < 22000; ++i) {
    const float z = i == 21999 ? -1 : 1;  // only the last is in view
    model.addVertex(-1, -1, z);
    model.addVertex(3, -1, z);
    const int last = model.addVertex(-1, 3, z);
    model.addTriangle(last - 2, last - 1, last);
  }
  EXPECT_EQ(countOf(sceneOf(canvas, model), kWhite), 32 * 32);
  EXPECT_EQ(countOf(sceneOf(canvas, copy), kWhite), 8 * 8);
}

// Slanted, crossing and clipped triangles in white: as a model, and then one by one with `second`.
void drawTwoPasses(Canvas3D& canvas, const Colour& second) {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 1024) / 128 - 4; };
  Model3D model;
  for (int i = 0; i < 60; ++i) {
    const std::array at{coordinate(), coordinate(), coordinate()};
    model.addVertex(at[0], at[1], at[2]);
    if (i % 3 == 2) model.addTriangle(i - 2, i - 1, i);
  }
  canvas.translate(0, 0, -3);
  canvas.rotateY(33);
  canvas.rotateX(17);
  canvas.beginScene();
  canvas.draw3DModel(model);
  canvas.ztest = CompareMode::equal;
  canvas.blend = Blend::multiply;
  canvas.colour = second;
  const auto vertices = model.vertices();
  for (const auto& [a, b, c] : model.triangles()) canvas.drawTriangle(vertices[a], vertices[b], vertices[c]);
  canvas.endScene();
}

TEST(Canvas, ASecondPassWithZtestEqualMissesNoPixel) {
  Canvas3D canvas(128, 128);
  drawTwoPasses(canvas, {1, 0, 0});
  EXPECT_EQ(countOf(canvas.image(), kWhite), 0);
  EXPECT_GT(countOf(canvas.image(), 0xFFFF0000), 128 * 128 / 2);
}

TEST(Canvas, RecordsTheSameCallsInAnyRoundingModeAndTheyReplay) {
  const auto record = [](int mode) {
    const Context3D context;
    const Recorder recorder(context);
    Canvas3D canvas(64, 48, 4, context);
    canvas.texture = canvas.createTexture(BitmapData(4, 2, 0xFF80C0FF));
    std::fesetround(mode);
    drawTwoPasses(canvas, {0.3F, 0.7F, 0.9F, 0.9F});
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(Scene::parse(recorder.text()).render() == canvas.image());
    return recorder.text();
  };
  EXPECT_TRUE(record(FE_TONEAREST) == record(FE_UPWARD));
}

}  // namespace
}  // namespace s3dref::test
