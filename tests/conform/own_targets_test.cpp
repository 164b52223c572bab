#include <fmt/format.h>
#include <gmock/gmock.h>

#include "conform/judge/own_targets.h"
#include "conform/judge/scene_judge.h"
#include "conform/random/random_scene.h"
#include "conform/reduce/reduce.h"
#include "harness/suites/discovery.h"
#include "oracle/suspects/tampering.h"
#include "tests/legal_gpu/frames.h"
#include "tests/scene/scene_text.h"

namespace s3dref::conform {
namespace {

using harness::Status;
using testing::Contains;
using testing::ContainsRegex;

struct EngineBackend final : backends::Backend {
  explicit EngineBackend(std::function<std::shared_ptr<raster::Engine>()> make)
      : makeEngine(std::move(make)) {}

  backends::BackendFacts facts() const override { return {"engine", ""}; }
  backends::Rendering render(const scene::Script& script) override {
    if (script.frameCount > mostFrames) throw backends::BackendFailure(Status::crashed, "too many frames");
    const std::vector<BitmapData> frames = test::framesOn(makeEngine(), script);
    backends::Rendering rendering{script.frameCount, [frames](int index) { return frames[index]; }, {}};
    for (const scene::Call& call : script.calls) {
      if (call.throws != 0) rendering.errors.push_back({call.index, call.throws});
    }
    return rendering;
  }

  std::function<std::shared_ptr<raster::Engine>()> makeEngine;
  int mostFrames = 1000;
};

// Both passes add fc1, which is 0. Here it is `levels` in one of them.
EngineBackend tinting(bool backBuffer, float levels) {
  const auto tint = [=](raster::Draw& draw, const oracle::DrawPlace& place) {
    if (place.isBackBuffer() == backBuffer && draw.fragmentConstants.size() > 1)
      draw.fragmentConstants[1][0] += levels / 255;
  };
  return EngineBackend([=] { return oracle::filterFor({.draw = tint})(raster::makeEngine({.threads = 1})); });
}

// The target's colour lies between two levels, and the second pass makes 51 of each, starting anew every 4.
const scene::Script& magnifier() {
  static const scene::Script script = scene::parseScript(
      test::sceneOf(
          test::kQuadSetUp + R"(
          {"call": "createTexture", "args": [16, 8, "bgra", true], "id": "target"},
          {"call": "setRenderToTexture", "args": [{"ref": "target"}]}, {"call": "clear"},)" +
          test::useProgram("mov ft0, fc0 | add oc, ft0, fc1") +
          test::fragmentConstants("0.4059, 0.4059, 0.4059, 0.4059, 0, 0, 0, 0") + test::kDrawQuad + R"(
          {"call": "setRenderToBackBuffer"}, {"call": "clear"},
          {"call": "setTextureAt", "args": [0, {"ref": "target"}]}, {"on": "shader", "call": "dispose"},)" +
          test::useProgram("tex ft0, v0, fs0 <2d,nearest,mipnone,clamp> | mul ft0, ft0, fc0.x | "
                           "add ft0, ft0, fc0.y | frc ft0, ft0 | mul ft0, ft0, fc0.z | add oc, ft0, fc1") +
          test::fragmentConstants("63.75, 0.125, 0.8, 0, 0, 0, 0, 0") + test::kDrawQuad),
      "scene");
  return script;
}

harness::CaseResult judge(EngineBackend backend, bool passByPass = true) {
  return SceneJudge{{.backend = backend, .judgesPassByPass = passByPass}}(magnifier(), {"scene", 1, true});
}

TEST(PassByPass, JudgesALaterPassThatAnEarlierOneBlinds) {
  EXPECT_EQ(judge(tinting(true, 0), false).judgedShare, 0);
  const harness::CaseResult right = judge(tinting(true, 0));
  EXPECT_EQ(right.status, Status::passed);
  EXPECT_EQ(right.narrowShare, 1);

  EXPECT_EQ(judge(tinting(true, 10), false).status, Status::passed);
  const harness::CaseResult wrong = judge(tinting(true, 10));
  EXPECT_EQ(wrong.status, Status::failed);
  EXPECT_THAT(wrong.messages,
              Contains(ContainsRegex("given its own 'target' .*1024 pixels are out of range")));
  EXPECT_THAT(wrong.messages, Contains(ContainsRegex("first call .* call 23 ")));
}

TEST(PassByPass, DoesNotTrustAWrongTarget) {
  EXPECT_EQ(judge(tinting(false, 8), false).status, Status::passed);
  const harness::CaseResult wrong = judge(tinting(false, 8));
  EXPECT_EQ(wrong.status, Status::failed);
  EXPECT_THAT(wrong.messages,
              Contains(ContainsRegex("in its texture 'target', as call 14 leaves it: 128 pixels")));
  EXPECT_THAT(wrong.messages, Contains(ContainsRegex("first call .* call 14 ")));
}

TEST(PassByPass, KeepsItsFailuresWhileASceneIsReduced) {
  for (const bool backBuffer : {false, true}) {
    EngineBackend backend = tinting(backBuffer, 8);
    const Examiner examiner{backend};
    const std::optional<Reduction> reduced = reduce(examiner, magnifier(), {});
    ASSERT_TRUE(reduced.has_value());
    EXPECT_EQ(examiner.examine(reduced->script).status, Status::failed);
  }
}

TEST(PassByPass, LeavesTheVerdictToTheFrameIfTargetsCannotBeShown) {
  EngineBackend backend = tinting(true, 0);
  backend.mostFrames = 1;
  const harness::CaseResult result = judge(backend);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_EQ(result.judgedShare, 0);
}

TEST(PassByPass, AccusesNoLegalGpu) {
  std::vector<scene::Script> scripts(8, magnifier());
  const harness::SceneList suite = harness::findScenes("reference_images");
  for (const std::string& name : suite.names) scripts.push_back(scene::loadScript(suite.folder / name));
  for (int seed = 1; seed <= 8; ++seed)
    scripts.push_back(scene::parseScript(randomScene(seed, {}), fmt::format("seed {}", seed)));
  int judged = 0;
  for (std::size_t i = 0; i < scripts.size(); ++i) {
    const scene::Script& script = scripts[i];
    if (script.frameCount == 0 ||
        std::ranges::none_of(script.calls, &scene::Call::is<calls::SetRenderToTexture>))
      continue;
    EngineBackend gpu(
        [&] { return test::legal::makeGpu(test::legal::libertiesOf(Precision::desktop, 8, i)); });
    const auto closer = judgePassByPass({gpu, {.threads = 1}}, script, script.frameCount - 1);
    if (!closer) continue;
    ++judged;
    EXPECT_EQ(closer->verdict.failedPixels, 0) << script.name << ": " << closer->verdict.message;
  }
  EXPECT_GT(judged, 24);
}

}  // namespace
}  // namespace s3dref::conform
