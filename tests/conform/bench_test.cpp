// All times here are made up, from a seed.
#include <gmock/gmock.h>

#include <cmath>

#include "base/os/files.h"
#include "conform/bench/bench_suite.h"
#include "conform/bench/statistics.h"
#include "conform/bench/workloads.h"
#include "conform/random/dice.h"
#include "harness/report/json_report.h"
#include "harness/report/text_report.h"
#include "scene/cut/warnings.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::conform {
namespace {

const RaceRules kNoHurry{.timeForScene = std::chrono::hours(1)};

// A shared machine: its speed wanders, each lap has noise of its own, and one in ten is held up.
struct NoisyMachine {
  Lap lapOf(double milliseconds) {
    return [this, milliseconds] {
      load = 0.98 * load + drift * dice.real(-1, 1);
      const double holdUp = dice.below(10) == 0 ? dice.real(1, 4) : 1;
      return milliseconds * std::exp(load + dice.real(-0.1F, 0.1F)) * holdUp;
    };
  }

  Dice dice{7};
  double drift = 0.05;
  double load = 0;
};

bool holdsValue(const harness::Estimate& estimate, double value) {
  return estimate.low <= value && value <= estimate.high;
}

TEST(Statistics, IntervalsHoldThoseOfThePublishedTables) {
  // With these logarithms, no two sums or differences are the same. For 10 values and 1% on both sides
  // together, Wilcoxon's table has 3, and Mann and Whitney's 16. Ours are two ranks and one to the safe side.
  std::vector<double> powers;
  std::vector<double> units;
  std::vector<double> tens;
  for (int i = 0; i < 10; ++i) {
    powers.push_back(std::exp(1 << i));
    units.push_back(std::exp(-i));
    tens.push_back(std::exp(10 * i));
  }
  EXPECT_NEAR(std::log(typicalOf(powers).low), 1.5, 1e-9);  // of 1, 1.5, 2, 2.5
  const harness::Estimate speed = speedOfRuns(units, tens);
  EXPECT_NEAR(std::log(speed.value), 49.5, 1e-9);
  EXPECT_NEAR(std::log(speed.low), 15, 1e-9);
  EXPECT_NEAR(std::log(speed.high), 84, 1e-9);
}

TEST(Race, TakingTurnsRaisesNoAlarmAndCatchesASlowdown) {
  NoisyMachine machine;
  int covered = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const harness::Estimate same = *race(machine.lapOf(10), machine.lapOf(10), kNoHurry).speed;
    const harness::Estimate slower = *race(machine.lapOf(11.5), machine.lapOf(10), kNoHurry).speed;
    EXPECT_EQ(paceOf(same, kNoHurry), Pace::kept);
    EXPECT_EQ(paceOf(slower, kNoHurry), Pace::slower);
    covered += (holdsValue(same, 1) ? 1 : 0) + (holdsValue(slower, 1 / 1.15) ? 1 : 0);
  }
  EXPECT_GE(covered, 194);
}

TEST(Race, GoesOnWhileASlowdownIsInDoubt) {
  NoisyMachine machine;
  std::chrono::steady_clock::time_point clock;
  const RaceRules rules{.now = [&] { return clock += std::chrono::seconds(3); }};  // two looks are a tenth
  int caught = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const harness::Estimate slower = *race(machine.lapOf(11.5), machine.lapOf(10), rules).speed;
    caught += paceOf(slower, rules) == Pace::slower ? 1 : 0;
    EXPECT_NE(paceOf(*race(machine.lapOf(10), machine.lapOf(10), rules).speed, rules), Pace::slower);
    EXPECT_LE(race(machine.lapOf(1), machine.lapOf(10), rules).rounds.size(), 14);
  }
  EXPECT_GE(caught, 90);
}

TEST(Race, SeparateRunsOfASteadyMachineAreCompared) {
  NoisyMachine machine{.drift = 0};
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<double> before = race(machine.lapOf(10), nullptr, {30}).rounds;
    covered += holdsValue(speedOfRuns(race(machine.lapOf(20), nullptr, {20}).rounds, before), 0.5) ? 1 : 0;
  }
  EXPECT_GE(covered, 194);
}

TEST(Race, EachSideGoesFirstInTurnAndTimeEndsIt) {
  std::string order;
  const auto lap = [&](char side) { return [&order, side] { return order += side, 0.0; }; };
  EXPECT_EQ(race(lap('a'), lap('b'), kNoHurry).speed->value, 1);
  EXPECT_EQ(order, "abbaabbaabbaabbaabba");
  NoisyMachine machine;
  EXPECT_EQ(race(machine.lapOf(1), nullptr, {.timeForScene = {}}).rounds.size(), kFewestRounds);
  EXPECT_EQ(paceOf({1, 0.8, 1.2}, {}), Pace::unsure);
  EXPECT_EQ(paceOf({0.96, 0.955, 0.965}, {}), Pace::kept);
  EXPECT_EQ(paceOf({0.96, 0.955, 0.965}, {.tolerance = 0.02}), Pace::slower);
}

struct PacedBackend final : backends::Backend {
  explicit PacedBackend(std::optional<double> milliseconds) : own(milliseconds) {}

  backends::BackendFacts facts() const override { return {"paced", ""}; }
  backends::Rendering render(const scene::Script& script) override {
    BitmapData frame = scene::renderFrame(script, {}).image;
    frame.at(3, 3) ^= flippedBits;
    return {1, [frame](int /*index*/) { return frame; }, {}};
  }
  backends::Timer timerOf(const scene::Script& /*script*/, backends::Clock clock) override {
    return [this, clock] { return clock == backends::Clock::own ? own : outside; };
  }

