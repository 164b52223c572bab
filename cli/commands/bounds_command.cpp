#include <fmt/format.h>

#include "cli/options/command.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/gpu_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "oracle/check/range_judge.h"
#include "oracle/check/stored_bounds.h"
#include "scene/render.h"

namespace s3dref::cli {
namespace {

class BoundsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.output("-o,--output", folder_, std::nullopt, "The folder for the pictures and bounds.json")
        .required = true;
    declareFrame(arguments, frame_, &all_);
    declareGpu(arguments, gpu_);
    arguments.flag("--check", checks_,
                   "Write nothing, and fail unless that folder is of this scene as it is now");
    arguments.flag("--json", json_, "Print bounds.json");
    declareThreads(arguments, threads_);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    const scene::Script script =
        scene::loadScript(scene_, {replay_.loadOptions().maxMemory, threads_, limits.factor});
    if (checks_) return checkOrigin(script);
    const int frame = frame_.value_or(scene::lastFrameOf(script));
    const oracle::BoundsManifest manifest = oracle::storeBounds(
        script, {gpu_.over(), threads_, all_ ? std::nullopt : std::optional(frame)}, folder_);
    for (const std::string& warning : manifest.warnings) printWarning(warning);
    if (const auto remark = oracle::remarkOnOrder(script, {gpu_.over(), threads_, frame}))
      printWarning(*remark);
    if (json_) {
      fmt::print("{}", oracle::manifestAsJson(manifest));
      return ExitStatus::passed;
    }
    for (const oracle::StoredFrame& stored : manifest.frames) {
      fmt::print("frame {}: {} and {}; {}\n", stored.index, (folder_ / stored.low).string(),
                 (folder_ / stored.high).string(),
                 oracle::describeShares(stored.judgedShare, stored.narrowShare));
      for (const std::string& doubt : stored.doubts) fmt::print("  {}\n", doubt);
    }
    return ExitStatus::passed;
  }

 private:
  ExitStatus checkOrigin(const scene::Script& script) const {
    const std::optional<std::string> cause = oracle::whyNotOf(script, oracle::readManifest(folder_, limits));
    const std::string message = cause.value_or("these bounds are those of " + script.name);
    if (json_) {
      printJson({{"passed", !cause}, {"message", message}});
    } else {
      fmt::print("{}: {}\n", cause ? "failed" : "passed", message);
    }
    return cause ? ExitStatus::failed : ExitStatus::passed;
  }

  std::filesystem::path scene_;
  std::filesystem::path folder_;
  std::optional<int> frame_;
  bool all_ = false;
  bool checks_ = false;
  bool json_ = false;
  int threads_ = 0;
  oracle::GpuChoice gpu_;
  ReplayArguments replay_{limits};
};

const Registration<BoundsCommand> kBounds("bounds", "Store the lowest and highest frame that a GPU may draw");

}  // namespace
}  // namespace s3dref::cli
