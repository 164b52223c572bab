#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

// check, bounds, explain, and render's pictures of what a frame hides.
namespace s3dref::test {
namespace {

using testing::HasSubstr;

class Checking : public testing::Test {
 protected:
  // Frame 0 is black. In frame 1 a red quad at depth 0.25 fills the left half and sets its stencil to 3, and
  // then a green one is drawn to the texture "spare".
  Checking() {
    writeFile(scene_,
              sceneOf(kQuadSetUp + R"({"call": "present"}, {"call": "clear"},)" +
                      useProgram("mov oc, fc0", "add op, va0, vc0") + fragmentConstants("1, 0, 0, 1") + R"(
        {"call": "setProgramConstantsFromVector", "args": ["vertex", 0, [-1, 0, 0.25, 0]]},
        {"call": "setStencilReferenceValue", "args": [3]},
        {"call": "setStencilActions", "args": ["frontAndBack", "always", "set"]},)" +
                      kDrawQuad + R"(
        {"call": "createTexture", "args": [4, 4, "bgra", true], "id": "spare"},
        {"call": "setRenderToTexture", "args": [{"ref": "spare"}]}, {"call": "clear", "args": [0, 0, 0, 0]},)" +
                      fragmentConstants("0, 1, 0, 1") + kDrawQuad));
    for (int y = 0; y < 32; ++y) std::fill_n(&frame_.at(0, y), 16, 0xFFFF0000);
  }

  std::string at(const std::string& name) const { return folder_ / name; }

  std::string save(const std::string& name, const BitmapData& image) const {
    writePng(at(name), image);
    return at(name);
  }

  // All its output, after checking its exit status.
  static std::string run(int status, const std::vector<std::string>& words) {
    const Outcome outcome = runS3dref(words);
    EXPECT_EQ(outcome.status, status) << testing::PrintToString(words) << '\n' << outcome.out << outcome.err;
    return outcome.out + outcome.err;
  }

