#include "oracle/debug/pixel_history.h"

#include <gmock/gmock.h>

#include "conform/random/random_scene.h"
#include "oracle/debug/history_text.h"
#include "tests/scene/scene_text.h"

namespace s3dref::test {
namespace {

std::string storyOf(const std::string& text, const oracle::PixelQuestion& question) {
  const scene::Script script = scene::parseScript(text, "s");
  return oracle::historyAsText(script, question, oracle::historyOfPixel(script, question));
}

// The lines of the story include these, in this order.
void expectStoryToTell(const std::string& story, const std::vector<std::string>& parts) {
  std::size_t from = 0;
  for (const std::string& part : parts) {
    from = story.find(part, from);
    ASSERT_NE(from, std::string::npos) << "no '" << part << "' in its place in\n" << story;
    from += part.size();
  }
}

TEST(PixelHistory, GivesTheFateOfEachFragment) {
  const auto drawWith = [](const std::string& call, const std::string& arguments) {
    return R"({"call": ")" + call + R"(", "args": [)" + arguments + "]}," + kDrawQuad;
  };
  const std::string text = sceneOf(
      kQuadSetUp + useProgram("mov ft0, fc0 | kil ft0.z | mov oc, fc0") +
      fragmentConstants("1, 0.2, 0, 0.5") + drawWith("setBlendFactors", R"("sourceAlpha", "one")") +
      kDrawQuad + drawWith("setStencilActions", R"("frontAndBack", "never", "keep", "zero", "invert")") +
      drawWith("setDepthTest", R"(true, "always")") + fragmentConstants("0, 0, -1, 0") + kDrawQuad +
      drawWith("setScissorRectangle", R"({"rect": [8, 8, 4, 4]})") + drawWith("setCulling", R"("front")") +
      drawWith("drawTriangles", R"({"ref": "faces"}, 3, 1)") + drawWith("setProgram", "null"));
  expectStoryToTell(
      storyOf(text, {{2, 3}}),
      {"call 6 (clear): rgba(0, 0, 0, 255), depth 1, stencil 0", "call 12 (drawTriangles): program 'shader'",
       "triangle 0 (vertices 0, 1, 2; front): written", "oc = (1, 0.2, 0, 0.5)",
       "depth 0 less 1: passes, and is stored",
       "blend sourceAlpha, one: rgba(0, 0, 0, 255) -> rgba(128, 26, 0, 255)", "depth-failed",
       "depth 0 less 0: fails", "depth-failed", "never 0: not compared; zero -> 0", "stencil-failed",
       "never 0: fails; invert -> 255", "killed", "scissored", "culled", "the draw was dropped: Error #3600",
       "1 draw misses the pixel", "pixel 2,3 of frame 0 is rgba(128, 26, 0, 255)"});
  expectStoryToTell(storyOf(text, {.pixel = {2, 3}, .order = TestOrder::gpu}),
                    {"depth-failed", "stencil-failed", "invert -> 255", "stencil-failed", "invert -> 0"});
}

TEST(PixelHistory, TracesInstructionsAndTexels) {
  // Two texels, blue and red. The centre of pixel 27 has x = 0.71875, which is 15/16 of the way to the
  // second.
  const std::string text =
      sceneOf(kQuadSetUp + R"({"call": "createTexture", "args": [2, 1, "bgra", false], "id": "pair"},
          {"on": "pair", "call": "uploadFromByteArray", "args": [{"base64": "/wAA/wAA//8="}, 0]},
          {"call": "setTextureAt", "args": [0, {"ref": "pair"}]},
          {"call": "setProgramConstantsFromVector", "args": ["vertex", 0, [2, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]]},)" +
                  useProgram("tex ft0, v0, fs0 <2d,linear> | ifl v0.x, fc0.x | neg ft0, ft0 | els | mov "
                             "ft0.y, fc0.x | eif | "
                             "mov oc, ft0",
                             "mov vt0, vc0 | mul op, va0, vc[vt0.x] | mov v0, va0", 2) +
                  fragmentConstants("0.5, 0, 0, 0") + kDrawQuad,
              R"("profile": "standard",)");
  const std::string story = storyOf(text, {.pixel = {27, 21}, .trace = true});
  expectStoryToTell(
      story, {"triangle 1 (vertices 2, 3, 0", "vertex 3", "va0 = (1, -1, 0, 1)", "2: mul op, va0, vc[vt0.x]",
              "vc2 = (1, 1, 1, 1)", "-> op = (1, -1, 0, 1)", "vertex 0", "fragment",
              "v0 = (0.71875, -0.34375, 0, 1)", "1: tex ft0", "texture 'pair' <clamp,linear,mipnone>",
              "texel 0,0 of level 0 = rgba(0, 0, 255, 255)", "texel 1,0 of level 0 = rgba(255, 0, 0, 255)",
              "-> ft0 = (0.9375, 0, 0.0625, 1)", "2: ifl", "-> false", "5: mov ft0.y",
              "-> oc = (0.9375, 0.5, 0.0625, 1)"});
  EXPECT_THAT(story, testing::Not(testing::HasSubstr("3: neg")));
}

TEST(PixelHistory, FollowsAPixelIntoLayersBitmapsAndTextures) {
  const std::string drawn = kQuadSetUp + useProgram("mov oc, v0") + kDrawQuad;
  const std::string staged =
      sceneOf(drawn, R"("stage": {"width": 64, "height": 64, "viewports": [{"x": 20, "y": 10}]},)");
  expectStoryToTell(storyOf(staged, {{47, 31}}),
                    {"v0 = (0.71875, -0.34375", "it is pixel 27,21 of Stage3D 0"});
  EXPECT_EQ(storyOf(staged, {{1, 1}}),
            "pixel 1,1 of frame 0 is rgba(255, 255, 255, 255); no Stage3D shows there\n");

  const std::string copied =
      sceneOf(drawn + R"({"call": "drawToBitmapData", "args": [8, 8, {"rect": [26, 20, 4, 4]}, 2, 0]},)");
  expectStoryToTell(storyOf(copied, {{3, 1}, 0}),
                    {"v0 = (0.71875, -0.34375", "it is pixel 27,21 of the back buffer"});

  const std::string rendered =
      sceneOf(drawn + R"({"call": "createTexture", "args": [2, 2, "bgra", true], "id": "t"},
      {"call": "setRenderToTexture", "args": [{"ref": "t"}]}, {"call": "clear", "args": [0, 0, 1, 0]},)" +
              kDrawQuad);
  expectStoryToTell(storyOf(rendered, {.pixel = {0, 0}, .texture = "t"}),
                    {"(clear): rgba(0, 0, 255, 0)", "v0 = (-0.5, 0.5, 0, 1)",
                     "texture 't' in frame 0 is rgba(0, 128, 0, 255)"});
  EXPECT_EQ(sceneErrorOf([&] {
              storyOf(rendered, {.pixel = {2, 0}, .texture = "t"});
            }),
            "s: texture 't' is 2x2, so it has no pixel 2,0");
}

