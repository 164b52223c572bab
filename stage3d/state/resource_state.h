#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <vector>

#include "rasterizer/resources.h"
#include "s3dref/resources.h"
#include "stage3d/state/profile_limits.h"

// What stands behind the public resource handles: all that validation needs to know. The contents are the
// engine's, and queued commands keep them alive by `storage`.
namespace s3dref::stage3d {

struct ContextState;

class ResourceState {
 public:
  explicit ResourceState(ResourceKind resourceKind) : kind(resourceKind) {}
  ResourceState(const ResourceState&) = delete;
  ResourceState& operator=(const ResourceState&) = delete;
  virtual ~ResourceState();

  virtual ResourceInfo info() const = 0;

  bool alive() const { return context != nullptr; }
  // Leaves the context and lets go of the contents.
  void release();
  // False if the resource was disposed, as Flash then ignores the upload. Throws if the context was.
  bool takesUploads() const;

  const ResourceKind kind;
  ContextState* context = nullptr;  // null once either is disposed
  bool disposedItself = false;
  // Its place among those that a listener has heard of.
  struct {
    std::shared_ptr<const int> series;
    int number = -1;
  } serial;

  // The ledger's.
  std::list<ResourceState*>::iterator entry;
  std::uint64_t charge = 0;

 private:
  virtual void dropStorage() = 0;
};

struct BufferState : ResourceState {
  using ResourceState::ResourceState;

  ResourceInfo info() const override;
  std::size_t bytesPerElement() const { return kind == ResourceKind::indexBuffer ? 2 : 4 * wordsPerVertex; }
  std::size_t byteCount() const { return bytesPerElement() * count; }

  raster::BufferPtr storage;
  int count = 0;  // of vertices or indices
  BufferUsage usage = BufferUsage::staticDraw;
  bool uploaded = false;

  int wordsPerVertex = 1;
  int instancesPerElement = 0;  // 0: indexed by vertex

  // A copy, so that a draw's indices are checked without waiting for the engine.
  std::vector<std::uint16_t> indices;
  int indexCeiling = 0;  // no index is above it

 private:
  void dropStorage() override;
};

struct ProgramState : ResourceState {
  ProgramState() : ResourceState(ResourceKind::program) {}

  ResourceInfo info() const override;

  raster::ProgramPtr storage;  // null before the first upload
  int vertexTokens = 0;
  int fragmentTokens = 0;

 private:
  void dropStorage() override { storage.reset(); }
};

constexpr bool isCompressed(TextureFormat format) {
  return format == TextureFormat::compressed || format == TextureFormat::compressedAlpha;
}

// Compressed textures are held decoded.
raster::TexelFormat texelFormatOf(TextureFormat format);

struct TextureState : ResourceState {
  using ResourceState::ResourceState;
  using LevelSet = std::uint32_t;  // bit n stands for level n

  ResourceInfo info() const override;
  void allocate();

  bool isCube() const { return kind == ResourceKind::cubeTexture; }
  bool hasMipmaps() const { return isCube() || kind == ResourceKind::texture; }
  int faceCount() const { return isCube() ? kCubeFaces : 1; }
  int levelCount() const { return hasMipmaps() ? raster::fullChainLength(width, height) : 1; }
  LevelSet wholeChain() const { return (1U << levelCount()) - 1; }
  LevelSet levelsOnEveryFace() const;
  bool isBlank() const { return filledLevels == decltype(filledLevels){}; }

  // Level 0 and the uploaded smaller levels of every face, as a GPU would hold them.
  std::uint64_t bytesAs(TextureFormat asFormat) const;

  raster::TexturePtr storage;  // null in a video texture with no frame yet
  TextureFormat format = TextureFormat::bgra;
  int width = 0;
  int height = 0;
  int streamingLevels = 0;
  std::array<LevelSet, kCubeFaces> filledLevels{};  // by an upload or by rendering
  LevelSet countedLevels = 1;
  bool cleared = false;  // as a render target

 private:
  void dropStorage() override { storage.reset(); }
};

}  // namespace s3dref::stage3d
