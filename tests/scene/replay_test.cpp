#include <gmock/gmock.h>

#include "base/base64.h"
#include "base/image/image_file.h"
#include "scene/play/frame_hash.h"
#include "scene/play/idle_engine.h"
#include "scene/play/inventory.h"
#include "scene/play/timing.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSmallBackBuffer = R"({"call": "configureBackBuffer", "args": [32, 32, 0]},)";

std::string playingError(const std::string& calls) {
  return sceneErrorOf([&] { Scene::parse(sceneOf(calls)).render(); });
}

std::string solidBitmap(int side, std::uint32_t argb) {
  const BitmapData bitmap(side, side, argb);
  return R"({"bitmap": {"base64": ")" +
         encodeBase64(
             {reinterpret_cast<const std::uint8_t*>(bitmap.pixels.data()), bitmap.pixels.size() * 4}) +
         R"("}, "width": )" + std::to_string(side) + R"(, "height": )" + std::to_string(side) + "}";
}

TEST(SceneReplay, YieldsAFrameForEachPresentAndDrawToBitmapData) {
  const Scene scene = Scene::parse(sceneOf(kSmallBackBuffer + R"(
      {"call": "drawToBitmapData", "throws": 3692},
      {"call": "clear", "args": [1, 0, 0, 0.2]},
      {"call": "drawToBitmapData"},
      {"call": "drawToBitmapData", "args": [3, 1, {"rect": [5, 5, 1, 1]}, 2, 0]},
      {"call": "present"},
      {"call": "clear", "args": [0, 0, 1]},)"));
  std::vector<BitmapData> frames;
  scene.renderFrames([&](int /*frame*/, BitmapData image) { frames.push_back(std::move(image)); });
  ASSERT_EQ(scene.frameCount(), 4);
  EXPECT_EQ(frames.at(0), BitmapData(32, 32, 0x33FF0000));
  EXPECT_THAT(frames.at(1).pixels, ElementsAre(0, 0, 0x33FF0000));
  EXPECT_EQ(frames.at(2), BitmapData(32, 32, 0xFFFF0000));
  EXPECT_EQ(scene.renderFrame(2), frames.at(2));
  EXPECT_EQ(scene.render(), BitmapData(32, 32, 0xFF0000FF));
  EXPECT_THAT(sceneErrorOf([&] { scene.renderFrame(4); }), HasSubstr("no frame 4"));
  EXPECT_THAT(sceneErrorOf([] { Scene::parse(R"({"stage3d": 1, "calls": []})").render(); }),
              HasSubstr("has no frame"));
}

TEST(SceneReplay, HoldsEachCallToItsThrows) {
  EXPECT_THAT(playingError(R"({"call": "setCulling", "args": ["Back"]},)"),
              testing::AllOf(HasSubstr("scene:1: call 0 (setCulling): ArgumentError #2008"),
                             HasSubstr("did you mean 'back'?")));
  EXPECT_EQ(playingError(R"({"call": "setCulling", "args": ["Back"], "throws": 2008},)"), "no error");
  EXPECT_THAT(playingError(R"({"call": "setCulling", "args": [null], "throws": 2008},)"),
              HasSubstr("should throw 2008, but threw TypeError #2007"));
  EXPECT_THAT(playingError(R"({"call": "setCulling", "args": ["back"], "throws": 2008},)"),
              HasSubstr("should throw 2008, but succeeded"));
  EXPECT_THAT(playingError(R"({"call": "clear", "throws": 3698},)"),
              HasSubstr("silent unless enableErrorChecking"));
  EXPECT_EQ(playingError(R"({"call": "createTexture", "args": [1, 1, "bgra", false], "id": "t"},
                            {"on": "t", "call": "uploadFromBitmapData", "args": [null, 1], "throws": 3674},
                            {"on": "t", "call": "uploadFromBitmapData", "args": [null], "throws": 2007},)"),
            "no error");
}

TEST(SceneReplay, FoldsTheWarningsOfDroppedDraws) {
  std::vector<std::string> warnings;
  Scene::parse(sceneOf(kQuadSetUp + kDrawQuad + kDrawQuad + kDrawQuad))
      .render({.onWarning = [&](const std::string& text) { warnings.push_back(text); }});
  EXPECT_THAT(warnings, ElementsAre(testing::AllOf(
                            HasSubstr("call 7 (drawTriangles): the draw was dropped: Error #3600"),
                            HasSubstr("and 2 more"))));
}

TEST(SceneReplay, TakesTheTestOrderFromTheCallerOrElseTheScene) {
  const std::string calls = kQuadSetUp + useProgram("mov oc, v0") +
                            R"({"call": "setStencilActions", "args": ["frontAndBack", "never"]},)" +
                            kDrawQuad;
  const auto firstDepth = [&](const std::string& settings, std::optional<TestOrder> order) {
    return scene::renderFrame(scene::parseScript(sceneOf(calls, settings), "s"),
                              {.order = order, .readDepthStencil = true})
               .depthStencil.samples.at(0) >>
           8;
  };
  EXPECT_EQ(firstDepth("", std::nullopt), 0);
  EXPECT_EQ(firstDepth(R"("order": "gpu",)", std::nullopt), 0xFFFFFF);
  EXPECT_EQ(firstDepth(R"("order": "gpu",)", TestOrder::documented), 0);
}

TEST(SceneReplay, CompositesTheLayersOfAStage) {
  const std::string stage = R"("stage": {"width": 64, "height": 40, "color": 66051,
      "videos": [{"frame": )" +
                            solidBitmap(1, 0xFF00FFFF) + R"(, "rect": [0, 0, 64, 36]}],
      "viewports": [{}, {"x": 16}], "displayList": )" +
                            solidBitmap(2, 0x80000000) + "},";
  const Scene scene = Scene::parse(sceneOf(kSmallBackBuffer + R"(
      {"viewport": 1, "call": "configureBackBuffer", "args": [32, 32, 0]},
      {"viewport": 1, "call": "clear", "args": [0, 1, 0]},
      {"viewport": 1, "call": "present"},
      {"call": "clear", "args": [1, 0, 0]},
      {"call": "present"},
      {"viewport": 1, "set": "visible", "args": [false]},
      {"set": "x", "args": [4]},
      {"set": "displayList", "args": [null]},
      {"call": "setVideoFrame", "args": [0, )" +
                                               solidBitmap(1, 0xFFFFFF00) + R"(]},
      {"call": "clear", "args": [1, 0, 0]},)",
                                           stage));
  const auto probes = [](const BitmapData& image) {
    return std::vector{image.at(0, 0), image.at(8, 8), image.at(20, 8), image.at(60, 8), image.at(8, 38)};
  };
  EXPECT_THAT(probes(scene.renderFrame(1)),
              ElementsAre(0xFF7F0000, 0xFFFF0000, 0xFF00FF00, 0xFF00FFFF, 0xFF010203));
  EXPECT_THAT(probes(scene.renderFrame(2)),
              ElementsAre(0xFFFFFF00, 0xFFFF0000, 0xFFFF0000, 0xFFFFFF00, 0xFF010203));
}

TEST(SceneReplay, SamplesTheFramesOfAVideoTexture) {
  const std::string calls = kQuadSetUp + useProgram("tex oc, v0, fs0 <2d, video>") +
                            R"({"call": "createVideoTexture", "id": "video"},
      {"on": "video", "call": "uploadFrame", "args": [)" +
                            solidBitmap(3, 0xFF123456) + R"(]},
      {"call": "setTextureAt", "args": [0, {"ref": "video"}]},)" +
                            kDrawQuad;
  EXPECT_THAT(Scene::parse(sceneOf(calls)).render().pixels, Each(0xFF123456));
}

TEST(SceneReplay, GoesOnWithANewContextAfterALoss) {
  const std::string calls =
      R"({"call": "dispose"}, {"call": "createProgram", "throws": 3694}, {"call": "requestContext3D"},)" +
      kSmallBackBuffer + R"({"call": "clear", "args": [0, 1, 0]},)";
  EXPECT_EQ(Scene::parse(sceneOf(calls)).render(), BitmapData(32, 32, 0xFF00FF00));
}

TEST(SceneReplay, StopsAtTheMemoryLimit) {
  EXPECT_THAT(playingError(R"({"call": "configureBackBuffer", "args": [16384, 16384, 16]},)"),
              HasSubstr("past the limit of 4096 MiB"));
  const auto errorIn2MiB = [](const std::string& calls) {
    return sceneErrorOf([&] { Scene::parse(sceneOf(calls), {}, {.maxMemory = 2 << 20}).render(); });
  };
  const std::string create = R"({"call": "createTexture", "args": [512, 512, "bgra", false])";
  const std::string first = create + R"(, "id": "t"},)";
  EXPECT_THAT(errorIn2MiB(first + create + "},"),
              HasSubstr("call 1 (createTexture): this would bring the scene's memory to 3 MiB"));
  EXPECT_EQ(errorIn2MiB(first + R"({"on": "t", "call": "dispose"},)" + create + "},"), "no error");
  EXPECT_THAT(errorIn2MiB(first + R"({"call": "setRenderToTexture", "args": [{"ref": "t"}, true]},)"),
              HasSubstr("past the limit"));
}

TEST(SceneReplay, CountsAllThatFewWordsCanMakeLarge) {
  const test::ScratchFolder folder;
  writePng(folder / "a.png", BitmapData(512, 512));
  const auto errorIn2MiB = [&](const std::string& calls, const std::string& settings = "") {
    return sceneErrorOf(
        [&] { Scene::parse(sceneOf(calls, settings), folder.path(), {.maxMemory = 2 << 20}).render(); });
  };
  const auto repeated = [](const std::string& text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  const std::string video = R"({"call": "createVideoTexture", "id": "v"},
                               {"on": "v", "call": "uploadFrame", "args": [{"image": "a.png"}]},)";
  EXPECT_THAT(errorIn2MiB(video), HasSubstr("(uploadFrame): this would bring"));
  EXPECT_THAT(errorIn2MiB(R"({"call": "drawToBitmapData", "args": [16384, 16384]},)"),
              HasSubstr("to 1025 MiB"));
  EXPECT_THAT(errorIn2MiB("", R"("stage": {"width": 16384, "height": 16384},)"),
              HasSubstr("the stage would bring"));
  EXPECT_THAT(errorIn2MiB(repeated(R"({"call":"clear"},)", 30000)), HasSubstr("past the limit"));
  EXPECT_THAT(errorIn2MiB(fragmentConstants(repeated("0,", 100'000) + "0")), HasSubstr("past the limit"));
}

// The expected values are XXH3's for the bytes and seeds that docs/cli.md prescribes.
TEST(FrameHash, FollowsItsDefinition) {
  BitmapData image(2, 1);
  image.pixels = {0xFF010203, 0x80405060};
  EXPECT_EQ(scene::colourHash(image), "e74279605aa46cfc");
  EXPECT_EQ(scene::colourHash(BitmapData(1, 2, 0xFF010203)), "97c0ba0388ee24f8");
  EXPECT_EQ(scene::depthHash(2, 1, image.pixels), "5784549e8abadec4");
  EXPECT_EQ(scene::stencilHash(2, 1, image.pixels), "456c8ddc66505648");
}

TEST(SceneTiming, LetsTheEngineFinishBetweenDrawsAndUploads) {
  struct Recorder : scene::IdleEngine {
    using IdleEngine::write;
    void write(const raster::BufferPtr& /*buffer*/, std::size_t /*offset*/,
               std::span<const std::uint8_t> /*bytes*/) override {
      log += 'w';
    }
    void draw(const raster::Target& /*target*/, raster::Draw /*call*/) override { log += 'd'; }
    void finish() override { log += '.'; }
    std::string log;
  };
  const std::string upload = R"({"on": "faces", "call": "uploadFromVector", "args": [[0], 0, 1]},)";
  const auto recorder = std::make_shared<Recorder>();
  const scene::Script script = scene::parseScript(
      sceneOf(kQuadSetUp + useProgram("mov oc, v0") + kDrawQuad + kDrawQuad + upload + kDrawQuad), "s");
  EXPECT_EQ(scene::timeScript(script, {.engine = recorder}, 2).frames.size(), 1);
  EXPECT_THAT(recorder->log, testing::MatchesRegex(R"(([w.]+\.dd\.+w\.+d\.+){3})"));
  EXPECT_THAT(scene::spreadOf({9, 1, 4, 2}), testing::FieldsAre(3, 1, 9));
}

TEST(SceneInventory, SuggestsTheSmallerFormatsThatEachTextureCouldHave) {
  const scene::Inventory inventory = scene::takeInventory(scene::parseScript(sceneOf(R"(
      {"call": "createTexture", "args": [8, 8, "bgra", false], "id": "opaque"},
      {"on": "opaque", "call": "uploadFromBitmapData", "args": [)" + solidBitmap(8, 0xFF123456) +
                                                                                     R"(]},
      {"on": "opaque", "call": "dispose"},
      {"call": "createTexture", "args": [8, 8, "bgra", false], "id": "translucent"},
      {"on": "translucent", "call": "uploadFromBitmapData", "args": [)" + solidBitmap(8, 0x80123456) +
                                                                                     R"(]},
      {"call": "createTexture", "args": [4, 4, "bgra", true], "id": "target"},
      {"call": "setRenderToTexture", "args": [{"ref": "target"}]},
      {"call": "createIndexBuffer", "args": [3]},)"),
                                                                             "s"));
  const auto saves = [](TextureFormat format, int bytes) {
    return testing::Optional(testing::FieldsAre(format, bytes));
  };
  ASSERT_EQ(inventory.items.size(), 4);
  EXPECT_THAT(inventory.items[0].sixteenBit, saves(TextureFormat::bgrPacked565, 128));
  EXPECT_THAT(inventory.items[0].compressed, saves(TextureFormat::compressed, 256 - 32));
  EXPECT_THAT(inventory.items[1].sixteenBit, saves(TextureFormat::bgraPacked4444, 128));
  EXPECT_THAT(inventory.items[1].compressed, saves(TextureFormat::compressedAlpha, 256 - 64));
  EXPECT_FALSE(inventory.items[2].compressed);
  EXPECT_EQ(inventory.totalBytes, 256 + 256 + 64 + 6);
  EXPECT_EQ(inventory.peakBytes, 256 + 64 + 6);
}

}  // namespace
}  // namespace s3dref::test
