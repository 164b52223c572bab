#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>

#include "base/image/image_file.h"
#include "conform/random/random_scene.h"
#include "harness/suites/discovery.h"
#include "oracle/gpu/gpu_words.h"
#include "oracle/verdict/verdict.h"
#include "rasterizer/argb.h"
#include "s3dref/check.h"
#include "tests/legal_gpu/frames.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using oracle::FrameBounds;
using oracle::GpuModel;

const std::array<GpuModel, 4> kModels = {
    {{Precision::desktop}, {Precision::strict}, {Precision::mobile}, {Precision::desktop, 4}}};

struct Span {
  std::size_t first = 0;
  std::size_t count = 0;
};

Span chosen(const char* variable, Span span) {
  const char* choice = std::getenv(variable);
  if (choice != nullptr && std::sscanf(choice, "%zu:%zu", &span.first, &span.count) != 2)
    throw std::invalid_argument(fmt::format("{} must be FIRST:COUNT", variable));
  return span;
}

// A frame may be inconclusive if its scene has undefined values, or magnifies the errors of half floats.
// Gives how far the last frames lie apart.
FrameBounds expectNoAccusation(const scene::Script& script, const GpuModel& model, Span gpus, bool mustPass,
                               bool areExtreme = false) {
  std::vector<FrameBounds> frames;
  oracle::computeBounds(script, {.gpu = model, .threads = 1},
                        [&](FrameBounds&& bounds) { frames.push_back(std::move(bounds)); });
  FrameBounds spread = frames.empty() ? FrameBounds() : frames.back();
  std::swap(spread.low, spread.high);
  for (std::size_t seed = gpus.first; seed < gpus.first + gpus.count; ++seed) {
    const std::vector<BitmapData> pictures =
        framesOn(legal::makeGpu(areExtreme ? legal::extremeLibertiesOf(model.subPixelBits, seed)
                                           : legal::libertiesOf(model.precision, model.subPixelBits, seed)),
                 script);
    EXPECT_EQ(pictures.size(), frames.size());
    for (std::size_t at = 0; at < spread.low.pixels.size(); ++at) {
      const auto towards = [&](std::uint32_t end, const auto& choose) {
        return argb::packEach([&](int c) {
          return choose(argb::level(end, c), argb::level(pictures.back().pixels.at(at), c));
        });
      };
      spread.low.pixels[at] = towards(spread.low.pixels[at], std::ranges::min);
      spread.high.pixels[at] = towards(spread.high.pixels[at], std::ranges::max);
    }
    for (std::size_t i = 0; i < std::min(frames.size(), pictures.size()); ++i) {
      const oracle::RangeVerdict verdict = oracle::judgeByRanges(frames[i], pictures[i]);
      if (mustPass ? verdict.passed() : verdict.failedPixels == 0) continue;
      const std::string saved = fmt::format("{}legal-gpu-{}-{}.png", testing::TempDir(), seed, i);
      writePng(saved, pictures[i]);
      ADD_FAILURE() << fmt::format("{}, frame {} ({}), {} GPU {} of {} bits: {}", script.name, i, saved,
                                   oracle::kPrecisionNames[static_cast<int>(model.precision)], seed,
                                   model.subPixelBits, verdict.message);
    }
  }
  return spread;
}

TEST(LegalGpus, AreInRangeOnTheSuite) {
  const harness::SceneList suite = harness::findScenes("reference_images");
  ASSERT_FALSE(suite.names.empty());
  for (std::size_t i = 0; i < suite.names.size(); ++i) {
    const scene::Script script = scene::loadScript(suite.folder / suite.names[i]);
    for (const GpuModel& model : kModels) expectNoAccusation(script, model, {3 * i, 3}, false);
  }
}

void expectNoAccusationAtRandom(Span seeds, bool hazards) {
  for (std::size_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    const GpuModel& model = kModels[seed % kModels.size()];
    const std::string text = conform::randomScene(seed, {.hazards = hazards});
    expectNoAccusation(scene::parseScript(text, fmt::format("seed {}", seed)), model, {seed, 1},
                       !hazards && model.precision != Precision::mobile);
    if (!testing::Test::HasFailure()) continue;
    std::ofstream(fmt::format("{}legal-gpu-{}.json", testing::TempDir(), seed)) << text;
  }
}

TEST(LegalGpus, PassFuzzedScenes) {
  expectNoAccusationAtRandom(chosen("S3DREF_RANDOM_SCENES", {1, 16}), false);
  expectNoAccusationAtRandom({2038, 1}, false);  // samples on the edge that clipping makes at the border
}

TEST(LegalGpus, AreInRangeOnScenesWithHazards) {
  expectNoAccusationAtRandom(chosen("S3DREF_HAZARDOUS_SCENES", {1, 6}), true);
  expectNoAccusationAtRandom({104, 1}, true);  // the mipmaps of a 16-bit target
  expectNoAccusationAtRandom({131, 1}, true);  // a thin piece of a clipped triangle
  expectNoAccusationAtRandom({199, 1}, true);  // a grid finer than the stated one
  expectNoAccusationAtRandom({203, 1}, true);  // the wireframe of a triangle just outside the screen
}

// By default a few quick ones; 0:1000 is all of them.
TEST(SharedScenes, PassOnLegalGpus) {
  SKIP_WITHOUT_SHARED_DATA();
  std::vector<std::filesystem::path> files;
  for (const char* folder : {"scenes", "games"}) {
    const harness::SceneList list = harness::findScenes(sharedData() / folder);
    for (const std::string& name : list.names) files.push_back(list.folder / name);
  }
  const Span scenes = chosen("S3DREF_RECORDED_SCENES", {28, 4});
  const Span models = chosen("S3DREF_GPU_MODELS", {0, 1});
  ASSERT_LT(scenes.first, files.size());
  for (std::size_t i = scenes.first; i < std::min(scenes.first + scenes.count, files.size()); ++i) {
    for (std::size_t m = models.first; m < models.first + models.count; ++m) {
      const Span gpus = chosen("S3DREF_GPUS", {i, 1});
      const FrameBounds spread = expectNoAccusation(
          scene::loadScript(files[i]), kModels.at(m), gpus, kModels.at(m).precision != Precision::mobile,
          gpus.count > 1 && kModels.at(m).precision == Precision::desktop);
      if (gpus.count == 1) continue;
      const oracle::RangeVerdict best = oracle::judgeByRanges(spread, spread.low);
      fmt::print("{}: no ranges can be over {}\n", files[i].string(),
                 oracle::describeShares(best.judgedShare, best.narrowShare));
    }
  }
}

TEST(SharedScenes, HoldThePicturesOfOtherLegalGpus) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<std::pair<std::string, Precision>> cases = {
      {"lod-estimate", Precision::desktop},     {"lod-estimate-nearest", Precision::desktop},
      {"cube-lod-per-quad", Precision::strict}, {"cube-lod-per-quad", Precision::desktop},
      {"cube-lod-per-quad", Precision::mobile}, {"half-varyings", Precision::mobile},
      {"half-sine", Precision::mobile},         {"truncated-texel", Precision::mobile}};
  for (const auto& [name, precision] : cases) {
    const std::string stem = sharedData() / "inputs/legal-gpus" / name;
    const RangeResult result =
        checkRanges(stem + ".json", readPng(stem + ".png"), {.precision = precision, .subPixelBits = 8});
    EXPECT_TRUE(result.passed) << name << ": " << result.message;
  }
}

}  // namespace
}  // namespace s3dref::test
