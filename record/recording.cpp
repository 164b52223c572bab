#include "record/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/os/files.h"
#include "record/scene_folder.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"

namespace s3dref::record {
namespace {

bool isSceneFile(const std::filesystem::path& source) {
  std::string extension = source.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension == ".json" || is_regular_file(source / "scene.json");
}

// The source went on as if these calls had worked.
void warnOfErrors(const scene::Script& script, const Warn& warn) {
  std::map<std::pair<std::string_view, int>, int> counts;
  for (const scene::Call& call : script.calls) {
    if (call.throws != 0) ++counts[{call.method().name, call.throws}];
  }
  for (const auto& [error, count] : counts) {
    warn(fmt::format("{}: Flash would throw Error #{} from {} ({} {}); the scene says so with \"throws\"",
                     script.name, error.second, error.first, count, count == 1 ? "call" : "calls"));
  }
}

}  // namespace

Recording recordFrames(const std::filesystem::path& source, const std::filesystem::path& folder,
                       const RecordOptions& options, const Warn& warn) {
  if (exists(folder) && !is_directory(folder))
    throw FileError(folder, "a recording needs a folder, and this is a file");
  if (isSceneFile(source) && (!options.run.inputEvents.empty() || options.run.stageSize))
    throw FileError(source, "--input and --size are for a movie; a scene's calls are already made");
  scene::FrameRange frames = options.frames.value_or(kUsualFrames);
  const scene::Script whole = scene::withErrorsMarked(
      isSceneFile(source) ? scene::loadScript(source, {.limitFactor = options.run.limits.factor})
                          : runMovie(source, frames.last + 1, options.run, warn));

  if (whole.frameCount == 0) throw FileError(source, "no call yields a frame that Flash would show");
  const int last = whole.frameCount - 1;
  if (frames.first > last)
    throw FileError(source, fmt::format("there is no frame {}; the last is {}", frames.first, last));
  if (frames.last > last && options.frames)
    throw FileError(source, fmt::format("there is no frame {}; the last is {}", frames.last, last));
  frames.last = std::min(frames.last, last);

  scene::Script kept = keepFrames(whole, frames);
  warnOfErrors(kept, warn);
  kept.description =
      fmt::format("Frames {} to {} of {}", frames.first, frames.last, source.filename().string());
  Recording recording{folder / "scene.json", frames, kept.frameCount - (frames.last - frames.first + 1),
                      kept.calls.size(), callOfFrame(whole, frames.last).index + 1};
  recording.bytes = saveSceneFolder(std::move(kept), folder);
  return recording;
}

}  // namespace s3dref::record
