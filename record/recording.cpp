#include "record/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/os/files.h"
#include "harness/suites/discovery.h"
#include "record/recipe.h"
#include "scene/cut/warnings.h"
#include "scene/format/project_files.h"
#include "scene/play/dry_run.h"

namespace s3dref::record {
namespace {

bool isSceneFile(const std::filesystem::path& source) {
  return harness::hasExtension(source.string(), ".json") || is_regular_file(source / "scene.json");
}

// The source went on as if these calls had worked.
void warnOfErrors(const scene::Script& script, const Warn& warn) {
  std::map<std::pair<std::string_view, int>, std::vector<const scene::Call*>> alike;
  for (const scene::Call& call : script.calls) {
    if (call.throws != 0) alike[{call.method().name, call.throws}].push_back(&call);
  }
  for (const auto& [error, all] : alike) {
    warn(fmt::format("{}: Flash would throw Error #{}{}; the scene says so with \"throws\"",
                     describeCall(script, *all.front()), error.second,
                     all.size() > 1 ? fmt::format(", as from {} more such calls", all.size() - 1) : ""));
  }
}

// Less those of the frames that marking the errors took away.
std::vector<scene::Screenshot> screenshotsAfterMarking(const scene::Script& source,
                                                       const scene::Script& marked) {
  const auto presents = [](const scene::Call& call) {
    return call.is<calls::Present, calls::DrawToBitmapData>();
  };
  std::vector<scene::Screenshot> kept;
  auto screenshot = source.screenshots.begin();
  auto twin = marked.calls.begin();
  for (const scene::Call& call : source.calls) {
    if (!presents(call) || screenshot == source.screenshots.end()) continue;
    twin = std::find_if(twin, marked.calls.end(), presents);
    const bool stays = twin++->yieldsFrame();
    if (call.yieldsFrame() && stays) kept.push_back(*screenshot);
    if (call.yieldsFrame()) ++screenshot;
  }
  return kept;
}

std::optional<std::string> whyNothingShows(const scene::Script& script) {
  const auto isDraw = [](const scene::Call& call) { return call.role() == scene::Role::draw; };
  const auto works = [&](const scene::Call& call) { return isDraw(call) && call.throws == 0; };
  if (std::ranges::any_of(script.calls, works))
    return scene::whyNoDrawShows(script) ? std::optional("every draw is dropped or never shown")
                                         : std::nullopt;
  if (std::ranges::any_of(script.calls, isDraw)) return "every draw throws";
  return "nothing is drawn in these frames; it may need later --frames, --input, or a file that it cannot "
         "load";
}

}  // namespace

Recording recordFrames(const std::filesystem::path& source, const RecordOptions& options, const Warn& warn) {
  if (scene::isRecipe(source)) {
    RecordOptions merged = options;
    const std::filesystem::path named = readRecipe(source, merged);
    if (isSceneFile(named) || scene::isRecipe(named))
      throw FileError(source, "a recipe must name a movie or a page");
    return recordFrames(named, merged, warn);
  }
  const RunOptions& run = options.run;
  const bool isScene = isSceneFile(source);
  if (isScene && (!run.inputEvents.empty() || run.stageSize || !run.root.empty() || !run.mappings.empty()))
    throw FileError(
        source,
        "--input, --size, --root and --map are for a movie or page; a scene's calls are already made");
  scene::FrameRange frames = options.frames.value_or(kUsualFrames);
  scene::Script whole = isScene ? scene::loadScript(source, {.limitFactor = run.limits.factor})
                                : runMovie(source, frames, run, warn);
  {
    scene::Script marked = scene::withErrorsMarked(whole);
    marked.screenshots = screenshotsAfterMarking(whole, marked);
    whole = std::move(marked);
  }

  if (whole.frameCount == 0) {
    warnOfErrors(whole, warn);
    throw FileError(source, "no call yields a frame that Flash would show");
  }
  const int last = whole.frameCount - 1;
  if (frames.first > last)
    throw FileError(source, fmt::format("there is no frame {}; the last is {}", frames.first, last));
  if (frames.last > last && options.frames)
    throw FileError(source, fmt::format("there is no frame {}; the last is {}", frames.last, last));
  frames.last = std::min(frames.last, last);

  Recording recording{keepFrames(whole, frames), frames};
  scene::Script& kept = recording.script;
  kept.description =
      fmt::format("Frames {} to {} of {}", frames.first, frames.last, source.filename().string());
  recording.leadingFrames = kept.frameCount - (frames.last - frames.first + 1);
  recording.callsMade = callOfFrame(whole, frames.last).index + 1;
  if (std::ssize(whole.screenshots) > frames.last) {
    kept.screenshots.resize(recording.leadingFrames);
    kept.screenshots.insert(kept.screenshots.end(), whole.screenshots.begin() + frames.first,
                            whole.screenshots.begin() + frames.last + 1);
  }
  warnOfErrors(kept, warn);
  if (!isScene) recording.whyEmpty = whyNothingShows(kept);
  return recording;
}

}  // namespace s3dref::record
