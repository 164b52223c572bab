#pragma once

#include <cstdint>

// The Stage3D enums that AGAL shares with Context3D. Names are the ActionScript strings.
namespace s3dref {

enum class ProgramType : std::uint8_t { vertex, fragment };

// In rising order of ability.
enum class Profile : std::uint8_t {
  baselineConstrained,
  baseline,
  baselineExtended,
  standardConstrained,
  standard,
  standardExtended,
  enhanced,
};

// The values of these three are those of an AGAL sampler token.
enum class WrapMode : std::uint8_t { clamp, repeat, clamp_u_repeat_v, repeat_u_clamp_v };
enum class MipFilter : std::uint8_t { mipnone, mipnearest, miplinear };
enum class TextureFilter : std::uint8_t {
  nearest,
  linear,
  anisotropic2x,
  anisotropic4x,
  anisotropic8x,
  anisotropic16x,
};

}  // namespace s3dref
