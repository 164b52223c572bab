#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scene/play/replay.h"

// A replay for those who want only its frames and warnings.
namespace s3dref::scene {

using FrameReceiver = std::function<void(Frame&&)>;
using WarningReceiver = std::function<void(const std::string&)>;

// Hands over one frame, or all. The warnings of warnings.h come at the end, also if the scene fails.
// Throws SceneError, also if the scene has no such frame.
void renderScript(const Script& script, const ReplayOptions& options, std::optional<int> onlyFrame,
                  const FrameReceiver& receive, const WarningReceiver& warn = nullptr);

// Both throw SceneError if the scene yields no such frame.
void requireFrame(const Script& script, int frame);
int lastFrameOf(const Script& script);

}  // namespace s3dref::scene
