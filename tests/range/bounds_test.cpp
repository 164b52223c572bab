#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "conform/random/random_scene.h"
#include "oracle/verdict/doubts.h"
#include "oracle/verdict/verdict.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"

namespace s3dref::oracle {
namespace {

using test::fragmentConstants;
using test::kDrawQuad;
using test::kQuadSetUp;
using test::useProgram;
using Levels = std::pair<int, int>;

const std::string kFlat = useProgram("mov oc, fc0", "mov op, va0");
const std::string kAdditive = R"({"call": "setBlendFactors", "args": ["one", "one"]},
                                 {"call": "setDepthTest", "args": [false, "always"]},)";

std::string call(std::string_view name, std::string_view arguments) {
  return fmt::format(R"({{"call": "{}", "args": [{}]}},)", name, arguments);
}

// The quad's corners, in pixels.
std::string quadOver(double left, double top, double right, double bottom) {
  return fmt::format(
      R"({{"on": "quad", "call": "uploadFromVector", "args": [[{0},{3}, {0},{1}, {2},{1}, {2},{3}], 0, 4]}},)",
      left / 16 - 1, 1 - top / 16, right / 16 - 1, 1 - bottom / 16);
}

FrameBounds boundsOf(const std::string& calls, const GpuModel& gpu = {}) {
  FrameBounds last;
  computeBounds(scene::parseScript(test::sceneOf(kQuadSetUp + calls, R"("profile": "standard",)"), "scene"),
                {.gpu = gpu}, [&](FrameBounds&& bounds) { last = std::move(bounds); });
  return last;
}

Levels redAt(const FrameBounds& bounds, int x, int y) {
  return {bounds.low.at(x, y) >> 16 & 255, bounds.high.at(x, y) >> 16 & 255};
}

TEST(Bounds, HoldOurOwnFrameOfAnyScene) {
  std::vector<std::uint64_t> seeds = {504,
                                      652};  // an untouched 565 target; a sliver from far beyond the screen
  for (std::uint64_t seed = 0; seed < 60; ++seed) seeds.push_back(seed);
  for (const std::uint64_t seed : seeds) {
    const scene::Script script =
        scene::parseScript(conform::randomScene(seed, {.hazards = seed % 4 == 0}), "random");
    std::vector<BitmapData> frames;
    scene::renderFrames(script, {.order = TestOrder::gpu},
                        [&](scene::Frame&& frame) { frames.push_back(std::move(frame.image)); });
    computeBounds(script, {.gpu = {static_cast<Precision>(seed % 3)}}, [&](FrameBounds&& bounds) {
      const RangeVerdict verdict = judgeByRanges(bounds, frames[bounds.index]);
      EXPECT_TRUE(verdict.passed()) << "seed " << seed << ": " << verdict.message;
      EXPECT_TRUE(bounds.references.front() == frames[bounds.index]) << "seed " << seed;
    });
  }
}

// From w = 1000 to w = -1000, so the pixels would magnify any shift of the far corners.
TEST(Bounds, HoldOurOwnFrameOfAFloorThatReachesBehindTheEye) {
  const FrameBounds bounds =
      boundsOf(useProgram("frc oc, v0.x", "m44 op, va0, vc0 | dp4 v0, va0, vc4") +
               call("setProgramConstantsFromVector",
                    R"("vertex", 0, [601.3,-600,0,0, 0,0,0,-1, 0,500,0,-0.1, 0,1000,0,0, 601.3,-600,0,0])") +
               kDrawQuad);
  const RangeVerdict verdict = judgeByRanges(bounds, bounds.references.front());
  EXPECT_TRUE(verdict.passed()) << verdict.message;
  EXPECT_GT(verdict.judgedShare, 0.6);
}

TEST(Bounds, FailAnImageThatHoldsNoneOfTheFrame) {
  const FrameBounds bounds = boundsOf(kFlat + kDrawQuad);
  EXPECT_TRUE(judgeByRanges(bounds, bounds.low, {.allowOtherSize = true}).passed());
  EXPECT_FALSE(judgeByRanges(bounds, bounds.low, {.originX = 32, .allowOtherSize = true}).passed());
}

TEST(Bounds, DoNotDependOnTheThreadCount) {
  const scene::Script script = scene::parseScript(conform::randomScene(3, {.hazards = false}), "random");
  std::array<std::vector<BitmapData>, 2> ends;
  for (int run = 0; run < 2; ++run) {
    computeBounds(script, {.threads = 1 + 4 * run}, [&](FrameBounds&& bounds) {
      ends[run].insert(ends[run].end(), {bounds.low, bounds.high});
    });
  }
  EXPECT_FALSE(ends[0].empty());
  EXPECT_EQ(ends[0], ends[1]);
}

TEST(Bounds, AllowTheRoundingOfEachPrecision) {
  const auto red = [](double level, Precision precision) {
    return redAt(
        boundsOf(kFlat + fragmentConstants(fmt::format("{}, 0, 0, 1", level / 255)) + kDrawQuad, {precision}),
        3, 9);
  };
  EXPECT_EQ(red(100, Precision::desktop), Levels(100, 100));
  EXPECT_EQ(red(100.2, Precision::desktop), Levels(100, 101));
  EXPECT_EQ(red(100.2, Precision::strict), Levels(100, 100));
  EXPECT_EQ(red(100.45, Precision::strict), Levels(100, 101));
}

// The diagonal passes through pixel centres, and no GPU need agree with us on which side they are.
TEST(Bounds, LeaveNoRoomForACrackOrADoubledSeam) {
  const std::string setUp =
      kFlat + kAdditive + fragmentConstants("0.4, 0, 0, 1") + quadOver(2.3, 2.3, 29.7, 29.7);
  EXPECT_EQ(redAt(boundsOf(setUp + kDrawQuad), 10, 21), Levels(102, 102));
  const std::string firstHalf = call("drawTriangles", R"({"ref": "faces"}, 0, 1)");
  EXPECT_EQ(redAt(boundsOf(setUp + firstHalf), 10, 21), Levels(0, 102));
  EXPECT_EQ(redAt(boundsOf(setUp + firstHalf + call("drawTriangles", R"({"ref": "faces"}, 3, 1)")), 10, 21),
            Levels(102, 102));
}

TEST(Bounds, DoubtAnEdgeOnlyAsFarAsSnappingMovesIt) {
  const auto red = [](double left, const GpuModel& gpu) {
    return redAt(
        boundsOf(kFlat + fragmentConstants("1, 0, 0, 1") + quadOver(left, 2, 30, 30) + kDrawQuad, gpu), 4, 9);
  };
  EXPECT_EQ(red(4.52, {}), Levels(0, 0));
  EXPECT_EQ(red(4.48, {}), Levels(255, 255));
  EXPECT_EQ(red(4.52, {.subPixelBits = 4}), Levels(0, 255));
  EXPECT_EQ(red(4.5, {}), Levels(0, 255));
  EXPECT_EQ(red(4.5, {Precision::strict}), Levels(255, 255));
}

// In the left half and top three quarters of a pixel, the pattern has two samples and its mirror image one.
TEST(Bounds, AllowTheMirroredSamplePatternAndTheDriversOwnCount) {
  const std::string calls = call("configureBackBuffer", "32, 32, 4") + call("clear", "") + kFlat +
                            fragmentConstants("1, 0, 0, 1") + quadOver(2, 2, 8.45, 8.75) + kDrawQuad;
  EXPECT_EQ(redAt(boundsOf(calls), 8, 8), Levels(63, 128));
  EXPECT_EQ(redAt(boundsOf(calls), 8, 4), Levels(127, 128));
  EXPECT_EQ(redAt(boundsOf(calls, {.sampleCounts = {1}}), 8, 4), Levels(0, 0));
}

TEST(Bounds, DecideADepthTieOnlyForTheSameGeometry) {
  const auto secondPass = [](std::string_view shift) {
    const auto pass = [](std::string_view depth, const std::string& colour) {
      return call("setProgramConstantsFromVector",
                  fmt::format(R"("vertex", 0, [1,0,0,0, 0,1,0,0, 0.1,0.2,0,{}, 0,0,0,1])", depth)) +
             fragmentConstants(colour) + kDrawQuad;
    };
    return redAt(boundsOf(useProgram("mov oc, fc0", "m44 op, va0, vc0") + pass("0.5", "0.2, 0, 0, 1") +
                          call("setDepthTest", R"(true, "lessEqual")") + pass(shift, "0.6, 0, 0, 1")),
                 5, 9);
  };
  EXPECT_EQ(secondPass("0.5"), Levels(153, 153));
  EXPECT_EQ(secondPass("0.5000001"), Levels(51, 153));
  EXPECT_EQ(secondPass("0.501"), Levels(51, 51));
}

TEST(Bounds, FollowBothSidesOfADoubtfulKilOrBranch) {
  const std::string constants = fragmentConstants("0.4, 0, 0.8, 1");
  const auto red = [&](const std::string& fragment) {
    return redAt(boundsOf(useProgram(fragment, "mov op, va0", 2) + constants + kDrawQuad), 5, 9);
  };
  EXPECT_EQ(red("mov ft0, fc0.y | sin ft0, ft0 | kil ft0.x | mov oc, fc0"), Levels(0, 102));
  EXPECT_EQ(red("mov ft0, fc0.y | cos ft0, ft0 | kil ft0.x | mov oc, fc0"), Levels(102, 102));
  EXPECT_EQ(red("mov ft0, fc0.y | sin ft0, ft0 | mov ft1, fc0 | ifg ft0.x, fc0.y | mov ft1, fc0.z | eif | "
                "mov oc, ft1"),
            Levels(102, 204));
}

TEST(Bounds, CarryDoubtThroughARenderedTexture) {
  const FrameBounds bounds = boundsOf(
      R"({"call": "createTexture", "args": [32, 32, "bgra", true], "id": "dim"},)" +
      call("setRenderToTexture", R"({"ref": "dim"})") + call("clear", "") + useProgram("mov oc, fc0") +
      fragmentConstants("0.01, 0.5, 40, 1") + kDrawQuad + call("setRenderToBackBuffer", "") +
      R"({"on": "shader", "call": "upload", "args": [{"type": "vertex", "agal": "mov op, va0 | mov v0, va0"},
          {"type": "fragment", "agal": "tex ft0, v0, fs0 <2d, nearest> | mul oc, ft0, fc0.z"}]},)" +
      call("setTextureAt", R"(0, {"ref": "dim"})") + kDrawQuad);
  EXPECT_EQ(redAt(bounds, 20, 9), Levels(80, 120));
}

