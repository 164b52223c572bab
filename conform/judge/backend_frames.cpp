#include "conform/judge/backend_frames.h"

#include <fmt/format.h>

#include "conform/judge/call_errors.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {

void renderOnBackend(backends::Backend& backend, const scene::Script& script, std::optional<int> onlyFrame,
                     bool wantsAll, const scene::FrameReceiver& receive, const scene::WarningReceiver& warn) {
  // A scene's own faults are told in our words.
  const int frame = onlyFrame.value_or(scene::lastFrameOf(script));
  for (const std::string& warning : surveyFrame(script, frame, {}, !onlyFrame, warn).warnings) warn(warning);
  const scene::Script played = onlyFrame ? withCalls(script, upToFrame(script, frame).calls) : script;
  try {
    const backends::Rendering rendering = backend.render(played);
    for (const ErrorMismatch& mismatch : compareErrors(played, rendering))
      warn(fmt::format("{}: on the backend, {}", script.name, describe(played, mismatch)));
    if (rendering.frameCount != played.frameCount) {
      throw SceneError(fmt::format("{}: the backend gave {} frames instead of {}", script.name,
                                   rendering.frameCount, played.frameCount));
    }
    for (int index = wantsAll ? 0 : frame; index <= frame; ++index)
      receive({index, rendering.frame(index), {}});
  } catch (const backends::BackendFailure& failure) {
    throw SceneError(fmt::format("{}: {}: {}", script.name, nameOf(failure.status), failure.what()));
  }
}

}  // namespace s3dref::conform
