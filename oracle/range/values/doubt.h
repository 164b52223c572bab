#pragma once

#include <cstdint>

namespace s3dref::oracle {

// A pixel with a wider range in any channel counts as unjudged, though it still fails outside that range.
inline constexpr int kWidestJudgedRange = 64;

// What a draw did that left a pixel unjudged.
enum class Doubt : std::uint8_t {
  undefinedPosition,
  undefinedColour,
  anisotropy,  // these three leave the program's colour uncertain
  renderedTexture,
  magnifiedError,
  discard,
  depthOrStencil,
  edge,
  blending,
};
inline constexpr int kDoubtCount = static_cast<int>(Doubt::blending) + 1;

}  // namespace s3dref::oracle
