#include "scene/cut/warnings.h"

#include <gmock/gmock.h>

#include <array>

#include "scene/format/script_writer.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"

namespace s3dref::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

const std::string kReadyToDraw = kQuadSetUp + useProgram("mov oc, v0");
const std::string kClearCall = R"({"call": "clear"},)";
const std::string kPresentCall = R"({"call": "present"},)";
const std::string kDrawIntoTexture = R"(
  {"call": "createTexture", "args": [32, 32, "bgra", true], "id": "map"},
  {"call": "setRenderToTexture", "args": [{"ref": "map"}]},)" +
                                     kClearCall + kDrawQuad + R"({"call": "setRenderToBackBuffer"},)";
const std::string kDrawTheTexture = R"(
  {"on": "shader", "call": "upload", "args": [{"type": "vertex", "agal": "mov op, va0 | mov v0, va0"},
                                              {"type": "fragment", "agal": "tex oc, v0, fs0 <2d>"}]},
  {"call": "setTextureAt", "args": [0, {"ref": "map"}]},)" +
                                    kDrawQuad;

scene::Script scriptOfCalls(std::string calls, const std::string& settings = "") {
  calls.pop_back();
  return scene::parseScript(R"({"stage3d": 1, )" + settings + R"("calls": [)" + calls + "]}", "s");
}

TEST(Warnings, NameTheCauseWhenNoDrawShows) {
  const std::string hiddenStage =
      R"("stage": {"width": 32, "height": 32, "viewports": [{"visible": false}]},)";
  const std::string resize = R"({"call": "configureBackBuffer", "args": [64, 64, 0]},)";
  const std::vector<std::array<std::string, 3>> cases = {
      {kQuadSetUp + kDrawQuad + kPresentCall, "", "was dropped: Error #3600"},
      {kReadyToDraw + kPresentCall + kClearCall + kDrawQuad, "", "after the last frame"},
      {kReadyToDraw + kDrawQuad + kClearCall + kPresentCall, "", "is cleared before"},
      {kReadyToDraw + kDrawIntoTexture + kPresentCall, "", "a texture that no frame shows"},
      {kReadyToDraw + kDrawQuad + resize + kClearCall + kPresentCall, "", "is replaced, hidden"},
      {kReadyToDraw + kDrawQuad + kPresentCall, hiddenStage, "is replaced, hidden"},
  };
  for (const auto& [calls, settings, cause] : cases) {
    const scene::Script script = scriptOfCalls(calls, settings);
    EXPECT_THAT(scene::warningsOf(script), ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(scene::whyNoDrawShows(script),
                Optional(AllOf(HasSubstr("the only draw"), HasSubstr(cause), HasSubstr("showsNoDraw"))));

    const scene::Script meant = scriptOfCalls(calls, settings + R"("showsNoDraw": true,)");
    EXPECT_THAT(scene::warningsOf(meant), IsEmpty());
    EXPECT_EQ(scene::whyNoDrawShows(meant), std::nullopt);
  }
}

TEST(Warnings, FollowDrawsThroughTexturesAndDepth) {
  const std::string clearColour = R"({"call": "clear", "args": [0, 0, 0, 1, 1, 0, 1]},)";
  const std::string cases[] = {kDrawIntoTexture + kPresentCall + kClearCall + kDrawTheTexture + kPresentCall,
                               kDrawQuad + clearColour + kDrawQuad + kPresentCall,
                               kDrawQuad + R"({"call": "drawToBitmapData"},)",
                               R"({"set": "enableErrorChecking", "args": [true]},
           {"call": "drawTriangles", "args": [{"ref": "faces"}, 0, 9], "throws": 3606},)" +
                                   kPresentCall,
                               kPresentCall};
  for (const std::string& calls : cases) {
    const scene::Script script = scriptOfCalls(kReadyToDraw + calls);
    EXPECT_THAT(scene::warningsOf(script), IsEmpty()) << calls;
    EXPECT_EQ(scene::whyNoDrawShows(script), std::nullopt) << calls;
  }
  const scene::Script readInVain =
      scriptOfCalls(kReadyToDraw + kDrawIntoTexture + kDrawTheTexture + kClearCall + kPresentCall);
  EXPECT_THAT(scene::whyNoDrawShows(readInVain), Optional(HasSubstr("any of the 2 draws")));
}

TEST(Warnings, AreFoldedStopAtTheFrameAndAreThoseOfARendering) {
  const scene::Script script =
      scriptOfCalls(kReadyToDraw + kDrawQuad + kPresentCall + kDrawQuad + kDrawQuad + kClearCall +
                        kPresentCall + kClearCall + kDrawQuad + kDrawQuad + kDrawQuad,
                    R"("showsNoDraw": true,)");  // which is untrue, and so hides nothing
  const std::vector<std::string> all = scene::warningsOf(script);
  EXPECT_THAT(all, ElementsAre(AllOf(HasSubstr("dropped"), HasSubstr("and 1 more")),
                               HasSubstr("after the last frame; and 2 more")));
  EXPECT_THAT(scene::surveyFrame(script, 0).warnings, IsEmpty());
  EXPECT_EQ(scene::surveyFrame(script, 1).warnings, all);

  std::vector<std::string> rendered;
  scene::renderFrames(
      script, {}, [](scene::Frame&&) {}, [&](const std::string& text) { rendered.push_back(text); });
  EXPECT_EQ(rendered, all);
}

TEST(Warnings, TheMarkIsWrittenForPeopleAndNotForBackends) {
  const scene::Script script = scriptOfCalls(kQuadSetUp + kPresentCall, R"("showsNoDraw": true,)");
  const auto keeps = [&](scene::SceneStyle style) {
    return scene::parseScript(scene::writeScript(script, style).json, "s").showsNoDraw;
  };
  EXPECT_TRUE(keeps(scene::SceneStyle::readable));
  EXPECT_FALSE(keeps(scene::SceneStyle::plain));
}

}  // namespace
}  // namespace s3dref::test
