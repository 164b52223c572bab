#pragma once

#include <cstdint>

namespace s3dref::oracle {

// A pixel with a wider range in any channel counts as unjudged, though it still fails outside that range.
inline constexpr int kWidestJudgedRange = 64;

// Where the width of a pixel's range comes from.
enum class Doubt : std::uint8_t {
  undefinedPosition,
  undefinedColour,
  discard,
  depthOrStencil,
  edge,
  blending,
  anisotropy,
  renderedTexture,
  magnifiedError,  // when errors are traced, one of those below stands in its place
  vertexProgram,
  snapping,
  interpolation,
  rounding,
  function,
  levelOfDetail,
  filtering,
  texels,
};
inline constexpr int kDoubtBits = 5;

}  // namespace s3dref::oracle
