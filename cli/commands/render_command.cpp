#include <fmt/format.h>

#include <stdexcept>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "base/os/process.h"
#include "cli/options/command.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/gpu_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/snapshot_arguments.h"
#include "cli/output/json_output.h"
#include "conform/judge/backend_frames.h"
#include "oracle/suspects/tampering.h"
#include "scene/cut/warnings.h"
#include "scene/play/frame_hash.h"
#include "scene/render.h"

namespace s3dref::cli {
namespace {

class RenderCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.output("-o,--output", output_, OutputFormat::png,
                     "The PNG file to write; with --frame all, OUT-0.png, OUT-1.png, ...");
    declareFrame(arguments, frame_, &all_);
    arguments.flag("--hash", hash_, "Print a line for each frame: its number and the hash of its pixels");
    arguments.flag("--json", json_, "Print each frame's size, file and colour, depth and stencil hashes");
    declareSamples(arguments, gpu_, "Multisample as a GPU with these sample counts would");
    declareSnapshot(arguments, snapshot_);
    replay_.declareAll(arguments);
    replay_.declareExternalBackends(arguments);
  }

  ExitStatus run() override {
    shareHeapAmongThreads();
    checkSnapshot(snapshot_, all_ || frame_);
    if (!output_.empty() && !output_.has_filename())
      throw std::invalid_argument("-o names a file and not a folder, such as " +
                                  (output_ / "frame.png").string());
    // Many frames read most of their images in the end, and those are sooner decoded all at once.
    const bool drawsOnce =
        !all_ && snapshot_.isPlainFrame() && replay_.backend().empty() && !gpu_.sampleCounts;
    const scene::Script script =
        drawsOnce ? scene::loadPackedScript(scene_, replay_.loadOptions()) : replay_.load(scene_);
    const int last = scene::lastFrameOf(script);
    digits_ = std::to_string(last).size();
    const std::optional<int> onlyFrame = all_ ? std::nullopt : std::optional(frame_.value_or(last));
    if (snapshot_.isPlainFrame()) {
      renderFrames(script);
    } else {
      renderSnapshots(script, onlyFrame);
    }
    if (json_) {
      printJson({{"scene", script.name},
                 {"rules_revision", kRulesRevision},
                 {"frames", frames_},
                 {"warnings", warnings_}});
    }
    return ExitStatus::passed;
  }

 private:
  scene::ReplayOptions replayOptions() const {
    scene::ReplayOptions options = replay_.replayOptions();
    if (!gpu_.sampleCounts) return options;
    if (replay_.usesExternalBackend())
      throw std::invalid_argument(fmt::format("--samples: the backend {} has its own", replay_.backend()));
    if (!options.engine) options.engine = raster::makeEngine(options.engineOptions);
    options.engine = filterFor(withSamplesOf(gpu_.over()))(options.engine);
    return options;
  }

  void renderFrames(const scene::Script& script) {
    scene::ReplayOptions options = replayOptions();
    options.readDepthStencil = json_ && replay_.backend().empty();
    const scene::FrameReceiver receive = [&](scene::Frame&& frame) { deliver(script, frame); };
    const scene::WarningReceiver hear = std::bind_front(&RenderCommand::warn, this);
    if (replay_.usesExternalBackend())
      return conform::renderOnBackend(*launchBackend(replay_.backendChoice()), script, frame_, all_, receive,
                                      hear);
    all_ ? scene::renderFrames(script, options, receive, hear)
         : receive(renderFrame(script, options, frame_, hear));
  }

  void renderSnapshots(const scene::Script& script, std::optional<int> onlyFrame) {
    if (replay_.usesExternalBackend()) {
      throw std::invalid_argument(fmt::format("--backend {} gives only whole frames", replay_.backend()));
    }
    scene::ReplayOptions options = replayOptions();
    const std::optional<scene::Excerpt> excerpt =
        frame_ ? std::optional(surveyFrame(script, *frame_)) : std::nullopt;
    if (excerpt && snapshot_.texture.empty() && !options.playsAllCalls) options.excerpt = &*excerpt;
    for (const std::string& text : excerpt ? excerpt->warnings : warningsOf(script)) warn(text);
    oracle::takeSnapshots(script, options, snapshot_, onlyFrame, [&](oracle::Snapshot&& shot) {
      deliver(script, {shot.frame, std::move(shot.image), {}});
      if (json_) {
        frames_.back()["caption"] = shot.caption;
      } else {
        fmt::print(stderr, "frame {}: {}\n", shot.frame, shot.caption);
      }
    });
  }

  void warn(const std::string& text) {
    printWarning(text);
    warnings_.push_back(text);
  }

  void deliver(const scene::Script& script, const scene::Frame& frame) {
    const std::filesystem::path file = fileFor(frame.index);
    if (!file.empty()) {
      if (frame.image.pixels.empty()) {
        throw SceneError(fmt::format("{}: frame {} is empty, because no back buffer was configured",
                                     script.name, frame.index));
      }
      writePng(file, frame.image);
    }
    if (json_) {
      frames_.push_back(describe(frame, file));
    } else if (hash_ || file.empty()) {
      fmt::print("{} {}\n", frame.index, scene::colourHash(frame.image));
    }
  }

  std::filesystem::path fileFor(int frame) const {
    if (output_.empty() || !all_ || isWrittenInPlace(output_)) return output_;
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
  oracle::SnapshotRequest snapshot_;
  oracle::GpuChoice gpu_;
  ReplayArguments replay_{limits};
  std::size_t digits_ = 1;
  Json frames_ = Json::array();
  Json warnings_ = Json::array();
};

const Registration<RenderCommand> kRender("render", "Render a scene to PNG files or hashes");

}  // namespace
}  // namespace s3dref::cli
