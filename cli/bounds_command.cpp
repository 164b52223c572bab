#include <fmt/format.h>

#include "cli/command.h"
#include "cli/frame_arguments.h"
#include "cli/gpu_arguments.h"
#include "cli/replay_arguments.h"
#include "oracle/check/range_judge.h"
#include "oracle/check/stored_bounds.h"
#include "scene/render.h"

namespace s3dref::cli {
namespace {

class BoundsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.output("-o,--output", folder_, std::nullopt, "The folder for low.png, high.png and bounds.json")
        .required = true;
    declareFrame(arguments, frame_, &all_);
    gpu_.declare(arguments);
    arguments.flag("--json", json_, "Print bounds.json");
    declareThreads(arguments, threads_);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    const scene::Script script = scene::loadScript(scene_, {replay_.loadOptions().maxMemory, threads_});
    const int frame = frame_.value_or(scene::lastFrameOf(script));
    const oracle::BoundsManifest manifest = oracle::storeBounds(
        script, {gpu_.model(), threads_, all_ ? std::nullopt : std::optional(frame)}, folder_);
    if (const auto remark = oracle::remarkOnOrder(script, frame, threads_)) printWarning(*remark);
    if (json_) {
      fmt::print("{}", oracle::manifestAsJson(manifest));
      return ExitStatus::passed;
    }
    for (const oracle::StoredFrame& stored : manifest.frames) {
      fmt::print("frame {}: {} and {}; {} judged\n", stored.index, (folder_ / stored.low).string(),
                 (folder_ / stored.high).string(), oracle::asPercentage(stored.judgedShare));
    }
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  std::filesystem::path folder_;
  std::optional<int> frame_;
  bool all_ = false;
  bool json_ = false;
  int threads_ = 0;
  GpuArguments gpu_;
  ReplayArguments replay_;
};

const Registration<BoundsCommand> kBounds("bounds", "Store the lowest and highest frame that a GPU may draw");

}  // namespace
}  // namespace s3dref::cli