  static nlohmann::json jsonOf(int status, const std::vector<std::string>& words) {
    const Outcome outcome = runS3dref(words);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  BitmapData render(std::vector<std::string> options) const {
    options.insert(options.begin(), {"render", scene_, "-o", at("out.png")});
    run(0, options);
    return readPng(at("out.png"));
  }

  const ScratchFolder folder_;
  const std::string scene_ = at("scene.json");
  BitmapData frame_{32, 32, 0xFF000000};
};

TEST_F(Checking, CheckJudgesAFrameAndNamesTheDraw) {
  EXPECT_THAT(run(0, {"check", scene_, save("good.png", frame_), "--min-judged", "0.9"}),
              HasSubstr("passed: "));
  frame_.at(5, 7) = 0xFF800000;
  const std::string bad = save("bad.png", frame_);
  const auto verdict = jsonOf(1, {"check", scene_, bad, "--json", "-o", at("failures.png"), "--widths",
                                  at("widths.png"), "--report", at("report.html")});
  EXPECT_EQ(verdict["passed"], false);
  EXPECT_EQ(verdict["failed_pixels"], 1);
  EXPECT_EQ(verdict["judged_share"], 1);
  EXPECT_EQ(verdict["narrow_share"], 1);
  EXPECT_EQ(verdict["likely_draw"]["call"], 16);
  EXPECT_EQ(readPng(at("failures.png")).at(5, 7), 0xFFFF0000);
  EXPECT_EQ(readPng(at("widths.png")).width, 32);
  EXPECT_THAT(readTextFile(at("report.html")), HasSubstr("range widths"));
  EXPECT_THAT(run(1, {"check", scene_, bad}), HasSubstr("s3dref explain " + scene_ + " --pixel 5,7"));
  run(0, {"check", scene_, bad, "--ignore", "5,7,1,1"});

  const std::string black = save("black.png", BitmapData(32, 32, 0xFF000000));
  run(0, {"check", scene_, black, "--frame", "0"});
  EXPECT_THAT(run(1, {"check", scene_, black}), HasSubstr("the draw of call 16 (line "));
}

TEST_F(Checking, CheckFindsTheFrameInAScreenshot) {
  BitmapData screenshot(40, 50, 0xFF336699);
  for (int y = 0; y < 32; ++y) std::copy_n(&frame_.at(0, y), 32, &screenshot.at(3, y + 10));
  BitmapData mask(40, 50);
  screenshot.at(8, 20) = mask.at(8, 20) = 0xFFFFFFFF;
  const std::string file = save("screenshot.png", screenshot);
  EXPECT_THAT(run(1, {"check", scene_, file}), HasSubstr("the image is 40x50, but the frame is 32x32"));
  EXPECT_THAT(run(1, {"check", scene_, file, "--origin", "3,10"}), HasSubstr("pixel 5,10 is"));
  run(0, {"check", scene_, file, "--origin", "3,10", "--mask", save("mask.png", mask)});
  run(0, {"check", scene_, file, "--origin", "3,10", "--ignore", "5,10,1,1"});
  EXPECT_THAT(run(2, {"check", scene_, file, "--origin", "40,0"}), HasSubstr("lies outside the image"));
}

// A white triangle with slanted edges, whose corners lie at these pixels.
std::string slantedTriangle(int antiAlias, const std::vector<double>& corners) {
  std::vector<double> positions(6);
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = corners.at(i) / 64 - 1;
  return sceneOf(
      fmt::format(R"({{"call": "configureBackBuffer", "args": [128, 128, {}]}}, {{"call": "clear"}},
      {{"call": "createVertexBuffer", "args": [3, 2], "id": "corners"}},
      {{"on": "corners", "call": "uploadFromVector", "args": [[{}], 0, 3]}},
      {{"call": "createIndexBuffer", "args": [3], "id": "faces"}},
      {{"on": "faces", "call": "uploadFromVector", "args": [[0, 1, 2], 0, 3]}},
      {{"call": "setVertexBufferAt", "args": [0, {{"ref": "corners"}}, 0, "float2"]}},)",
                  antiAlias, fmt::join(positions, ", ")) +
      useProgram("mov oc, fc0", "mov op, va0") + fragmentConstants("1, 1, 1, 1") + kDrawQuad);
}

TEST_F(Checking, CheckFindsTheLegalGpuThatDrewThePicture) {
  const auto drawn = [&](int antiAlias, const std::vector<double>& corners) {
    writeFile(scene_, slantedTriangle(antiAlias, corners));
    return save("drawn.png", render({}));
  };
  const std::vector<double> corners = {5.03, 9.03, 120.03, 30.03, 40.03, 117.03};
  const auto check = [&](int status, int antiAlias, std::vector<std::string> words = {}) {
    writeFile(scene_, slantedTriangle(antiAlias, corners));
    words.insert(words.begin(), {"check", scene_, at("drawn.png")});
    return run(status, words);
  };
  drawn(4, corners);
  EXPECT_THAT(check(0, 4), testing::StartsWith("passed: "));
  EXPECT_THAT(check(0, 16), HasSubstr("passed, as a GPU with 4 samples"));

  const BitmapData withEight = readPng(drawn(8, corners));
  EXPECT_THAT(check(0, 4),
              testing::AllOf(HasSubstr("passed, as a GPU with 8 samples"), HasSubstr("--samples 8")));
  EXPECT_EQ(render({"--samples", "8"}).pixels, withEight.pixels);
  check(0, 4, {"--samples", "8"});
  check(1, 4, {"--samples", "4"});
  check(1, 0);  // nobody asked for multisampling

  drawn(0, corners);
  EXPECT_THAT(check(1, 4),
              testing::AllOf(testing::StartsWith("inconclusive"), HasSubstr("--samples 1 would pass")));
  check(0, 4, {"--samples", "1"});

  drawn(0, {5, 9, 120, 30, 40, 117});  // as a grid of sixteenths has them
  EXPECT_THAT(check(0, 0), HasSubstr("passed, as a GPU with 4 sub-pixel bits"));
  check(1, 0, {"--subpixel-bits", "8"});
  drawn(0, {5.3, 9.3, 120.3, 30.3, 40.3, 117.3});
  EXPECT_THAT(check(1, 0), testing::StartsWith("failed"));
}

