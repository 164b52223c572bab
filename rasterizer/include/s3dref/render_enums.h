#pragma once

#include <cstdint>

// The fixed-function choices of Stage3D. Names are the ActionScript strings.
namespace s3dref {

enum class BlendFactor : std::uint8_t {
  zero,
  one,
  sourceColor,
  sourceAlpha,
  destinationColor,
  destinationAlpha,
  oneMinusSourceColor,
  oneMinusSourceAlpha,
  oneMinusDestinationColor,
  oneMinusDestinationAlpha,
};

// Bits 0, 1 and 2 of a value say whether it passes on less, equal and greater.
enum class CompareMode : std::uint8_t {
  never,
  less,
  equal,
  lessEqual,
  greater,
  notEqual,
  greaterEqual,
  always
};

enum class StencilAction : std::uint8_t {
  keep,
  zero,
  set,
  invert,
  incrementSaturate,
  decrementSaturate,
  incrementWrap,
  decrementWrap,
};

// The front is clockwise on the screen.
enum class TriangleFace : std::uint8_t { none, front, back, frontAndBack };

enum class VertexFormat : std::uint8_t { float1, float2, float3, float4, bytes4 };

enum class FillMode : std::uint8_t { solid, wireframe };

// `documented` tests depth first and writes it at once, as Adobe describes; `gpu` tests stencil first.
enum class TestOrder : std::uint8_t { documented, gpu };

}  // namespace s3dref
