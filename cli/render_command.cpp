#include <fmt/core.h>

#include "cli/command.h"
#include "cli/json_output.h"
#include "cli/replay_arguments.h"
#include "scene/frame_hash.h"
#include "scene/image_file.h"
#include "scene/render.h"

namespace s3dref::cli {
namespace {

class RenderCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.path("-o,--output", output_,
                   "The PNG file to write; with --frame all, OUT-0.png, OUT-1.png, ...");
    arguments.add(
        "--frame", "N|last|all", "Frames count from 0 (default last)", [this](const std::string& given) {
          all_ = given == "all";
          if (all_ || given == "last") return;
          if (given.find_first_not_of("0123456789") != std::string::npos) {
            throw std::invalid_argument(fmt::format("'{}' is not a frame's number, 'last' or 'all'", given));
          }
          frame_ = static_cast<int>(parseInteger(given, 0, std::numeric_limits<int>::max()));
        });
    arguments.flag("--hash", hash_, "Print a line for each frame: its number and the hash of its pixels");
    arguments.flag("--json", json_, "Print each frame's size, file and colour, depth and stencil hashes");
    replay_.declareAll(arguments);
    replay_.declareExternalBackends(arguments);
  }

  ExitStatus run() override {
    const scene::Script script = replay_.load(scene_);
    scene::ReplayOptions options = replay_.replayOptions();
    options.stopAfterFrame = frame_;
    options.readDepthStencil = json_ && replay_.backend().empty();
    const int last = scene::lastFrameOf(script);
    digits_ = std::to_string(last).size();

    Json warnings = Json::array();
    scene::Frame only;  // held back until the rest of the scene has played without an error
    replay_.render(
        script, options, all_ ? std::nullopt : std::optional(frame_.value_or(last)),
        [&](scene::Frame&& frame) {
          if (all_) return deliver(script, frame);
          only = std::move(frame);
        },
        [&](const std::string& text) {
          printWarning(text);
          warnings.push_back(text);
        });
    if (!all_) deliver(script, only);
    if (json_)
      printJson({{"scene", script.name},
                 {"rules_revision", kRulesRevision},
                 {"frames", frames_},
                 {"warnings", warnings}});
    return ExitStatus::passed;
  }

 private:
  void deliver(const scene::Script& script, const scene::Frame& frame) {
    const std::filesystem::path file = fileFor(frame.index);
    if (!file.empty()) {
      if (frame.image.pixels.empty()) {
        throw SceneError(fmt::format("{}: frame {} is empty, because no back buffer was configured",
                                     script.name, frame.index));
      }
      scene::writePng(file, frame.image);
    }
    if (json_) {
      frames_.push_back(describe(frame, file));
    } else if (hash_ || file.empty()) {
      fmt::print("{} {}\n", frame.index, scene::colourHash(frame.image));
    }
  }

  std::filesystem::path fileFor(int frame) const {
    if (output_.empty() || !all_) return output_;
    return output_.parent_path() /
           fmt::format("{}-{:0{}}{}", output_.stem().string(), frame, digits_, output_.extension().string());
  }

  static Json describe(const scene::Frame& frame, const std::filesystem::path& file) {
    Json entry = {{"frame", frame.index},
                  {"width", frame.image.width},
                  {"height", frame.image.height},
                  {"hash", scene::colourHash(frame.image)}};
    const auto& [width, height, samples] = frame.depthStencil;
    if (!samples.empty()) {
      entry["depth_hash"] = scene::depthHash(width, height, samples);
      entry["stencil_hash"] = scene::stencilHash(width, height, samples);
    }
    if (!file.empty()) entry["file"] = file.string();
    return entry;
  }

  std::filesystem::path scene_;
  std::filesystem::path output_;
  std::optional<int> frame_;
  bool all_ = false;
  bool hash_ = false;
  bool json_ = false;
  ReplayArguments replay_;
  std::size_t digits_ = 1;
  Json frames_ = Json::array();
};

const Registration<RenderCommand> kRender("render", "Render a scene to PNG files or hashes");

}  // namespace
}  // namespace s3dref::cli
