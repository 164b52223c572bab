#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdio>

#include "agal_vm/machine_code/machine_code.h"
#include "base/os/files.h"
#include "conform/random/random_scene.h"
#include "s3dref/enum_names.h"
#include "tests/engines/snapshots.h"

namespace s3dref::test {
namespace {

constexpr int kParts = 2;  // so that CTest's shards can share the seeds
constexpr int kMostFailures = 10;

struct Seeds {
  std::size_t first = 0;
  std::size_t count = 300;
};

Seeds chosenSeeds() {
  Seeds seeds;
  const char* choice = std::getenv("S3DREF_RANDOM_SCENES");
  if (choice != nullptr && std::sscanf(choice, "%zu:%zu", &seeds.first, &seeds.count) != 2) {
    throw std::invalid_argument("S3DREF_RANDOM_SCENES must be FIRST:COUNT");
  }
  return seeds;
}

// Every instruction set and every thread count, paired differently from one seed to the next.
std::vector<EngineOptions> fastEnginesFor(std::size_t seed) {
  constexpr std::array kThreadCounts{1, 2, 7};
  const std::vector<InstructionSet> sets = availableInstructionSets();
  std::vector<EngineOptions> engines;
  for (std::size_t i = 0; i < std::max(sets.size(), kThreadCounts.size()); ++i) {
    engines.push_back(
        {EngineKind::fast, kThreadCounts[(seed + i) % kThreadCounts.size()], sets[i % sets.size()]});
  }
  return engines;
}

std::optional<std::string> findFault(std::size_t seed, const std::string& text) try {
  const scene::Script script = scene::parseScript(text, "scene");
  const Look look = seed % 4 == 3 ? Look::colourOnly : Look::depthAndStencilToo;
  const std::vector<Snapshot> expected = takeSnapshots(script, {EngineKind::reference}, look);
  if (expected.empty()) return "there is nothing to compare";
  for (const EngineOptions& options : fastEnginesFor(seed)) {
    for (const bool compiles : {false, true}) {
      if (compiles && *options.instructionSet > InstructionSet::avx2) continue;
      const int usualWait = agal::batchesBeforeCompiling().exchange(compiles ? 0 : -1);
      const auto difference = firstDifference(expected, takeSnapshots(script, options, look));
      agal::batchesBeforeCompiling() = usualWait;
      if (!difference) continue;
      return fmt::format("--isa {} --threads {}, with shaders {}, differs in {}",
                         nameOf(*options.instructionSet), options.threads,
                         compiles ? "compiled" : "interpreted", *difference);
    }
  }
  return std::nullopt;
} catch (const std::exception& error) {
  return error.what();
}

class RandomScenes : public testing::TestWithParam<int> {};

TEST_P(RandomScenes, GiveTheSameBitsInBothEngines) {
  const Seeds seeds = chosenSeeds();
  int failures = 0;
  for (std::size_t i = GetParam(); i < seeds.count && failures < kMostFailures; i += kParts) {
    const std::size_t seed = seeds.first + i;
    const std::string text = conform::randomScene(seed);
    if (const auto fault = findFault(seed, text)) {
      const auto file = std::filesystem::temp_directory_path() / fmt::format("s3dref-random-{}.json", seed);
      writeFile(file, text);
      ADD_FAILURE() << fmt::format(
          "Seed {0}: {1}\nThe scene is in {2}; S3DREF_RANDOM_SCENES={0}:1 runs it alone.", seed, *fault,
          file.string());
      ++failures;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Part, RandomScenes, testing::Range(0, kParts));

TEST(Snapshots, NameTheFirstPixelThatDiffers) {
  const Snapshot expected{"buffer", 2, 2, {0, 0, 0, 0, 0, 0, 0x34, 0x12}};
  Snapshot actual = expected;
  EXPECT_EQ(firstDifference({expected}, {actual}), std::nullopt);
  actual.bytes.back() = 0xAB;
  EXPECT_EQ(firstDifference({expected}, {actual}), "the buffer, first at pixel 1,1: ab34 and not 1234");
}

}  // namespace
}  // namespace s3dref::test
