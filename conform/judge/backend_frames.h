#pragma once

#include <optional>

#include "backends/common/backend.h"
#include "scene/render.h"

namespace s3dref::conform {

// scene::renderFrame for a backend, or with `wantsAll` scene::renderFrames. Errors that are not the scene's
// become warnings. Throws SceneError, also for a BackendFailure.
void renderOnBackend(backends::Backend& backend, const scene::Script& script, std::optional<int> onlyFrame,
                     bool wantsAll, const scene::FrameReceiver& receive, const scene::WarningReceiver& warn);

}  // namespace s3dref::conform