  std::optional<double> own;
  double outside = 100;
  std::uint32_t flippedBits = 0;
};

class BenchSuite : public testing::Test {
 protected:
  BenchSuite() { paint("1, 1, 1, 1"); }

  void paint(const std::string& colour) const {
    writeFile(options.path, test::sceneOf(test::kQuadSetUp + test::useProgram("mov oc, fc0") +
                                          test::fragmentConstants(colour) + test::kDrawQuad));
  }
  harness::SuiteResults run(PacedBackend own, std::optional<PacedBackend> other = std::nullopt) const {
    return runSuite(
        benchSuite(options, SceneJudge{{own}}, other ? std::optional(SceneJudge{{*other}}) : std::nullopt),
        {.threads = 1});
  }
  void store(const harness::SuiteResults& results) {
    updateFile(folder / "baseline", resultsAsJson(results, harness::WithPictures::yes));
    options.baseline = readBaseline(folder / "baseline");
  }

  test::ScratchFolder folder;
  BenchOptions options{folder / "scene.json"};
};

TEST_F(BenchSuite, FailsOnlyOnASlowdown) {
  const harness::SuiteResults faster = run(PacedBackend(2), PacedBackend(5));
  EXPECT_TRUE(faster.passed());
  EXPECT_EQ(resultsAsText(faster),
            "passed  scene.json\n        2.00 ms a frame (2.00 to 2.00); 2.50 times as fast (2.50 to 2.50)\n"
            "1 passed on paced; 2.50 times as fast (2.50 to 2.50) in the mean, against paced\n");
  const harness::SuiteResults slower = run(PacedBackend(6), PacedBackend(5));
  EXPECT_FALSE(slower.passed());
  EXPECT_THAT(slower.cases[0].messages[0], testing::StartsWith("takes 20% longer"));
}

TEST_F(BenchSuite, AWrongFrameOnEitherSideGivesNoRatio) {
  PacedBackend wrong(1);
  wrong.flippedBits = 0x80;
  const harness::SuiteResults own = run(wrong, PacedBackend(5));
  EXPECT_EQ(own.cases[0].status, harness::Status::failed);
  EXPECT_FALSE(own.cases[0].timing->counts);
  EXPECT_THAT(own.cases[0].messages[0], testing::StartsWith("a wrong frame"));
  EXPECT_FALSE(own.meanSpeed());

  const harness::SuiteResults other = run(PacedBackend(5), wrong);
  EXPECT_THAT(other.cases[0].warnings,
              testing::ElementsAre(testing::HasSubstr("other side's verdict is 'failed'")));
  EXPECT_FALSE(other.meanSpeed());
  EXPECT_FALSE(other.passed());  // nothing was compared

  paint("0.5, 0.5, 0.5, 1");  // between two levels
  wrong.flippedBits = 0xFF;
  EXPECT_TRUE(run(wrong, PacedBackend(5)).passed());
}

TEST_F(BenchSuite, BothSidesAreTimedByOneKindOfClock) {
  const harness::Timing timing = *run(PacedBackend(1), PacedBackend(std::nullopt)).cases[0].timing;
  EXPECT_TRUE(timing.isFromOutside);
  EXPECT_DOUBLE_EQ(timing.speed->value, 1);
  store(run(PacedBackend(std::nullopt)));
  EXPECT_DOUBLE_EQ(run(PacedBackend(1)).meanSpeed()->value, 1);
  store(run(PacedBackend(1)));
  EXPECT_TRUE(options.baseline->cases[0].timing->isFromOutside);
  options.baseline.reset();
  store(run(PacedBackend(1)));
  EXPECT_FALSE(run(PacedBackend(std::nullopt)).meanSpeed());
}

TEST_F(BenchSuite, ABaselineHoldsForTheSameScene) {
  store(run(PacedBackend(10)));
  EXPECT_TRUE(run(PacedBackend(10.4)).passed());
  EXPECT_FALSE(run(PacedBackend(10.6)).passed());
  paint("1, 0, 0, 1");
  const harness::SuiteResults changed = run(PacedBackend(1));
  EXPECT_THAT(changed.cases[0].warnings, testing::ElementsAre(testing::HasSubstr("the scene has changed")));
  EXPECT_FALSE(changed.passed());

  harness::SuiteResults damaged = changed;
  damaged.cases[0].timing->rounds.clear();
  EXPECT_THROW(store(damaged), FileError);
}

TEST(MeanSpeed, IsGeometricAndAddsErrorsInSquares) {
  harness::SuiteResults results;
  for (const harness::Estimate speed : {harness::Estimate{2, 2 / std::exp(3), 2}, {8, 8 / std::exp(4), 8}})
    results.cases.push_back({.timing = harness::Timing{.sceneHash = "", .speed = speed}});
  EXPECT_THAT(*results.meanSpeed(),
              testing::FieldsAre(testing::DoubleNear(4, 1e-9), testing::DoubleNear(4 / std::exp(2.5), 1e-9),
                                 testing::DoubleNear(4, 1e-9)));
}

TEST(Workloads, ShowAllTheirDraws) {
  for (const std::string& name : workloadNames()) {
    const scene::Script script = workloadScript(name, {96, 64, 4});
    EXPECT_THAT(scene::warningsOf(script), testing::IsEmpty()) << name;
    const std::vector<std::uint32_t> pixels = scene::renderFrame(script, {}).image.pixels;
    EXPECT_LT(std::ranges::count(pixels, pixels[0]), std::ssize(pixels)) << name;
  }
}

}  // namespace
}  // namespace s3dref::conform
