#include <fmt/format.h>

#include "base/os/process.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "scene/cut/warnings.h"
#include "scene/play/timing.h"

namespace s3dref::cli {
namespace {

Json spreadAsJson(const scene::Spread& spread) {
  return {{"median_ms", spread.median}, {"min_ms", spread.least}, {"max_ms", spread.most}};
}

class BenchCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.integer("--repeat", repeats_, "Timed replays, after one to warm up (default 5)", 1, 1000000);
    arguments.flag("--json", json_, "Print the result as JSON");
    replay_.declareAll(arguments);
  }

  ExitStatus run() override {
    const scene::Script script = replay_.load(scene_);
    const scene::ReplayOptions options = replay_.replayOptions();
    if (const auto cause = scene::whyNoDrawShows(script))
      throw SceneError(script.name + ": nothing is timed: " + *cause);
    const std::vector<std::string> warnings = scene::warningsOf(script);
    for (const std::string& warning : warnings) printWarning(warning);
    const scene::Timing timing = scene::timeScript(script, options, repeats_);
    if (!json_) {
      fmt::print("{:.3f} ms a frame (median of {} replays; {:.3f} to {:.3f})\n", timing.perFrame.median,
                 repeats_, timing.perFrame.least, timing.perFrame.most);
      return ExitStatus::passed;
    }
    Json result = {{"scene", script.name}, {"repeat", repeats_}, {"warnings", warnings}};
    result["renderer"] = replay_.backend().empty() ? nameOf(options.engineOptions.kind) : replay_.backend();
    result.update(spreadAsJson(timing.perFrame));
    result["cpu_ms"] = timing.cpuPerFrame.median;
    result["peak_memory_kb"] = peakMemoryKilobytes();
    for (const scene::Spread& frame : timing.frames) result["frames"].push_back(spreadAsJson(frame));
    printJson(result);
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  int repeats_ = 5;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<BenchCommand> kBench("bench", "Time a scene's frames");

}  // namespace
}  // namespace s3dref::cli
