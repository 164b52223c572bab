#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>

#include "oracle/range/engine.h"
#include "tests/legal_gpu/frames.h"
#include "tests/scene/scene_text.h"

namespace s3dref::test {
namespace {

using oracle::range::Allowances;
using oracle::range::RangeEngine;

constexpr int kSubPixelBits = 4;
constexpr int kGpus = 48;

std::string call(std::string_view name, std::string_view arguments) {
  return fmt::format(R"({{"call": "{}", "args": [{}]}},)", name, arguments);
}

std::string vertexConstants(std::string_view numbers) {
  return call("setProgramConstantsFromVector", fmt::format(R"("vertex", 0, [{}])", numbers));
}

// 32 texels a side, and black but for the levels that have their bit in `white`.
std::string mipmapped(bool cube, unsigned white) {
  std::string calls = cube ? R"({"call": "createCubeTexture", "args": [32, "bgra", false], "id": "map"},)"
                           : R"({"call": "createTexture", "args": [32, 32, "bgra", false], "id": "map"},)";
  for (int face = 0; face < (cube ? 6 : 1); ++face) {
    for (int level = 0; level < 6; ++level) {
      calls += fmt::format(
          R"({{"on": "map", "call": "uploadFromByteArray", "args": [{{"base64": "{}"}}, 0, {}{}]}},)",
          std::string(8 << 2 * (5 - level), (white >> level & 1) != 0 ? '/' : 'A'),
          cube ? fmt::format("{}, ", face) : "", level);
    }
  }
  return calls + call("setTextureAt", R"(0, {"ref": "map"})");
}

// With v0 = rows x (x, y, 0, 1).
std::string shaded(const std::string& fragment, std::string_view rows) {
  return useProgram(fragment, "mov op, va0 | mov v0, va0 | m34 v0.xyz, va0, vc0", 2) + vertexConstants(rows) +
         kDrawQuad;
}

// Shows ft0 less fc0.y, times fc0.z, about a middle grey.
std::string magnified(const std::string& code, const std::string& constants) {
  return useProgram("mov ft0, fc0.x | " + code +
                    " | sub ft0, ft0, fc0.y | mul ft0, ft0, fc0.z | add oc, ft0, fc0.w") +
         fragmentConstants(constants + ", 0.5") + kDrawQuad;
}

std::string rightOf(double column) {
  return useProgram("mov oc, fc0", "max op, va0, vc0") + fragmentConstants("1, 1, 1, 1") +
         vertexConstants(fmt::format("{}, -1, 0, 1", column / 16 - 1)) + kDrawQuad;
}

std::string drawnAgainBy(const std::string& vertex, const std::string& fragment) {
  return useProgram("mov oc, fc1", "m44 op, va0, vc0") + fragmentConstants("1, 1, 1, 1") +
         vertexConstants("1,0,0,0, 0,1,0,0, 0.13,0.21,0,0.47, 0,0,0,1") + kDrawQuad +
         fmt::format(R"({{"on": "shader", "call": "upload", "args": [{{"type": "vertex", "agal": "{}"}},
                                                                     {{"type": "fragment", "agal": "{}"}}]}},)",
                     vertex, fragment) +
         call("setDepthTest", R"(false, "equal")") + kDrawQuad;
}

scene::Script scriptOf(const std::string& calls) {
  return scene::parseScript(sceneOf(kQuadSetUp + calls, R"("profile": "standard",)"), "scene");
}

std::array<BitmapData, 2> endsOf(const scene::Script& script, const Allowances& allowed) {
  const auto end = [&](RangeEngine::View view) {
    const auto engine =
        std::make_shared<RangeEngine>(oracle::range::RangeOptions{.allowed = allowed, .threads = 1});
    engine->setView(view);
    return framesOn(engine, script).back();
  };
  return {end(RangeEngine::View::low), end(RangeEngine::View::high)};
}

int accusedGpus(const scene::Script& script, Precision precision, const Allowances& allowed) {
  const auto [low, high] = endsOf(script, allowed);
  int accused = 0;
  for (int seed = 0; seed < kGpus; ++seed) {
    const BitmapData picture =
        framesOn(legal::makeGpu(legal::libertiesOf(precision, kSubPixelBits, seed)), script).back();
    bool isOutside = false;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
      for (const std::uint32_t channel : {0xFFU, 0xFF00U, 0xFF0000U}) {
        const std::uint32_t value = picture.pixels[i] & channel;
        isOutside = isOutside || value < (low.pixels[i] & channel) || value > (high.pixels[i] & channel);
      }
    }
    accused += isOutside ? 1 : 0;
  }
  return accused;
}