TEST(Bounds, LetANearestFilterCutItsCoordinatesToSixteenBits) {
  // The texels are black, red and red; 65536 / 3 is no whole number.
  const auto redFrom = [](const char* coordinate, Precision precision) {
    const std::string calls =
        R"({"call": "createRectangleTexture", "args": [3, 1, "bgra", false], "id": "three"},
           {"on": "three", "call": "uploadFromByteArray", "args": [{"base64": "AAAA/wAA//8AAP//"}, 0]},)" +
        useProgram("mov ft0, fc0 | tex oc, ft0, fs0 <2d, nearest>") + fragmentConstants(coordinate) +
        call("setTextureAt", R"(0, {"ref": "three"})") + kDrawQuad;
    return redAt(boundsOf(calls, {precision}), 20, 9);
  };
  EXPECT_EQ(redFrom("0.333336, 0, 0, 0", Precision::desktop), Levels(0, 255));
  EXPECT_EQ(redFrom("0.333336, 0, 0, 0", Precision::strict), Levels(255, 255));
  EXPECT_EQ(redFrom("0.333346, 0, 0, 0", Precision::desktop), Levels(255, 255));
}

TEST(Bounds, LetACubesStepGoAroundItsEdges) {
  // Neighbours look along (-8, 0, 1) and (8, 0, 1): a quarter of a texel by either face, and two between
  // their points. Only the second level is red.
  std::string calls = R"({"call": "createCubeTexture", "args": [2, "bgra", false], "id": "cube"},)";
  for (int face = 0; face < 6; ++face) {
    for (const auto& [level, bytes] : {std::pair(0, "AAAAAAAAAAAAAAAAAAAAAA=="), std::pair(1, "AAD//w==")}) {
      calls += fmt::format(
          R"({{"on": "cube", "call": "uploadFromByteArray", "args": [{{"base64": "{}"}}, 0, {}, {}]}},)",
          bytes, face, level);
    }
  }
  calls += useProgram(
               "mul ft0, v0.x, fc0.x | frc ft0, ft0 | mul ft0, ft0, fc1 | add ft0, ft0, fc2 | "
               "tex oc, ft0, fs0 <cube, nearest, mipnearest>") +
           fragmentConstants("8, 0, 0, 0, 32, 0, 0, 0, -16, 0, 1, 0") +
           call("setTextureAt", R"(0, {"ref": "cube"})") + kDrawQuad;
  EXPECT_EQ(redAt(boundsOf(calls), 20, 9), Levels(0, 255));
  EXPECT_EQ(redAt(boundsOf(calls, {Precision::strict}), 20, 9), Levels(0, 0));
}

