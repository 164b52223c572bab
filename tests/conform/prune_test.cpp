#include "scene/cut/prune.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "conform/random/dice.h"
#include "conform/random/random_scene.h"
#include "oracle/range/bounds.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"
#include "scene/play/frame_hash.h"
#include "scene/play/replay.h"
#include "tests/scene/scene_text.h"

namespace s3dref::conform {
namespace {

using scene::Call;
using scene::Role;
using scene::Script;
using testing::ElementsAre;

// For each frame, its hashes and the calls that were dropped on the way to it.
std::vector<std::string> framesOf(const Script& script, const scene::Excerpt* excerpt = nullptr) {
  struct Listener : scene::ReplayListener {
    void warning(const Call& /*call*/, const Stage3DError& error) override {
      errors += fmt::format(" {}", error.number());
    }
    bool wantsFrame(int /*index*/) override { return true; }
    void frame(scene::Frame&& frame) override {
      const auto& [width, height, samples] = frame.depthStencil;
      frames.push_back(scene::colourHash(frame.image) + scene::depthHash(width, height, samples) +
                       scene::stencilHash(width, height, samples) + std::exchange(errors, {}));
    }
    std::string errors;
    std::vector<std::string> frames;
  } listener;
  scene::replay(script, {.engineOptions = {.threads = 1}, .excerpt = excerpt, .readDepthStencil = true},
                listener);
  return listener.frames;
}

// A random scene has a frame or two that share little. This one goes on with runs of its own calls, some
// left out, so that frames inherit state, buffers and targets. Many of the calls fail.
Script longRandomScene(std::uint64_t seed, bool clearsEachFrame) {
  const Script source = scene::parseScript(randomScene(seed), "random");
  Dice dice(seed);
  scene::ScriptBuilder script(firstCalls(source, 0), 0);
  const auto endFrame = [&](bool presents) {
    if (!presents || clearsEachFrame) script.add(calls::DrawToBitmapData{});
    if (!presents) return;
    if (clearsEachFrame) {
      script.add(calls::SetRenderToBackBuffer{});
      script.add(calls::Clear{.mask = kClearColor});
    }
    script.add(calls::Present{});
    if (clearsEachFrame || dice.chance(85)) script.add(calls::Clear{});
  };
  const auto add = [&](const Call& call) {
    call.is<calls::Present>() ? endFrame(true) : script.repeat(call);
  };
  for (const Call& call : source.calls) {
    add(call);
    if (call.role() == Role::draw && dice.chance(15)) endFrame(dice.chance(50));
  }
  for (int run = 0; run < 8; ++run) {
    const int first = dice.below(source.calls.size());
    for (int at = first; at < std::min<int>(first + 80, std::ssize(source.calls)); ++at) {
      const Call& call = source.calls[at];
      if (call.role() == Role::create || dice.chance(call.role() == Role::upload ? 50 : 4)) continue;
      add(call);
      if (call.resource >= 0 && dice.chance(3))
        script.add(calls::Ref<Resource>(call.resource), calls::DisposeResource{});
    }
    endFrame(dice.chance(70));
  }
  return scene::withErrorsMarked(std::move(script).build());
}

int seedCount(int usual) {
  const char* wanted = std::getenv("S3DREF_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

TEST(Excerpt, GivesTheBitsAndErrorsOfTheWholeScene) {
  std::size_t callsBefore = 0;
  std::size_t callsAfter = 0;
  for (int seed = 0; seed < seedCount(40); ++seed) {
    const Script whole = longRandomScene(seed, false);
    const std::vector<std::string> frames = framesOf(whole);
    for (int frame = 0; frame < whole.frameCount; ++frame) {
      const scene::Excerpt excerpt = surveyFrame(whole, frame);
      ASSERT_EQ(framesOf(whole, &excerpt).back(), frames[frame]) << "seed " << seed << ", frame " << frame;
      callsBefore += callOfFrame(whole, frame).index;
      callsAfter += excerpt.calls.size();
    }
  }
  EXPECT_LT(callsAfter, callsBefore * 2 / 3);
}

TEST(Excerpt, GivesTheRangesAndCallNumbersOfTheWholeScene) {
  for (int seed = 0; seed < seedCount(4); ++seed) {
    const Script whole = longRandomScene(seed, false);
    oracle::computeBounds(whole, {.threads = 1}, [&](const oracle::FrameBounds& expected) {
      oracle::computeBounds(
          whole, {.threads = 1, .onlyFrame = expected.index}, [&](const oracle::FrameBounds& cut) {
            EXPECT_TRUE(cut.index == expected.index && cut.low == expected.low && cut.high == expected.high &&
                        cut.references == expected.references && cut.lastDraw == expected.lastDraw)
                << "seed " << seed << ", frame " << expected.index;
          });
    });
  }
}

TEST(Excerpt, IsNotMadeOfASceneWhoseUnneededCallFails) {
  const Script script = scene::parseScript(
      test::sceneOf(test::kQuadSetUp +
                    R"({"call": "createIndexBuffer", "args": [0]}, {"call": "present"}, {"call": "clear"},)"),
      "scene");
  EXPECT_THAT([&] { surveyFrame(script, 1); },
              testing::ThrowsMessage<SceneError>(testing::HasSubstr("(createIndexBuffer): ")));
}

TEST(Bindings, AreTheContextsOwnSoADisposedTargetGivesWayToTheBackBuffer) {
  scene::ScriptBuilder builder("", Profile::baseline, TestOrder::gpu);
  const auto texture = builder.create(calls::CreateTexture{8, 8, TextureFormat::bgra, true});
  builder.add(calls::SetRenderToTexture{texture});
  builder.add(texture, calls::DisposeResource{});
  const Script script = std::move(builder).build();
  scene::DryRun run(script);
  run.makeAllBefore(script, script.calls.back());
  EXPECT_EQ(run.bindings(0).target.texture.index, texture.index);
  run.make(script.calls.back());
  EXPECT_FALSE(run.bindings(0).target.texture);
}

TEST(Pruning, ChangesNoFrameOfRandomScenes) {
  std::size_t callsBefore = 0;
  std::size_t callsAfter = 0;
  for (int seed = 0; seed < seedCount(40); ++seed) {
    const Script whole = longRandomScene(seed, true);
    const std::vector<std::string> frames = framesOf(whole);
    for (int first = 0; first < whole.frameCount; ++first) {
      const int last = std::min(first + first % 2, whole.frameCount - 1);
      const Script kept = scene::keepFrames(whole, {first, last});
      ASSERT_EQ(framesOf(kept), std::vector(frames.begin() + first, frames.begin() + last + 1))
          << "seed " << seed << ", frame " << first;
      callsBefore += scene::upToFrame(whole, last).calls.size();
      callsAfter += kept.calls.size();
    }
  }
  EXPECT_LT(callsAfter, callsBefore / 2);
}

Script pruned(const std::string& calls, int frame, const std::string& settings = "") {
  const Script whole = scene::withErrorsMarked(scene::parseScript(test::sceneOf(calls, settings), "scene"));
  Script kept = scene::keepFrames(whole, {frame, frame});
  EXPECT_EQ(framesOf(kept).back(), framesOf(whole)[frame]);
  return kept;
}

int countOf(const Script& script, std::string_view method) {
  return static_cast<int>(
      std::ranges::count_if(script.calls, [&](const Call& call) { return call.method().name == method; }));
}

TEST(Pruning, KeepsTheDrawsSinceATextureWasLastCleared) {
  const auto pass = [](const std::string& clear) {
    return R"({"call": "setRenderToTexture", "args": [{"ref": "trail"}]},)" + clear + test::kDrawQuad +
           R"({"call": "setRenderToBackBuffer"}, {"call": "clear"},)" + test::kDrawQuad +
           R"({"call": "present"},)";
  };
  const std::string clear = R"({"call": "clear"},)";
  const Script kept = pruned(
      test::kQuadSetUp + test::useProgram("mov oc, fc0") + test::fragmentConstants("0.1, 0.2, 0, 0") +
          R"({"call": "createTexture", "args": [8, 8, "bgra", true], "id": "trail"},
         {"call": "createTexture", "args": [8, 8, "bgra", true], "id": "unused"},
         {"call": "setBlendFactors", "args": ["one", "one"]},)" +
          pass(clear) + pass("") + pass(clear) + pass("") + pass("") +
          R"({"on": "shader", "call": "upload", "args": [{"type": "vertex", "agal": "mov op, va0 | mov v0, va0"},
                                                     {"type": "fragment", "agal": "tex oc, v0, fs0 <2d>"}]},
         {"call": "setTextureAt", "args": [0, {"ref": "trail"}]},)" +
          clear + test::kDrawQuad,
      5);
  EXPECT_EQ(countOf(kept, "drawTriangles"), 4);
  EXPECT_EQ(countOf(kept, "createTexture"), 1);
  EXPECT_EQ(kept.frameCount, 1);
}

