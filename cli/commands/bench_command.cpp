#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/process.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/gpu_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/suite_arguments.h"
#include "cli/output/json_output.h"
#include "conform/bench/bench_suite.h"
#include "conform/bench/statistics.h"
#include "conform/bench/workloads.h"
#include "scene/cut/warnings.h"
#include "scene/format/script_writer.h"
#include "scene/play/timing.h"

namespace s3dref::cli {
namespace {

Json spreadAsJson(const scene::Spread& spread) {
  return {{"median_ms", spread.median}, {"min_ms", spread.least}, {"max_ms", spread.most}};
}

class BenchCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.path("DIR", options_.path, "A folder of scenes, or one scene (default: the workloads)");
    declareRemembered(arguments, options_.optionWords, [this](Arguments& options) {
      declareRemembered(options, engineWords_, [this](Arguments& engine) { replay_.declareEngine(engine); });
      replay_.declareOrder(options);
      replay_.declareBackend(options);
      replay_.declareExternalBackends(options);
      options.add(
          "--repeat", "N", "Timed replays (default: until the time is sure; of one scene alone, 5)",
          [this](const std::string& given) { options_.rules.rounds = parseInteger(given, 1, 1000000); });
      declareRemembered(options, raceWords_, [this](Arguments& race) { declareRace(race); });
    });
    arguments.output("--save-workloads", workloadsFolder_, std::nullopt,
                     "Only write the workloads into this folder");
    suite_.declareSelection(arguments);
    suite_.declareReports(arguments);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    if (!workloadsFolder_.empty()) return saveWorkloads();
    if (other_.name.empty() && (!other_.arguments.empty() || !other_.build.empty()))
      throw std::invalid_argument("--against-arg and --against-build need --against");
    const bool isOneScene =
        !options_.path.empty() && (!is_directory(options_.path) || exists(options_.path / "scene.json"));
    const bool asksForMore =
        !raceWords_.empty() || suite_.selects() || suite_.writesFiles() || replay_.usesExternalBackend();
    return isOneScene && !asksForMore ? timeInThisProcess() : judgeAndTime();
  }

 private:
  void declareRace(Arguments& arguments) {
    arguments.text("--against", other_.name, "Another backend, to take turns with and compare to").valueName =
        "NAME";
    arguments
        .add("--against-arg", "WORD", "Add a word to its command line; may be repeated",
             [this](const std::string& given) { other_.arguments.push_back(given); })
        .repeatable = true;
    arguments.path("--against-build", other_.build, "Your own build of that player");
    arguments.path("--baseline", baseline_, "Compare to what --results stored");
    arguments.add(
        "--tolerance", "PERCENT", "Fail only if a frame surely takes this much longer (default 5)",
        [this](const std::string& given) { options_.rules.tolerance = parseReal(given, 0, 1e6) / 100; });
    arguments.add("--seconds", "SECONDS", "Stop timing a scene after this, however unsure (default 60)",
                  [this](const std::string& given) {
                    options_.rules.timeForScene = std::chrono::duration<double>(parseReal(given, 0, 1e6));
                  });
    declareGpu(arguments, gpu_);
    declareFrame(arguments, frame_, &judgesAll_);
  }

  ExitStatus saveWorkloads() const {
    for (const std::string& name : conform::workloadNames())
      saveScript(conform::workloadScript(name), scene::SceneStyle::compact,
                 workloadsFolder_ / (name + ".json"));
    return ExitStatus::passed;
  }

  // The engine's options are for each side that is our own and has no words of its own.
  static bool takesEngineOptions(const backends::BackendChoice& side) {
    return side.name == "s3dref" && side.arguments.empty();
  }

  conform::SceneJudge start(backends::BackendChoice side) {
    if (takesEngineOptions(side)) side.arguments = engineWords_;
    side.secondsPerScene = replay_.backendChoice().secondsPerScene;
    backends::Backend& backend = *backends_.emplace_back(backends::launchBackend(side));
    return {{backend, {.gpu = gpu_.over(backend.facts().gpu), .threads = options_.load.threads}},
            false,
            judgesAll_,
            frame_};
  }