Allowances allowedFor(Precision precision) { return oracle::range::allowancesOf({precision, kSubPixelBits}); }

void expectNeeded(Precision precision, const std::function<void(Allowances&)>& takeAway,
                  const std::string& calls) {
  const scene::Script script = scriptOf(calls);
  Allowances allowed = allowedFor(precision);
  EXPECT_EQ(accusedGpus(script, precision, allowed), 0);
  takeAway(allowed);
  EXPECT_GT(accusedGpus(script, precision, allowed), 0);
}

const std::string kTrilinear = "tex oc, v0, fs0 <2d, linear, miplinear, repeat>";

TEST(Allowance, ForAStepAsLongAsItsComponentsSum) {
  expectNeeded(
      Precision::desktop, [](Allowances& allowed) { allowed.stepTimesSum = 0; },
      mipmapped(false, 0b101010) + shaded(kTrilinear, "0.6,-0.2,0,0, 0.2,0.6,0,0"));
}

TEST(Allowance, ForDerivativesAfterKil) {
  expectNeeded(
      Precision::desktop, [](Allowances& allowed) { allowed.kilMaySpoilDerivatives = false; },
      mipmapped(false, 0b111110) +
          shaded("kil v0.z | " + kTrilinear, "0.1,0,0,0.5, 0,0.1,0,0.5, 1,0,0,0.06"));
}

TEST(Allowance, ForOtherDepthsWithAnotherFragmentProgram) {
  expectNeeded(
      Precision::desktop,
      [](Allowances& allowed) { allowed.invariance = oracle::range::Invariance::vertexProgram; },
      drawnAgainBy("m44 op, va0, vc0", "mov ft0, fc0 | sat oc, ft0"));
}

TEST(Allowance, ForAPackedTextureThatKeepsEightBits) {
  expectNeeded(
      Precision::desktop, [](Allowances& allowed) { allowed.uploadsMayKeepEightBits = false; },
      R"({"call": "createTexture", "args": [1, 1, "bgraPacked4444", false], "id": "map"},
                  {"on": "map", "call": "uploadFromBitmapData", "args": [{"width": 1, "height": 1, "bitmap": {"base64": "KCgo/w=="}}]},)" +
          call("setTextureAt", R"(0, {"ref": "map"})") + shaded("tex oc, v0, fs0 <2d, nearest>", "0,0,0,0"));
}

TEST(Allowance, ForVerticesOfSixteenBits) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.vertexFormat = oracle::range::kFloat32; },
      useProgram("mov oc, v0", "mov op, va0 | mov vt0, vc0.x | add vt0, vt0, vc0.y | sub v0, vt0, vc0.y") +
          vertexConstants("0.3, 4096, 0, 0") + kDrawQuad);
}

TEST(Allowance, ForVaryingsOfHalfFloats) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.varyingFormat = oracle::range::kFloat32; },
      call("configureBackBuffer", "2048, 32, 0") + call("clear", "") +
          shaded("frc oc, v0.x", "40.025,0,0,0.015"));
}

TEST(Allowance, ForEachErrorOfHalfFloats) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.opcodes.sine = 4; },
      magnified("sin ft0, ft0", "0, 0, 16"));
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.opcodes.largestSineAngle = 314; },
      magnified("sin ft0, ft0", "4, 0, 0.5"));
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.opcodes.smallLogarithm = 4; },
      magnified("log ft0, ft0", "1, 0, 16"));
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.opcodes.dividesExactlyByOne = true; },
      magnified("rcp ft0, ft0", "1, 1, 16"));
}

TEST(Allowance, ForTruncatedPositions) {
  expectNeeded(
      Precision::mobile,
      [](Allowances& allowed) { allowed.positionTolerance = oracle::range::kSnapTolerance; },
      rightOf(4.5 + 0.9 / 16));
}

TEST(Allowance, ForTruncatedTexelPositions) {
  expectNeeded(
      Precision::mobile,
      [](Allowances& allowed) { allowed.samplerTolerance = oracle::range::kSnapTolerance; },
      R"({"call": "createTexture", "args": [2, 1, "bgra", false], "id": "map"},
                  {"on": "map", "call": "uploadFromByteArray", "args": [{"base64": "AAAAAP////8="}, 0]},)" +
          call("setTextureAt", R"(0, {"ref": "map"})") +
          shaded("tex oc, v0, fs0 <2d, linear>", "0,0,0,0.34"));
}

TEST(Allowance, ForAClampedBias) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.largestBias = 16; },
      mipmapped(false, 0b111000) +
          shaded("tex oc, v0, fs0 <2d, linear, miplinear, repeat, 4>", "0.5,0,0,0, 0,0.5,0,0"));
}

