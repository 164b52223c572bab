#include "oracle/suspects/suspects.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/base64.h"
#include "conform/random/random_scene.h"
#include "oracle/check/range_judge.h"
#include "oracle/suspects/rehearsal.h"
#include "oracle/verdict/frame_ranges.h"
#include "tests/scene/scene_text.h"

// Each mistake is written into the scene's own text, so the suspects' way of acting it out is not assumed.
namespace s3dref::test {
namespace {

using testing::HasSubstr;

struct Showcase {
  std::string wrap = "repeat";
  std::string filter = "linear";
  std::string mipFilter = "mipnearest";
  std::string sourceFactor = "one";
  std::string order = "gpu";
  std::string placement = "1, 1, 1, 1,  0, 0, 0, 0";  // a scale and an offset for every position
  bool texelsAsRgba = false;
  bool drawsBadge = true;

  std::string upload(int level) const {
    const int side = 4 >> level;
    std::vector<std::uint8_t> bytes;
    for (int i = 0; i < side * side; ++i) {
      const auto blue = static_cast<std::uint8_t>(level > 0 ? 150 : i % 4 * 30);
      const auto red = static_cast<std::uint8_t>(level > 0 ? 0 : 150 - i / 4 * 20);
      bytes.insert(bytes.end(), {texelsAsRgba ? red : blue, 40, texelsAsRgba ? blue : red, 160});
    }
    return fmt::format(
        R"({{"on": "tile", "call": "uploadFromByteArray", "args": [{{"base64": "{}"}}, 0, {}]}},)",
        encodeBase64(bytes), level);
  }

  static std::string quad(float x, float y, float z, float repeats) {
    return fmt::format(R"({{"call": "setProgramConstantsFromVector", "args": ["vertex", 0,
                           [0.3, 0.3, 0, 1,  {}, {}, {}, 0,  {}, 0, 0, 0]]}},)",
                       x, y, z, repeats) +
           kDrawQuad + "\n";
  }

  std::string text() const {
    const std::string state = fmt::format(R"(
        {{"call": "setTextureAt", "args": [0, {{"ref": "tile"}}]}},
        {{"call": "setSamplerStateAt", "args": [0, "{}", "{}", "{}"]}},
        {{"call": "setBlendFactors", "args": ["{}", "oneMinusSourceAlpha"]}},
        {{"call": "setProgramConstantsFromVector", "args": ["vertex", 3, [{}]]}},)",
                                          wrap, filter, mipFilter, sourceFactor, placement);
    const auto stencil = [](const char* compare) {
      return fmt::format(R"({{"call": "setStencilActions", "args": ["frontAndBack", "{}"]}},)", compare);
    };
    return sceneOf(
        kQuadSetUp + R"({"call": "createTexture", "args": [4, 4, "bgra", false], "id": "tile"},)" +
            upload(0) + upload(1) + upload(2) +
            useProgram("tex oc, v0, fs0 <2d>",
                       "mul vt0, va0, vc0 | add vt0, vt0, vc1 | mul vt0, vt0, vc3 | add op, vt0, vc4 | "
                       "mul v0, va0, vc2.x") +
            state + quad(-0.6F, 0.6F, 0.5F, 0.6F) +  // magnified
            quad(0.1F, 0.6F, 0.5F, 9) +              // minified
            quad(0.6F, -0.1F, -0.5F, 0.6F) +         // before the near plane
            (drawsBadge ? quad(0.1F, -0.6F, 0.5F, 0.6F) : "") + stencil("never") +
            quad(-0.6F, -0.4F, 0.2F, 0.6F) +  // in the documented order, this hides the next
            stencil("always") + quad(-0.6F, -0.4F, 0.5F, 0.6F),
        fmt::format(R"("order": "{}",)", order));
  }

  BitmapData render() const { return Scene::parse(text()).render(); }
};

class Suspects : public testing::Test {
 protected:
  oracle::RangeFindings judge(const BitmapData& image) const {
    return oracle::RangeJudge{&script_}.findingsOf(judgeByRanges(bounds_, image), bounds_, image);
  }

  std::string chargeFor(const BitmapData& image) const {
    const auto suspicion = judge(image).suspicion;
    return suspicion ? suspicion->suspect.name + ": " + suspicion->message : "nobody";
  }

  const scene::Script script_ = scene::parseScript(Showcase().text(), "showcase.json");
  const oracle::FrameBounds bounds_ = oracle::boundsOfFrame(script_, {});
};