// The frame's colour comes from the fast engine, and the history from the reference engine.
TEST(PixelHistory, LeadsFromTheClearToTheFramesColour) {
  int fragments = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed), "random");
    const oracle::PixelHistory history =
        oracle::historyOfPixel(script, {.pixel = {10 + seed % 11, 12 + seed % 7}, .trace = seed % 2 == 0});
    std::array<oracle::StoredColour, raster::kMaxSamples> samples{};
    int sampleCount = 1;
    for (const oracle::PixelEvent& event : history.events) {
      if (const auto* clear = std::get_if<oracle::ClearEvent>(&event.what); clear && clear->colour) {
        samples.fill(*clear->colour);
      }
      const auto* draw = std::get_if<oracle::DrawEvent>(&event.what);
      if (draw == nullptr) continue;
      sampleCount = draw->sampleCount;
      for (const oracle::FragmentEvent& fragment : draw->fragments) {
        for (const oracle::SampleOutcome& sample : fragment.samples) {
          EXPECT_EQ(sample.before, samples[sample.number]) << "seed " << seed;
          if (sample.written) samples[sample.number] = sample.after;
        }
        fragments += fragment.fate == oracle::Fate::written ? 1 : 0;
      }
    }
    for (int c = 0; c < 3; ++c) {
      float mean = 0;
      for (int i = 0; i < sampleCount; ++i) mean += samples[i][c] / sampleCount;
      EXPECT_NEAR(history.colour[c], mean, 0.5) << "seed " << seed;
    }
  }
  EXPECT_GT(fragments, 25);
}

}  // namespace
}  // namespace s3dref::test
