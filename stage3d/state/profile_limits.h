#pragma once

#include <cstdint>

#include "s3dref/resources.h"

// What each profile allows, apart from the registers and tokens that agal_vm checks.
namespace s3dref::stage3d {

inline constexpr int kMaxVertices = 65536;
inline constexpr int kMaxWordsPerVertex = 64;
inline constexpr int kMaxIndices = 0xF0000 - 1;
inline constexpr int kMaxCubeSide = 1024;
inline constexpr int kMaxVideoSide = 4096;
inline constexpr int kMinCompressedSide = 4;
inline constexpr int kMinBackBufferSide = 32;
inline constexpr int kMaxDrawsPerFrame = 32768;
inline constexpr int kCubeFaces = 6;

constexpr int maxTextureSide(Profile profile) { return profile >= Profile::baselineExtended ? 4096 : 2048; }
constexpr bool hasRectangleTextures(Profile profile) { return profile >= Profile::baseline; }
constexpr bool hasHalfFloatTextures(Profile profile) { return profile >= Profile::standardConstrained; }
constexpr bool hasMultipleTargets(Profile profile) { return profile >= Profile::standard; }
constexpr bool hasInstancing(Profile profile) { return profile >= Profile::standardExtended; }

// For all the living resources of one kind together.
struct Budget {
  int count;
  std::uint64_t megabytes;
};

constexpr Budget budgetOf(ResourceKind kind, Profile profile) {
  switch (kind) {
    case ResourceKind::vertexBuffer:
    case ResourceKind::cubeTexture: return {4096, 256};
    case ResourceKind::indexBuffer: return {4096, 128};
    case ResourceKind::program: return {4096, 16};
    case ResourceKind::texture:
    case ResourceKind::rectangleTexture: return {4096, profile >= Profile::standardExtended ? 2048U : 512U};
    case ResourceKind::videoTexture: break;
  }
  return {4, 0};
}

}  // namespace s3dref::stage3d