TEST(Bounds, LeaveAnUndefinedColourOrPositionUnjudged) {
  const auto share = [](const std::string& calls) {
    const FrameBounds bounds = boundsOf(calls);
    return judgeByRanges(bounds, bounds.low).judgedShare;
  };
  EXPECT_EQ(share(useProgram("sqt ft0, v0.x | mov oc, ft0") + kDrawQuad), 0.5);
  EXPECT_EQ(share(useProgram("mov oc, fc0", "mov vt0, vc0 | sin vt0, vt0 | sqt vt0, vt0 | add op, vt0, va0") +
                  call("setScissorRectangle", R"({"rect": [0, 0, 8, 32]})") + kDrawQuad),
            0.75);
}

// vc0 is (0, 1, -1, NaN), vc1 infinite, and vc2 zero.
TEST(Bounds, DropATriangleOnlyIfItsPositionIsNanOnEveryGpu) {
  const auto red = [](const std::string& code) {
    const std::string infinity = R"({"number": "Infinity"})";
    return redAt(
        boundsOf(useProgram("mov oc, fc0", "mov vt0, vc0 | " + code + " | add op, va0, vt0.x", 2) +
                 fragmentConstants("1, 0, 0, 1") +
                 call("setProgramConstantsFromVector",
                      fmt::format(R"("vertex", 0, [0, 1, -1, {{"number": "NaN"}}, {0}, {0}, {0}, {0}])",
                                  infinity)) +
                 kDrawQuad),
        20, 9);
  };
  for (const char* nan :
       {"mov vt0, vt0.w", "sqt vt0, vt0.z", "log vt0, vt0.z", "rsq vt0, vt0.z", "div vt0, vt0.x, vt0.x",
        "nrm vt0.xyz, vt0.x", "rcp vt0, vt0.x | mul vt0, vt0, vc2", "dp4 vt0, vt0.y, vc0",
        "m44 vt0, vt0.x, vc1", "sin vt1, vt0.y | add vt0, vt1, vc1 | frc vt0, vt0", "mov vt0, vc[vt0.x].w",
        "crs vt0.xyz, vt0.yywy, vc0.y", "ife vt0.x, vc2.x | mov vt0, vc0.w | eif"}) {
    EXPECT_EQ(red(nan), Levels(0, 0)) << nan;
  }
  for (const char* doubtful :
       {"rcp vt0, vt0.x", "sin vt0, vt0.x | sqt vt0, vt0", "min vt0, vt0.w, vt0.x", "pow vt0, vt0.w, vt0.x",
        "sin vt1, vt0.x | ifg vt1.x, vc2.x | mov vt0, vc0.w | eif"}) {
    EXPECT_EQ(red(doubtful), Levels(0, 255)) << doubtful;
  }
  EXPECT_EQ(red("sqt vt1, vt0.z"), Levels(255, 255));
}

