#pragma once

#include <optional>

#include "oracle/conform/backend.h"
#include "scene/render.h"

namespace s3dref::oracle {

// scene::renderScript for a backend. Errors that are not the scene's become warnings. Throws SceneError, also
// for a BackendFailure.
void renderOnBackend(Backend& backend, const scene::Script& script, std::optional<int> onlyFrame,
                     const scene::FrameReceiver& receive, const scene::WarningReceiver& warn);

}  // namespace s3dref::oracle
