#include <fmt/format.h>

#include "cli/options/command.h"
#include "cli/output/json_output.h"
#include "record/recording.h"

namespace s3dref::cli {
namespace {

scene::FrameRange parseFrameRange(const std::string& text) {
  constexpr int kLatestFrame = 1'000'000;
  const std::size_t dash = text.find('-', 1);
  const auto first = static_cast<int>(parseInteger(text.substr(0, dash), 0, kLatestFrame));
  if (dash == std::string::npos) return {first, first};
  return {first, static_cast<int>(parseInteger(text.substr(dash + 1), first, kLatestFrame))};
}

record::StageSize parseStageSize(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) throw std::invalid_argument("expected a size such as 800x600");
  const auto side = [](const std::string& digits) {
    return static_cast<int>(parseInteger(digits, 1, record::kLargestStageSide));
  };
  return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

class RecordCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("MOVIE", source_, "A SWF file, or a scene to cut frames from");
    arguments.output("-o,--output", folder_, std::nullopt, "The folder for scene.json and its side files")
        .required = true;
    arguments.add("--frames", "FIRST[-LAST]", "The frames to keep; each `present` is one (default 0-59)",
                  [this](const std::string& text) { options_.frames = parseFrameRange(text); });
    arguments.path("--input", options_.run.inputEvents, "A JSON file of mouse and key events");
    arguments.add("--size", "WxH", "The size of the stage (default: the movie's own)",
                  [this](const std::string& text) { options_.run.stageSize = parseStageSize(text); });
    arguments.real("--wait", options_.run.secondsToWait,
                   "Stop after these seconds of the movie's clock with no frame (default 10)", 0.001, 3600);
    arguments.real("--timeout", options_.run.secondsToHang,
                   "Give up on a movie that hangs for these seconds (default 60)", 0.001, 86400);
    arguments.flag("--json", json_, "Print the result as JSON");
  }

  ExitStatus run() override {
    options_.run.limits = limits;
    const record::Recording made = record::recordFrames(source_, folder_, options_, printWarning);
    if (json_) {
      printJson({{"scene", made.scene.string()},
                 {"first_frame", made.frames.first},
                 {"last_frame", made.frames.last},
                 {"leading_frames", made.leadingFrames},
                 {"calls", made.calls},
                 {"calls_made", made.callsMade},
                 {"bytes", made.bytes}});
      return ExitStatus::passed;
    }
    fmt::print("{}: frames {} to {}{}, {} of {} calls, {} bytes\n", made.scene.string(), made.frames.first,
               made.frames.last,
               made.leadingFrames > 0 ? fmt::format(" after {} of other viewports", made.leadingFrames) : "",
               made.calls, made.callsMade, made.bytes);
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path source_;
  std::filesystem::path folder_;
  record::RecordOptions options_;
  bool json_ = false;
};

const Registration<RecordCommand> kRecord("record", "Run a SWF movie and write its Stage3D calls as a scene");

}  // namespace
}  // namespace s3dref::cli