TEST(Pruning, KeepsOnlyTheUploadsThatAreStillInABuffer) {
  const auto upload = [](int start, int count) {
    return fmt::format(
        R"({{"on": "quad", "call": "uploadFromVector", "args": [[0,0, -1,1, 1,1, 1,-1], {}, {}]}},)", start,
        count);
  };
  const Script kept = pruned(test::kQuadSetUp + test::useProgram("mov oc, v0") + upload(0, 2) + upload(1, 1) +
                                 upload(0, 3) + upload(1, 1) + test::kDrawQuad,
                             0);
  EXPECT_EQ(countOf(kept, "uploadFromVector"), 4);  // the first, the last two, and the indices
}

TEST(Pruning, KeepsTheFrameThatAnotherViewportStillShows) {
  const Script kept = pruned(R"(
      {"call": "configureBackBuffer", "args": [32, 32, 0]}, {"call": "configureBackBuffer", "args": [32, 32, 0], "viewport": 1},
      {"set": "x", "args": [20], "viewport": 1},
      {"call": "clear", "args": [1], "viewport": 1}, {"call": "present", "viewport": 1},
      {"call": "clear", "args": [1, 1], "viewport": 1}, {"call": "present", "viewport": 1},
      {"call": "clear"}, {"call": "present"}, {"call": "clear", "args": [0, 0, 1]},)",
                             3, R"("stage": {"width": 64, "height": 32, "viewports": [{}, {}]},)");
  EXPECT_EQ(kept.frameCount, 2);
}

TEST(MarkingErrors, SaysWhatFlashWouldThrowAndDropsWhatDependsOnIt) {
  const Script marked = scene::withErrorsMarked(scene::parseScript(test::sceneOf(R"(
      {"call": "createTexture", "args": [3, 3, "bgra", false], "id": "odd"},
      {"call": "setTextureAt", "args": [0, {"ref": "odd"}]}, {"on": "odd", "call": "dispose"},
      {"call": "setCulling", "args": ["sideways"]},)"),
                                                                   "scene"));
  std::vector<int> errors;
  for (const Call& call : marked.calls) errors.push_back(call.throws);
  EXPECT_THAT(errors, ElementsAre(3682, 2008, 0));
}

TEST(MarkingErrors, LiftsTheLimitOnResourcesThatAMovieLeftToTheGarbageCollector) {
  std::string calls;
  for (int i = 0; i < 4100; ++i) calls += R"({"call": "createProgram"},)";
  const Script marked = scene::withErrorsMarked(scene::parseScript(test::sceneOf(calls), "scene"));
  EXPECT_EQ(countOf(marked, "ignoreResourceLimits"), 1);
  EXPECT_EQ(framesOf(marked).size(), 1U);
}

}  // namespace
}  // namespace s3dref::conform
