#include <fmt/format.h>

#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/output/json_output.h"
#include "record/recording.h"
#include "record/scene_folder.h"
#include "scene/cut/warnings.h"

namespace s3dref::cli {
namespace {

scene::FrameRange parseFrameRange(const std::string& text) {
  using record::kLatestFrame;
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

record::UrlMapping parseMapping(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw std::invalid_argument("expected URL=FOLDER, such as http://example.com/art/=art");
  return {text.substr(0, equals), text.substr(equals + 1)};
}

class RecordCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("MOVIE", source_,
                         "A SWF file, an OpenFL page, a recipe, or a scene to cut frames from");
    arguments.output("-o,--output", folder_, std::nullopt, "The folder for scene.json and its side files")
        .required = true;
    arguments.add("--frames", "FIRST[-LAST]", "The frames to keep; each `present` is one (default 0-59)",
                  [this](const std::string& text) { options_.frames = parseFrameRange(text); });
    arguments.path("--input", options_.run.inputEvents, "A JSON file of mouse and key events");
    arguments.add("--size", "WxH", "The size of the stage (default: the movie's own; 800x600 for a page)",
                  [this](const std::string& text) { options_.run.stageSize = parseStageSize(text); });
    arguments.path("--root", options_.run.root, "The folder whose files it may load (default: its own)");
    arguments
        .add("--map", "URL=FOLDER", "Serve the URLs that start so from that folder; may be repeated",
             [this](const std::string& text) { options_.run.mappings.push_back(parseMapping(text)); })
        .repeatable = true;
    arguments.add("--wait", "X", "Stop after these seconds of the movie's clock with no frame (default 10)",
                  [this](const std::string& text) {
                    options_.run.secondsToWait = parseReal(text, 0.001, record::kMostSecondsToWait);
                  });
    arguments.add("--timeout", "X", "Give up on a movie that hangs for these seconds (default 60)",
                  [this](const std::string& text) {
                    options_.run.secondsToHang = parseReal(text, 0.001, record::kMostSecondsToHang);
                  });
    arguments.flag("--json", json_, "Print the result as JSON");
  }

  ExitStatus run() override {
    options_.run.limits = limits;
    if (exists(folder_) && !is_directory(folder_))
      throw FileError(folder_, "a recording needs a folder, and this is a file");
    record::Recording made = record::recordFrames(source_, options_, printWarning);
    for (const std::string& warning : scene::warningsOf(made.script)) printWarning(warning);
    const std::string scene = (folder_ / "scene.json").string();
    const std::size_t calls = made.script.calls.size();
    const std::uint64_t bytes = record::saveSceneFolder(std::move(made.script), folder_);
    if (json_) {
      printJson({{"scene", scene},
                 {"first_frame", made.frames.first},
                 {"last_frame", made.frames.last},
                 {"leading_frames", made.leadingFrames},
                 {"calls", calls},
                 {"calls_made", made.callsMade},
                 {"bytes", bytes}});
    } else {
      fmt::print(
          "{}: frames {} to {}{}, {} of {} calls, {} bytes\n", scene, made.frames.first, made.frames.last,
          made.leadingFrames > 0 ? fmt::format(" after {} of other viewports", made.leadingFrames) : "",
          calls, made.callsMade, bytes);
    }
    if (made.whyEmpty) printError(fmt::format("{}: {}", source_.string(), *made.whyEmpty));
    return made.whyEmpty ? ExitStatus::failed : ExitStatus::passed;
  }

 private:
  std::filesystem::path source_;
  std::filesystem::path folder_;
  record::RecordOptions options_;
  bool json_ = false;
};

const Registration<RecordCommand> kRecord("record",
                                          "Run a movie or page, and write its Stage3D calls as a scene");

}  // namespace
}  // namespace s3dref::cli