TEST(Allowance, ForAnySamplePositions) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.samplesMayLieAnywhere = false; },
      call("configureBackBuffer", "32, 32, 4") + call("clear", "") + rightOf(8.5));
}

TEST(Allowance, ForACubesLevelOfDetailFromAnyPixelOfTheQuad) {
  expectNeeded(
      Precision::strict, [](Allowances& allowed) { allowed.cubesMayShareLevels = false; },
      mipmapped(true, 0b101010) +
          shaded("tex oc, v0, fs0 <cube, linear, miplinear>", "3,0,0,0, 0,3,0,0, 0,0,0,1"));
}

TEST(Allowance, ForOtherDepthsFromAnotherVertexProgram) {
  expectNeeded(
      Precision::strict, [](Allowances& allowed) { allowed.invariance = oracle::range::Invariance::nothing; },
      drawnAgainBy("mov vt0, va0 | dp4 vt0.z, va0, vc2 | mov op, vt0", "mov oc, fc0"));
}

// A pixel is 16 texels by 2, so level 1 is wanted. Level 4 would be a trilinear filter's.
const std::string kSlanted =
    shaded("tex oc, v0, fs0 <2d, anisotropic16x, miplinear, repeat>", "8,0,0,0, 0,1,0,0");

TEST(Allowance, ForIgnoringAnisotropy) {
  expectNeeded(
      Precision::mobile, [](Allowances& allowed) { allowed.anisotropyMayBeIgnored = false; },
      mipmapped(false, 0b110000) + kSlanted);
}

std::pair<int, int> blueOf(Precision precision, const std::string& calls) {
  const auto [low, high] = endsOf(scriptOf(calls), oracle::range::allowancesOf({precision}));
  return {low.at(9, 9) & 255, high.at(9, 9) & 255};
}

TEST(Strict, DemandsTheSameDepthsFromOneVertexProgram) {
  EXPECT_EQ(blueOf(Precision::strict, drawnAgainBy("m44 op, va0, vc0", "mov oc, fc0")), std::pair(255, 255));
}

TEST(Strict, DemandsTheInfinitiesOfAZeroWithAKnownSign) {
  const auto blue = [](Precision precision, const std::string& code) {
    return blueOf(precision, magnified(code, "0, 0, 1"));
  };
  for (const char* code : {"rcp ft0, ft0", "rsq ft0, ft0", "div ft0, fc0.z, ft0",
                           "neg ft0, ft0 | abs ft0, ft0 | rcp ft0, ft0"}) {
    EXPECT_EQ(blue(Precision::strict, code), std::pair(255, 255)) << code;
    EXPECT_EQ(blue(Precision::desktop, code), std::pair(0, 255)) << code;
  }
  for (const char* code : {"neg ft0, ft0 | rcp ft0, ft0", "log ft0, ft0"})
    EXPECT_EQ(blue(Precision::strict, code), std::pair(0, 0)) << code;
  for (const char* code : {"div ft0, ft0, ft0", "neg ft1, ft0 | min ft0, ft0, ft1 | rcp ft0, ft0",
                           "rcp ft0, ft0 | mul ft0, ft0, fc0.x"})
    EXPECT_EQ(blue(Precision::strict, code), std::pair(0, 255)) << code;
}

// On the edge between a white face and a black one, but for a hair.
TEST(Strict, DemandsFilteringAcrossACubesEdges) {
  const std::string calls =
      mipmapped(true, 0) +
      fmt::format(R"({{"on": "map", "call": "uploadFromByteArray", "args": [{{"base64": "{}"}}, 0, 0, 0]}},)",
                  std::string(8192, '/')) +
      shaded("tex oc, v0, fs0 <cube, linear, mipnone>", "0,0,0,1, 0,0,0,0, 0,0,0,0.999");
  EXPECT_LT(blueOf(Precision::strict, calls).second, 140);
  EXPECT_EQ(blueOf(Precision::desktop, calls).second, 255);
}

TEST(Strict, DemandsTheLevelOfAnAnisotropicFootprintsMinorAxis) {
  const std::string calls = mipmapped(false, 0b110000) + kSlanted;
  EXPECT_EQ(blueOf(Precision::strict, calls), std::pair(0, 0));
  EXPECT_EQ(blueOf(Precision::desktop, calls), std::pair(0, 0));
  EXPECT_EQ(blueOf(Precision::mobile, calls), std::pair(0, 255));
}

}  // namespace
}  // namespace s3dref::test