// Kept apart, the samples of this target would take 112 MiB, as they must where two slopes nearly tie. The
// second clear makes the engine keep them.
TEST(Bounds, TakeMemoryOnlyForSamplesThatDiffer) {
  const auto slope = [](const std::string& fragment) {
    return useProgram(fragment,
                      "mov vt0, va0 | mul vt0.z, va0.x, vc0.x | add vt0.z, vt0.z, vc0.y | mov op, vt0") +
           call("setProgramConstantsFromVector", R"("vertex", 0, [0.3, 0.4, 0, 0])") + kDrawQuad;
  };
  const auto errorOf = [](const std::string& draws) {
    const scene::Script script =
        scene::parseScript(test::sceneOf(kQuadSetUp + call("configureBackBuffer", "256, 256, 16") +
                                         call("clear", "") + draws + call("clear", "0, 0, 0, 1, 1, 0, 4")),
                           "scene", {}, {.maxMemory = 16 << 20});
    try {
      computeBounds(script, {}, [](FrameBounds&&) {});
    } catch (const SceneError& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_EQ(errorOf(slope("mov oc, fc0")), "");
  EXPECT_THAT(
      errorOf(slope("mov oc, fc0") + R"({"on": "shader", "call": "dispose"},)" + slope("mov oc, fc1")),
      testing::HasSubstr("(clear): the target's ranges"));
}

TEST(Bounds, AreTheSameOnEveryInstructionSetAndThreadCount) {
  for (std::uint64_t seed = 0; seed < 9; ++seed) {
    const scene::Script script =
        scene::parseScript(conform::randomScene(seed, {.hazards = seed % 2 == 0}), "random");
    const auto framesWith = [&](InstructionSet instructionSet, int threads) {
      std::vector<std::tuple<BitmapData, BitmapData, std::vector<DoubtedDraw>>> frames;
      computeBounds(
          script,
          {.gpu = {static_cast<Precision>(seed % 3)},
           .threads = threads,
           .tracesErrors = seed == 1,
           .instructionSet = instructionSet},
          [&](FrameBounds&& bounds) { frames.emplace_back(bounds.low, bounds.high, bounds.doubts); });
      return frames;
    };
    const auto expected = framesWith(availableInstructionSets().front(), 1);
    for (const InstructionSet instructionSet : availableInstructionSets())
      EXPECT_TRUE(framesWith(instructionSet, 3) == expected)
          << "seed " << seed << ", set " << static_cast<int>(instructionSet);
  }
}

TEST(Bounds, TraceAWidthToItsAllowanceAndInstruction) {
  const auto causeIn = [](const std::string& code) {
    const scene::Script script =
        scene::parseScript(test::sceneOf(kQuadSetUp + useProgram(code, "mov op, va0 | mov v0, va0") +
                                         fragmentConstants("0.3, 4000000, 100, 0.5") + kDrawQuad),
                           "scene");
    return fmt::format("{}", fmt::join(describeWidths(script, {}), "\n"));
  };
  EXPECT_THAT(causeIn("mov ft0, fc0.x | add ft0, ft0, fc0.y | sub oc, ft0, fc0.y"),
              testing::EndsWith("a result may be rounded either way, at token 2 (add ft0, ft0, fc0.y)"));
  EXPECT_THAT(causeIn("mov ft0, fc0.x | mul ft0, ft0, fc0.x | sin ft1, ft0 | sub ft0, ft1, ft0 | mul ft0, "
                      "ft0, fc0.z | add oc, ft0, fc0.w"),
              testing::AllOf(testing::HasSubstr("% is wider than 8 levels"),
                             testing::EndsWith("at token 3 (sin ft1, ft0)")));
  EXPECT_EQ(causeIn("mov oc, v0"), "");
}

TEST(RangeVerdict, NamesThePlaceAndTheDrawOfAFailure) {
  const FrameBounds bounds =
      boundsOf(kFlat + fragmentConstants("0.4, 0, 0, 1") + quadOver(8, 8, 16, 16) + kDrawQuad);
  BitmapData image = bounds.low;
  image.at(9, 10) += 3 << 16;
  image.at(12, 11) -= 1 << 16;
  const RangeVerdict verdict = judgeByRanges(bounds, image);
  EXPECT_EQ(verdict.message,
            "2 pixels are out of range, by up to 3 levels at 9,10; 100% judged, 100% narrow");
  EXPECT_EQ(verdict.boundingBox, (raster::PixelRect{9, 10, 13, 12}));
  EXPECT_EQ(verdict.likelyDraw, 12);
  EXPECT_TRUE(judgeByRanges(bounds, image, {.ignored = {{{9, 10, 13, 12}}, std::nullopt}}).passed());
  EXPECT_FALSE(judgeByRanges(bounds, image, {.ignored = {{{0, 0, 32, 32}}, std::nullopt}}).passed());
  EXPECT_FALSE(judgeByRanges(bounds, BitmapData(32, 31)).passed());
}

}  // namespace
}  // namespace s3dref::oracle