TEST_F(Checking, ExplainHoldsAPictureAgainstTheRange) {
  frame_.at(5, 7) = 0xFF800000;
  const std::string bad = save("bad.png", frame_);
  EXPECT_THAT(run(0, {"explain", scene_, "--pixel", "5,7", "--picture", bad}),
              HasSubstr("the picture has rgba(128, 0, 0, 255), which is 127 levels outside"));
  EXPECT_EQ(jsonOf(0, {"explain", scene_, "--pixel", "6,7", "--picture", bad, "--json"})["range"]["excess"],
            0);
  EXPECT_THAT(run(2, {"explain", scene_, "--pixel", "5,7", "--picture", bad, "--origin", "30,0"}),
              HasSubstr("does not reach"));

  // Call 11 draws a sine of a large angle, and call 15 adds a sure colour to it.
  writeFile(scene_, sceneOf(kQuadSetUp + useProgram("mov ft0, fc0 | sin oc, ft0", "mov op, va0") +
                            fragmentConstants("1e9, 1e9, 1e9, 1") + kDrawQuad +
                            R"({"call": "setBlendFactors", "args": ["one", "one"]},
                               {"call": "setDepthTest", "args": [false, "always"]},)" +
                            fragmentConstants("0.1, 0.1, 0.1, 1") + kDrawQuad));
  const auto range = jsonOf(0, {"explain", scene_, "--pixel", "5,7", "--picture", bad, "--json"})["range"];
  EXPECT_EQ(range["widened_by"], 11);
  EXPECT_EQ(range["steps"].back()["call"], 15);
}

TEST_F(Checking, BoundsStandInForTheScene) {
  const auto manifest = jsonOf(0, {"bounds", scene_, "-o", at("last"), "--subpixel-bits", "4", "--json"});
  EXPECT_EQ(manifest["subpixel_bits"], 4);
  EXPECT_EQ(manifest["frames"][0]["frame"], 1);
  const BitmapData low = readPng(at("last/low.png"));
  const BitmapData high = readPng(at("last/high.png"));
  EXPECT_TRUE((low.at(3, 3) >> 16 & 255) > 250 && (high.at(30, 3) >> 16 & 255) < 5);

  run(0, {"bounds", scene_, "-o", at("all"), "--frame", "all"});
  std::filesystem::remove(scene_);
  const std::string good = save("good.png", frame_);
  run(0, {"check", at("last"), good});
  run(0, {"check", at("all"), good});
  run(1, {"check", at("all/bounds.json"), good, "--frame", "0"});
  EXPECT_THAT(run(2, {"check", at("last"), good, "--frame", "0"}),
              HasSubstr("frame 0 is not among those stored"));
  EXPECT_THAT(run(2, {"check", at("last"), good, "--subpixel-bits", "8"}),
              HasSubstr("with --subpixel-bits 4"));

  save("last/high.png", BitmapData(32, 32, 0xFF000000));
  EXPECT_THAT(run(2, {"check", at("last"), good}), HasSubstr("are below those of low.png"));
  writeFile(at("last/bounds.json"), std::string_view("\n{\"s3dref_bounds\": 2}"));
  EXPECT_THAT(run(2, {"check", at("last"), good}),
              HasSubstr("bounds.json:2: not a manifest of bounds: its format is 2"));
}

