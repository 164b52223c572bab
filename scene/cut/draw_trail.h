#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "scene/cut/effects.h"

namespace s3dref::scene {

enum class DrawFate : std::uint8_t {
  shown,
  dropped,
  afterLastFrame,
  cleared,
  unreadTexture,
  unshownBackBuffer,
};

// "the draw is never shown: it comes after the last frame"
std::string_view describeFate(DrawFate fate);

struct FollowedDraw {
  const Call* call;
  DrawFate fate;
};

// Which draws reach a frame, directly or through textures, depth and stencil: those without `throws`, in
// order. It looks at the calls alone, so a draw that touches no pixel may count as shown. There are none
// until the log reaches the scene's last frame.
std::vector<FollowedDraw> followDraws(const EffectLog& log);

// Whether the scene says that no draw is meant to show, and none does.
bool hidesDrawsOnPurpose(const Script& script, const std::vector<FollowedDraw>& draws);

}  // namespace s3dref::scene