TEST_F(Suspects, AreNamedForMistakesInTheCommands) {
  const std::pair<Showcase, std::string> cases[] = {
      {{.wrap = "clamp"}, "wrong-wrap: this explains all of it: the wrap mode is always clamp"},
      {{.filter = "nearest"}, "wrong-filter: this explains all of it: the texture filter is always nearest"},
      {{.mipFilter = "mipnone"}, "mipmaps-ignored: this explains all"},
      {{.sourceFactor = "sourceAlpha"}, "premultiplied-twice: this explains all"},
      {{.order = "documented"}, "other-test-order: this explains all"},
      {{.placement = "1, 1, 0.5, 1,  0, 0, 0.5, 0"}, "opengl-depth-range: this explains all"},
      {{.placement = "1, 1, 1, 1,  0.03125, 0.03125, 0, 0"},
       "all of it: geometry is shifted half a pixel up and right"},
      {{.placement = "1, -1, 1, 1,  0, 0, 0, 0"}, "flipped: this explains all"},
      {{.texelsAsRgba = true}, "red-blue-swapped: this explains all"},
      {{.drawsBadge = false}, "missing-draw: this explains all of it: the draw of call 25 "},
  };
  for (const auto& [mistake, charge] : cases) EXPECT_THAT(chargeFor(mistake.render()), HasSubstr(charge));
}

TEST_F(Suspects, ExplainMostOrNothingOfOtherFailures) {
  BitmapData image = Showcase().render();
  EXPECT_TRUE(judge(image).verdict.passed());
  image.at(6, 6) ^= 0x808080;
  EXPECT_EQ(chargeFor(image), "nobody");
  EXPECT_THAT(judge(image).messages, testing::Contains(testing::EndsWith("call 19 (drawTriangles)")));

  image = Showcase{.mipFilter = "mipnone"}.render();
  image.at(31, 31) ^= 0x808080;
  EXPECT_THAT(chargeFor(image), HasSubstr("mipmaps-ignored: this explains most of it, leaving 1 of"));
}

// An indirect read reaches every constant that Stage3D has, and so leaves none for the suspect.
TEST(FindSuspect, MovesAProgramWithIndirectReads) {
  const auto movedBy = [](const char* step) {
    return sceneOf(kQuadSetUp +
                       useProgram("mov oc, v0", "mov vt0, vc0 | add op, va0, vc[vt0.x] | mov v0, va0", 2) +
                       fmt::format(R"({{"call": "setProgramConstantsFromVector", "args": ["vertex", 0,
                             [1, 0, 0, 0,  {}, 0, 0, 0]]}},)",
                                   step) +
                       kDrawQuad,
                   R"("profile": "standard",)");
  };
  const scene::Script script = scene::parseScript(movedBy("0"), "scene");
  const auto suspicion = oracle::findSuspect(script, {}, oracle::boundsOfFrame(script, {}),
                                             Scene::parse(movedBy("-0.03125")).render());
  EXPECT_EQ(suspicion ? suspicion->message : "nobody",
            "this explains all of it: geometry is shifted half a pixel left");
}

// One that can keep nothing plays the scene anew for each suspect.
TEST(Rehearsal, CarriesNothingOverFromOneSuspectToTheNext) {
  for (int seed = 1; seed <= 16; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed, {}), "scene");
    const oracle::BoundsOptions options = oracle::forOneFrame(script, {.threads = 1});
    oracle::Rehearsal kept(script, options);
    oracle::Rehearsal anew(script, options, 0);
    for (const oracle::Suspect& suspect : suspectsOfTheCommands(kept.survey())) {
      EXPECT_TRUE(kept.frameWith(suspect.tampering) == anew.frameWith(suspect.tampering))
          << "seed " << seed << ": " << suspect.charge;
    }
  }
}

TEST(RemarkOnOrder, IsMadeOnlyWhereTheOrderShows) {
  const auto remarkFor = [](const std::string& text) {
    return oracle::remarkOnOrder(scene::parseScript(text, "scene"), {}).value_or("none");
  };
  EXPECT_THAT(remarkFor(Showcase{.order = "documented"}.text()), HasSubstr("documented order"));
  EXPECT_EQ(remarkFor(Showcase().text()), "none");
  EXPECT_EQ(remarkFor(sceneOf(kQuadSetUp + R"({"call": "setStencilActions", "args": ["front", "never"]},)")),
            "none");
}

}  // namespace
}  // namespace s3dref::test