TEST_F(Checking, BoundsKnowTheirScene) {
  const std::string good = save("good.png", frame_);
  const auto manifest = jsonOf(0, {"bounds", scene_, "-o", at("stored"), "--json"});
  EXPECT_EQ(manifest["scene"], "../scene.json");
  std::string text = readTextFile(scene_);
  writeFile(scene_, "// respelt\r\n" + text);
  run(0, {"check", at("stored"), good});
  run(0, {"bounds", scene_, "-o", at("stored"), "--check"});

  writeFile(scene_, text.replace(text.find("1, 0, 0, 1"), 1, "0"));
  EXPECT_THAT(run(2, {"check", at("stored"), good}), HasSubstr("scene.json as it is now"));
  run(1, {"bounds", scene_, "-o", at("stored"), "--check"});
  const std::string released = "tests/install/releases/0.1/";
  EXPECT_THAT(run(1, {"bounds", released + "scenes/floor.json", "-o", released + "bounds", "--check"}),
              HasSubstr("do not say which scene"));
  // Users store this.
  EXPECT_THAT(run(0, {"bounds", released + "scenes/floor.json", "-o", at("floor"), "--json"}),
              HasSubstr("ea70c453b4e91001"));
}

// Three quarters of the frame are drawn, and the first of them is undefined.
TEST_F(Checking, TheNarrowShareIsOfTheDrawnPixelsThatAreNotIgnored) {
  writeFile(scene_,
            sceneOf(kQuadSetUp + useProgram("mov ft0, fc0 | sqt oc, ft0") + fragmentConstants("1, 1, 1, 1") +
                    R"({"call": "setScissorRectangle", "args": [{"rect": [0, 0, 24, 32]}]},)" + kDrawQuad +
                    fragmentConstants("-1, -1, -1, 1") +
                    R"({"call": "setDepthTest", "args": [false, "always"]},
                               {"call": "setScissorRectangle", "args": [{"rect": [0, 0, 8, 32]}]},)" +
                    kDrawQuad));
  const std::string good = save("good.png", render({}));
  EXPECT_THAT(run(0, {"bounds", scene_, "-o", at("stored")}), HasSubstr("75% judged, 66.66% narrow"));
  for (const std::string& source : {scene_, at("stored")}) {
    EXPECT_THAT(run(0, {"check", source, good}), HasSubstr("75% judged, 66.66% narrow"));
    EXPECT_EQ(jsonOf(0, {"check", source, good, "--json", "--ignore", "0,0,8,32"})["narrow_share"], 1);
    EXPECT_EQ(jsonOf(0, {"check", source, good, "--json", "--ignore", "8,0,8,32"})["narrow_share"], 0.5);
  }
  EXPECT_THAT(run(0, {"conform", scene_, "--backend", "s3dref", "--results", at("results.json")}),
              HasSubstr("75% of the pixels were judged, and 66.66% of the drawn ones narrowly"));
  EXPECT_EQ(jsonOf(0, {"merge", at("results.json"), "--json"})["narrow_share"], 2.0 / 3);
}

TEST_F(Checking, AnUnlikePictureIsInconclusiveAgainstTheSceneAndItsBounds) {
  writeFile(scene_, sceneOf(kQuadSetUp + kDrawQuad + useProgram("sqt oc, v0.x") + kDrawQuad));
  BitmapData frame = render({});
  const std::string good = save("good.png", frame);
  for (int y = 0; y < 32; ++y) std::fill_n(&frame.at(0, y), 16, 0xFFFF00FF);
  const std::string bad = save("bad.png", frame);
  run(0, {"bounds", scene_, "-o", at("stored")});
  for (const std::string& source : {scene_, at("stored")}) {
    EXPECT_THAT(run(0, {"check", source, good}),
                testing::AllOf(HasSubstr("50% is unjudged after the draw of call 11"),
                               HasSubstr("the draw was dropped")));
    EXPECT_THAT(run(1, {"check", source, bad, "--junit", at("junit.xml"), "-o", at("failures.png")}),
                HasSubstr("inconclusive: "));
    EXPECT_THAT(readTextFile(at("junit.xml")),
                testing::AllOf(HasSubstr("<failure"), HasSubstr("the draw was dropped")));
    EXPECT_EQ(readPng(at("failures.png")).at(3, 3), 0xFFFFA000);
    const auto verdict = jsonOf(1, {"check", source, bad, "--json"});
    EXPECT_TRUE(verdict["verdict"] == "inconclusive" && verdict["passed"] == false &&
                verdict["unlike_pixels"] == 512)
        << verdict;
  }
}

