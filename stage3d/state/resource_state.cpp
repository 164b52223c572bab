#include "stage3d/state/resource_state.h"

#include <bit>

#include "stage3d/atf/blocks.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

std::uint64_t levelBytes(TextureFormat format, int width, int height) {
  if (isCompressed(format))
    return atf::blockBytes(BlockFamily::dxt, format == TextureFormat::compressedAlpha, width, height);
  return static_cast<std::uint64_t>(width) * height * raster::bytesPerTexel(texelFormatOf(format));
}

}  // namespace

ResourceState::~ResourceState() {
  if (!alive()) return;
  context->report(calls::DisposeResource{}, this);
  context->ledger.remove(*this);
}

void ResourceState::release() {
  context->ledger.remove(*this);
  context = nullptr;
  dropStorage();
}

bool ResourceState::takesUploads() const {
  if (disposedItself) return false;
  if (!alive()) throw flashError(3694, "its context is disposed");
  return true;
}

ResourceInfo BufferState::info() const {
  return {.kind = kind, .width = count, .height = wordsPerVertex, .bytes = byteCount(), .usage = usage};
}

void BufferState::dropStorage() {
  storage.reset();
  indices = std::vector<std::uint16_t>();
}

ResourceInfo ProgramState::info() const {
  return {.kind = kind, .width = vertexTokens, .height = fragmentTokens, .bytes = charge};
}

raster::TexelFormat texelFormatOf(TextureFormat format) {
  switch (format) {
    case TextureFormat::bgraPacked4444: return raster::TexelFormat::bgra4444;
    case TextureFormat::bgrPacked565: return raster::TexelFormat::bgr565;
    case TextureFormat::rgbaHalfFloat: return raster::TexelFormat::rgbaHalf;
    default: return raster::TexelFormat::bgra8;
  }
}

ResourceInfo TextureState::info() const {
  return {kind, format, width, height, std::popcount(countedLevels), bytesAs(format)};
}

void TextureState::allocate() {
  storage = std::make_shared<raster::Texture>(
      raster::Texture{texelFormatOf(format), width, height, levelCount(), faceCount()});
}

TextureState::LevelSet TextureState::levelsOnEveryFace() const {
  LevelSet levels = filledLevels[0];
  for (int face = 1; face < faceCount(); ++face) levels &= filledLevels[face];
  return levels;
}

std::uint64_t TextureState::bytesAs(TextureFormat asFormat) const {
  if (kind == ResourceKind::videoTexture) return 0;  // Flash leaves video out of totalGPUMemory
  std::uint64_t bytes = 0;
  for (int level = 0; level < levelCount(); ++level) {
    if ((countedLevels >> level & 1) == 0) continue;
    bytes += levelBytes(asFormat, std::max(1, width >> level), std::max(1, height >> level));
  }
  return bytes * faceCount();
}

}  // namespace stage3d

void Resource::dispose() {
  auto& resource = stage3d::Access::self<stage3d::ResourceState>(*this);
  resource.disposedItself = true;
  if (!resource.alive()) return;
  resource.context->report(calls::DisposeResource{}, &resource);
  resource.context->targets.forget(resource);
  resource.release();
}

ResourceInfo Resource::info() const { return stage3d::Access::self<stage3d::ResourceState>(*this).info(); }

}  // namespace s3dref
