#include "conform/judge/backend_frames.h"

#include <fmt/format.h>

#include "conform/judge/call_errors.h"
#include "scene/play/idle_engine.h"

namespace s3dref::conform {

void renderOnBackend(backends::Backend& backend, const scene::Script& script, std::optional<int> onlyFrame,
                     const scene::FrameReceiver& receive, const scene::WarningReceiver& warn) {
  // A scene's own faults are told in our words.
  scene::renderScript(
      script, {.engine = std::make_shared<scene::IdleEngine>()}, onlyFrame, [](scene::Frame&&) {}, warn);
  backends::Rendering rendering;
  try {
    rendering = backend.render(script);
  } catch (const backends::BackendFailure& failure) {
    throw SceneError(fmt::format("{}: {}: {}", script.name, nameOf(failure.status), failure.what()));
  }
  for (const ErrorMismatch& mismatch : compareErrors(script, rendering))
    warn(fmt::format("{}: on the backend, {}", script.name, describe(script, mismatch)));
  if (std::ssize(rendering.frames) != script.frameCount) {
    throw SceneError(fmt::format("{}: the backend gave {} frames instead of {}", script.name,
                                 rendering.frames.size(), script.frameCount));
  }
  for (int index = 0; index < script.frameCount; ++index) {
    if (onlyFrame.value_or(index) == index) receive({index, std::move(rendering.frames[index]), {}});
  }
}

}  // namespace s3dref::conform
