#pragma once

#include <optional>

#include "backends/common/backend.h"
#include "scene/play/render.h"

namespace s3dref::conform {

// scene::renderScript for a backend. Errors that are not the scene's become warnings. Throws SceneError, also
// for a BackendFailure.
void renderOnBackend(backends::Backend& backend, const scene::Script& script, std::optional<int> onlyFrame,
                     const scene::FrameReceiver& receive, const scene::WarningReceiver& warn);

}  // namespace s3dref::conform
