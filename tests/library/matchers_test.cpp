#include <fstream>

#include "base/os/files.h"
#include "s3dref/gtest.h"
#include "s3dref/png.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

std::string explanationOf(const FrameMatcher& matcher, const BitmapData& image) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(matcher, image, &listener));
  return listener.str();
}

TEST(Matchers, CompareWithinTheGivenLimits) {
  const ScratchFolder folder;
  const std::string file = "examples/brightness_quad.json";
  BitmapData frame = Scene::load(file).render();
  savePng(folder / "golden.png", frame);
  EXPECT_THAT(frame, testing::AllOf(MatchesScene(file), MatchesGolden(folder / "golden.png")));
  frame.at(0, 0) += 2;
  EXPECT_THAT(frame, testing::Not(MatchesScene(file, {.tolerance = 1})));
  EXPECT_THAT(frame, MatchesScene(file, {.tolerance = 2}));
  EXPECT_THAT(frame, MatchesGolden(folder / "golden.png", {.maxPixels = 1}));
}

TEST(Matchers, TakeTheLastFrameUnlessOneIsChosen) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "red_then_blue.json";
  writeFile(file, R"({"stage3d": 1, "calls": [
    {"call": "configureBackBuffer", "args": [32, 32, 0]},
    {"call": "clear", "args": [1, 0, 0, 1]}, {"call": "present"},
    {"call": "clear", "args": [0, 0, 1, 1]}, {"call": "present"}]})");
  const BitmapData red(32, 32, 0xFFFF0000);
  const BitmapData blue(32, 32, 0xFF0000FF);
  EXPECT_THAT(blue, MatchesScene(file));
  EXPECT_THAT(blue, testing::Not(MatchesScene(file, {.frame = 0})));
  EXPECT_THAT(red, MatchesScene(file, {.frame = 0}));
}

TEST(Matchers, LeavePicturesAndACommandWhenTheyFail) {
  const ScratchFolder folder;
  const BitmapData red(4, 4, 0xFFFF0000);
  const BitmapData blue(4, 4, 0xFF0000FF);
  const FrameMatcher matcher = MatchesGolden(folder / "golden.png", {.pictures = folder / "out/a"});
  EXPECT_THAT(explanationOf(matcher, red), testing::HasSubstr("there is no golden"));
  std::filesystem::rename(folder / "out/a.actual.png", folder / "golden.png");
  EXPECT_THAT(explanationOf(matcher, blue),
              testing::ContainsRegex("s3dref diff .*expected.png .*actual.png"));
  EXPECT_TRUE(loadPng(folder / "out/a.expected.png") == red && loadPng(folder / "out/a.actual.png") == blue);
  EXPECT_EQ(loadPng(folder / "out/a.difference.png").width, 4);
  EXPECT_THAT(explanationOf(matcher, BitmapData()), testing::HasSubstr("the sizes differ"));
}

TEST(Matchers, JudgeByRangesAndPointAtTheWorstPixel) {
  const ScratchFolder folder;
  const std::string file = "examples/brightness_quad.json";
  BitmapData frame = Scene::load(file).render();
  EXPECT_THAT(frame, MatchesRanges(file, {.subPixelBits = 4, .sampleCounts = {4}, .minJudgedShare = 0.9}));
  savePng(folder / "golden.png", frame);
  frame.at(1, 1) ^= 0x10;
  frame.at(7, 9) ^= 0x80;
  const auto explainsIt = testing::ContainsRegex("s3dref explain .*/brightness_quad.json.? --pixel 7,9");
  const std::filesystem::path pictures = folder / "a";
  EXPECT_THAT(explanationOf(MatchesScene(file, {.pictures = pictures}), frame), explainsIt);
  EXPECT_THAT(
      explanationOf(MatchesGolden(folder / "golden.png", {.pictures = pictures, .scene = file}), frame),
      explainsIt);
  EXPECT_THAT(explanationOf(MatchesRanges(file, {.pictures = pictures}), frame),
              testing::AllOf(explainsIt, testing::HasSubstr("2 pixels are out of range")));
  EXPECT_EQ(loadPng(folder / "a.failures.png").at(7, 9), 0xFFFF0000);
  EXPECT_THROW(checkRanges(file, frame, {.sampleCounts = {3}}), std::invalid_argument);
}

TEST(Matchers, TakeNoInconclusiveFrameAndWarnOfADroppedDraw) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "scene.json";
  std::ofstream(file) << sceneOf(kQuadSetUp + kDrawQuad + useProgram("sqt oc, v0.x") + kDrawQuad);
  BitmapData frame = Scene::load(file).render();
  testing::internal::CaptureStderr();
  EXPECT_THAT(frame, MatchesRanges(file));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("the draw was dropped"));
  for (int y = 0; y < 32; ++y) std::fill_n(&frame.at(0, y), 16, 0xFFFF00FF);
  EXPECT_EQ(checkRanges(file, frame).verdict, Verdict::inconclusive);
  EXPECT_THAT(explanationOf(MatchesRanges(file, {.pictures = folder / "a"}), frame),
              testing::StartsWith("inconclusive"));
}

}  // namespace
}  // namespace s3dref::test
