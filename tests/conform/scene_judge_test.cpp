#include "conform/judge/scene_judge.h"

#include <gmock/gmock.h>

#include "scene/render.h"
#include "tests/scene/scene_text.h"

namespace s3dref::conform {
namespace {

struct CannedBackend final : backends::Backend {
  backends::BackendFacts facts() const override { return {"canned", ""}; }
  backends::Rendering render(const scene::Script& /*script*/) override {
    return {static_cast<int>(frames.size()), [this](int index) { return frames[index]; }, {}};
  }

  std::vector<BitmapData> frames;
};

TEST(OpenBehaviour, ExcusesAMovedEdgeAndAReadingButNoOtherPicture) {
  scene::Script script = scene::parseScript(
      test::sceneOf(
          test::kQuadSetUp + test::useProgram("mov oc, fc0") + test::fragmentConstants("1, 1, 1, 1") +
              R"({"call": "setScissorRectangle", "args": [{"rect": [0, 0, 32, 16]}]},)" + test::kDrawQuad,
          R"("description": "[open: blending] It may differ.",)"),
      "scene");
  const std::string name = "scene";
  CannedBackend backend;
  const auto statusOf = [&](int rows, std::uint32_t colour, int side = 32) {
    backend.frames = {BitmapData(side, side, 0xFF000000)};
    std::fill_n(backend.frames[0].pixels.begin(), side * rows, colour);
    return SceneJudge{{backend}}(script, {name, 1, false}).status;
  };
  EXPECT_EQ(statusOf(16, 0xFFFFFFFF), harness::Status::passed);
  EXPECT_EQ(statusOf(17, 0xFFFFFFFF), harness::Status::open);
  EXPECT_EQ(statusOf(18, 0xFFFFFFFF), harness::Status::failed);
  EXPECT_EQ(statusOf(16, 0xFFF0F0F0), harness::Status::failed);
  EXPECT_EQ(statusOf(8, 0xFFFFFFFF, 16), harness::Status::failed);
  EXPECT_EQ(statusOf(16, 0xFF0000FF), harness::Status::failed);

  const BitmapData blue = backend.frames[0];
  script.readings = {&blue};
  EXPECT_EQ(statusOf(16, 0xFF0000FF), harness::Status::open);
  EXPECT_EQ(statusOf(16, 0xFFFF00FF), harness::Status::failed);
}

TEST(SceneJudge, IsInconclusiveWhereItCannotTellAndGivesTheWarnings) {
  const scene::Script script = scene::parseScript(
      test::sceneOf(test::kQuadSetUp + test::kDrawQuad + test::useProgram("sqt oc, v0.x") + test::kDrawQuad),
      "scene");
  const std::string name = "scene";
  CannedBackend backend;
  backend.frames = {scene::renderFrame(script, {}).image};
  EXPECT_EQ(SceneJudge{{backend}}(script, {name, 1, false}).status, harness::Status::passed);
  for (int y = 0; y < 32; ++y) std::fill_n(&backend.frames[0].at(0, y), 16, 0xFFFF00FF);
  const harness::CaseResult result = SceneJudge{{backend}}(script, {name, 1, false});
  EXPECT_EQ(result.status, harness::Status::inconclusive);
  EXPECT_THAT(result.messages,
              testing::Contains(testing::ContainsRegex("50% is unjudged .* call 11 .* undefined value")));
  EXPECT_THAT(result.warnings, testing::ElementsAre(testing::HasSubstr("the draw was dropped")));
}

}  // namespace
}  // namespace s3dref::conform
