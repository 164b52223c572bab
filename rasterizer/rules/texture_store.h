#pragma once

#include <atomic>
#include <bitset>
#include <map>
#include <mutex>

#include "rasterizer/draw.h"
#include "rasterizer/zeroed_memory.h"

namespace s3dref::raster {

class TextureStore;

// Where a texture's texels are, and how one draw samples them.
struct SampledTexture {
  const std::uint8_t* texels = nullptr;
  TexelFormat format = TexelFormat::bgra8;
  int width = 0;
  int height = 0;
  int faceStride = 0;  // texels
  int finestLevel = 0;
  int lastLevel = 0;
  bool cube = false;
  agal::SamplerState state;
  TextureStore* packed = nullptr;  // if set, a level must be asked of it before it is read
};

// The texels of all faces and levels of a texture, in one block laid out by levelStart(). The system
// is slow to provide memory, so no level is touched before it is written or needed.
class TextureStore : public Contents {
 public:
  explicit TextureStore(const Texture& texture);

  TexelFormat format() const { return format_; }

  void write(int face, int level, Texels texels);
  Texels read(int face, int level);
  SampledTexture sampledAs(const SamplerBinding& binding);

  // Any number of threads may ask at once. Throws what the texels' `unpack` throws.
  void need(int face, int level) {
    if (isPacked(face, level)) unpack(face, level, true);
  }
  // The same, but it neither waits for another thread nor throws. Gives whether the level is there.
  bool offer(int face, int level) { return !isPacked(face, level) || unpack(face, level, false); }

  // Brings a level's texels into memory. sampledAs() does so only for the levels that its binding reads.
  void settle(int face, int level);

  // Level 0, as bgra8 or half floats. The other levels follow it when they are next needed.
  std::uint8_t* renderInto(int face);
  // For a level that is about to be overwritten.
  void forget(int face, int level);

 private:
  // So that a tile's rows touch no more lines than they must, and share none with another thread's.
  struct alignas(64) CacheLine : std::array<std::uint8_t, 64> {};

  struct PackedLevel {
    std::mutex mutex;
    Texels::Unpack unpack;
  };

  std::unique_ptr<CacheLine[]> allocate(TexelFormat format) const;
  bool isPacked(int face, int level) const {
    return (packedLevels_[face].load(std::memory_order_acquire) >> level & 1) != 0;
  }
  bool unpack(int face, int level, bool insists);
  std::span<std::uint8_t> roomOf(int face, int level);
  std::size_t texelCount(int level) const;
  std::uint8_t* address(int face, int level);
  void widenToBgra8();
  void refreshMipmaps();
  void halve(int face, int level);

  const Texture& texture_;  // owns this
  TexelFormat format_;
  int faceStride_;
  std::unique_ptr<CacheLine[]> memory_;
  // By face, a bit for each level whose texels are not in memory yet.
  std::array<std::uint32_t, 6> blankLevels_{};
  std::array<std::atomic<std::uint32_t>, 6> packedLevels_{};
  std::map<std::pair<int, int>, PackedLevel> packed_;
  std::bitset<6> staleMipmaps_;
};

}  // namespace s3dref::raster
