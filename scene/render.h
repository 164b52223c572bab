#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scene/play/replay.h"

// A replay for those who want only its frames and warnings.
namespace s3dref::scene {

using FrameReceiver = std::function<void(Frame&&)>;
using WarningReceiver = std::function<void(const std::string&)>;

// The warnings of warnings.h come at the end, also if the scene fails. Both throw SceneError.

// Plays all calls, and hands over each frame.
void renderFrames(const Script& script, const ReplayOptions& options, const FrameReceiver& receive,
                  const WarningReceiver& warn = nullptr);
// That of options.excerpt, or else this one, or else the last, when later calls are checked too. It plays
// only the calls that it needs.
Frame renderFrame(const Script& script, const ReplayOptions& options, std::optional<int> frame = std::nullopt,
                  const WarningReceiver& warn = nullptr);

}  // namespace s3dref::scene