  void checkRace(const backends::BackendChoice& own) const {
    const auto isGiven = [&](const char* word) { return std::ranges::count(options_.optionWords, word) > 0; };
    if (!baseline_.empty() && !other_.name.empty())
      throw std::invalid_argument("give only one of --against and --baseline");
    if ((isGiven("--engine") || isGiven("--isa")) && !takesEngineOptions(own) && !takesEngineOptions(other_))
      throw std::invalid_argument(
          "--engine and --isa are for the backend s3dref, where it has no words of its own");
    if (replay_.order() == TestOrder::documented)
      throw std::invalid_argument("--order: a backend can only test in the gpu order");
    const std::size_t rounds = options_.rules.rounds.value_or(conform::kFewestRounds);
    if (rounds < conform::kFewestRounds || rounds > conform::kMostRounds)
      throw std::invalid_argument(fmt::format("--repeat: an interval takes {} to {} rounds",
                                              conform::kFewestRounds, conform::kMostRounds));
  }

  ExitStatus judgeAndTime() {
    backends::BackendChoice own = replay_.backendChoice();
    if (own.name.empty()) own.name = "s3dref";
    checkRace(own);
    // A workload's last frame is the only one that is timed.
    if (options_.path.empty() && std::ranges::count(raceWords_, "--frame") == 0) judgesAll_ = false;
    options_.load = replay_.loadOptions();
    if (suite_.onlyLists()) return suite_.run(benchSuite(options_, std::nullopt), 1);
    if (!baseline_.empty()) options_.baseline = conform::readBaseline(baseline_, limits);
    const conform::SceneJudge judge = start(own);
    const auto other = other_.name.empty() ? std::nullopt : std::optional(start(other_));
    return suite_.run(benchSuite(options_, judge, other), 1);
  }

  ExitStatus timeInThisProcess() const {
    const int repeats = options_.rules.rounds.value_or(5);
    const scene::Script script = replay_.load(options_.path);
    const scene::ReplayOptions options = replay_.replayOptions();
    if (const auto cause = scene::whyNoDrawShows(script))
      throw SceneError(script.name + ": nothing is timed: " + *cause);
    const std::vector<std::string> warnings = scene::warningsOf(script);
    for (const std::string& warning : warnings) printWarning(warning);
    const scene::Timing timing = scene::timeScript(script, options, repeats);
    if (!suite_.wantsJson()) {
      fmt::print("{:.3f} ms a frame (median of {} replays; {:.3f} to {:.3f})\n", timing.perFrame.median,
                 repeats, timing.perFrame.least, timing.perFrame.most);
      return ExitStatus::passed;
    }
    Json result = {{"scene", script.name}, {"repeat", repeats}, {"warnings", warnings}};
    result["renderer"] = replay_.backend().empty() ? nameOf(options.engineOptions.kind) : replay_.backend();
    result.update(spreadAsJson(timing.perFrame));
    result["cpu_ms"] = timing.cpuPerFrame.median;
    result["peak_memory_kb"] = peakMemoryKilobytes();
    for (const scene::Spread& frame : timing.frames) result["frames"].push_back(spreadAsJson(frame));
    printJson(result);
    return ExitStatus::passed;
  }

  conform::BenchOptions options_;
  backends::BackendChoice other_;
  std::filesystem::path baseline_;
  std::filesystem::path workloadsFolder_;
  std::vector<std::string> engineWords_;
  std::vector<std::string> raceWords_;
  oracle::GpuChoice gpu_;
  std::optional<int> frame_;
  bool judgesAll_ = true;
  std::vector<std::unique_ptr<backends::Backend>> backends_;
  SuiteArguments suite_;
  ReplayArguments replay_{limits};
};

const Registration<BenchCommand> kBench("bench", "Time a backend's frames, or compare two");

}  // namespace
}  // namespace s3dref::cli
