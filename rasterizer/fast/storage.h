#pragma once

#include <map>

#include "rasterizer/rules/texture_store.h"

// What the fast engine keeps for buffers and textures.
namespace s3dref::raster::fast {

// Waiting draws share the memory, so a write to it first makes a copy.
struct StoredBuffer : Contents {
  explicit StoredBuffer(const Buffer& buffer) : memory(std::make_shared<ZeroedMemory>(buffer.byteCount)) {}

  std::shared_ptr<ZeroedMemory> memory;
};

// One tile's depth and stencil between passes, in TileBuffer's layout.
struct StoredDepthTile {
  std::vector<std::uint32_t> words;  // empty while all samples hold `uniform`
  std::uint32_t uniform = 0;
};

// The samples of those quads of a tile whose samples differ. The texture itself holds the others.
struct StoredSampleTile {
  std::vector<std::uint16_t> quads;
  std::vector<std::uint32_t> words;
};

struct StoredSamples {
  int count = 1;
  std::vector<StoredSampleTile> tiles;
};

struct StoredTexture : TextureStore {
  using TextureStore::TextureStore;

  std::array<StoredSamples, 6> samples;                      // by face
  std::map<int, std::vector<StoredDepthTile>> depthStencil;  // by sample count
  std::uint64_t lastPass = 0;                                // that reads or writes it
};

inline StoredTexture& storeOf(const TexturePtr& texture) { return contentsOf<StoredTexture>(*texture); }

}  // namespace s3dref::raster::fast