TEST_F(Checking, ExplainPrintsJson) {
  const auto history = jsonOf(0, {"explain", scene_, "--pixel", "12,2", "--trace", "--json"});
  EXPECT_EQ(history["rgba"].dump(), "[255,0,0,255]");
  ASSERT_EQ(history["events"].size(), 2);
  EXPECT_EQ(history["events"][0]["call"], 8);
  const auto& fragment = history["events"][1]["fragments"][0];
  EXPECT_EQ(fragment["fate"], "written");
  EXPECT_EQ(fragment["trace"][0]["result"].dump(), R"({"oc":[1,0,0,1]})");
  EXPECT_NEAR(fragment["samples"][0]["depth"]["after"], 0.25, 1e-7);
  EXPECT_EQ(fragment["samples"][0]["stencil"]["after"], 3);
}

TEST_F(Checking, RenderShowsWhatAFrameHides) {
  EXPECT_EQ(render({"--after-call", "15"}), BitmapData(32, 32, 0xFF000000));
  EXPECT_EQ(render({"--after-draw", "0"}), frame_);
  const BitmapData texture = render({"--after-draw", "1"});
  EXPECT_EQ(texture.pixels.size(), 16);
  EXPECT_TRUE(texture.at(1, 3) == 0xFF00FF00 && texture.at(2, 3) == 0);
  EXPECT_EQ(render({"--texture", "spare"}), texture);
  EXPECT_EQ(render({"--texture", "spare", "--level", "2"}), BitmapData(1, 1, 0x80008000));

  const BitmapData depth = render({"--buffer", "depth"});
  const BitmapData stencil = render({"--buffer", "stencil"});
  EXPECT_TRUE(depth.at(15, 0) == 0xFF000000 && depth.at(16, 0) == 0xFFFFFFFF);
  EXPECT_TRUE(stencil.at(15, 0) == 0xFFFFFFFF && stencil.at(16, 0) == 0xFF000000);
  EXPECT_THAT(run(0, {"render", scene_, "--buffer", "depth"}), HasSubstr("black is 0.25"));
  EXPECT_THAT(run(0, {"render", scene_, "--buffer", "stencil", "--json"}), HasSubstr("white is 3"));
}

TEST_F(Checking, BadRequestsAreRefused) {
  const std::string good = save("good.png", frame_);
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"check", scene_, at("absent.png")}, "absent.png"},
      {{"check", "examples", good}, "examples/scene.json: cannot read"},
      {{"check", scene_, good, "--frame", "2"}, "there is no frame 2"},
      {{"check", scene_, good, "--samples", "1,3"}, "'3' is not 1, 2, 4, 8 or 16"},
      {{"check", scene_, good, "--origin", "4"}, "'4' is not X,Y"},
      {{"check", scene_, good, "-o", good}, "good.png"},
      {{"bounds", scene_, "-o", at("none"), "--frame", "2"}, "there is no frame 2"},
      {{"explain", scene_, "--pixel", "32,0"}, "frame 1 is 32x32, so it has no pixel 32,0"},
      {{"explain", scene_, "--pixel", "0,0", "--texture", "spore"}, "did you mean 'spare'"},
      {{"render", scene_, "--after-draw", "2"}, "frame 1 has no draw 2"},
      {{"render", scene_, "--after-call", "99"}, "there is no call 99"},
      {{"render", scene_, "--after-call", "9", "--frame", "0"}, "names one moment"},
      {{"render", scene_, "--texture", "spare", "--frame", "0"}, "'spare' does not exist before call 7"},
      {{"render", scene_, "--texture", "spare", "--level", "3"}, "has no level 3"},
      {{"render", scene_, "--texture", "spare", "--face", "1"}, "is not a cube"},
      {{"render", scene_, "--texture", "spare", "--buffer", "depth"}, "has no depth and stencil"},
  };
  for (const auto& [words, cause] : cases) EXPECT_THAT(run(2, words), HasSubstr(cause));
  EXPECT_EQ(readPng(good), frame_);
  EXPECT_FALSE(exists(folder_ / "none"));
}

}  // namespace
}  // namespace s3dref::test
