#pragma once

#include <map>

#include "rasterizer/rules/colour.h"
#include "rasterizer/rules/texture_store.h"

// What the reference engine keeps for each resource.
namespace s3dref::raster::reference {

struct StoredBuffer : Contents {
  explicit StoredBuffer(const Buffer& buffer) : memory(buffer.byteCount) {}

  ZeroedMemory memory;
};

// Samples lie row by row, with those of one pixel side by side.
struct StoredTexture : TextureStore {
  using TextureStore::TextureStore;

  std::array<std::vector<Texel>, 6> samples;               // by face; empty unless it is multisampled
  std::map<int, std::vector<std::uint32_t>> depthStencil;  // by sample count
};

inline std::uint8_t* bytesOf(const BufferPtr& buffer) {
  return contentsOf<StoredBuffer>(*buffer).memory.data();
}
inline StoredTexture& storeOf(const TexturePtr& texture) { return contentsOf<StoredTexture>(*texture); }

}  // namespace s3dref::raster::reference
