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
    if ((packedLevels_[face].load(std::memory_order_acquire) >> level & 1) != 0) unpack(face, level);
  }

  // Level 0, as bgra8 or half floats. The other levels follow it when they are next needed.
  std::uint8_t* renderInto(int face);
  // Has the system provide level 0's pages now, and not one by one during a frame.
  void touchMemory(int face);

 private:
  struct PackedLevel {
    std::mutex mutex;
    Texels::Unpack unpack;
  };

  void unpack(int face, int level);
  void forget(int face, int level);
  void settle(int face, int level);
  std::span<std::uint8_t> roomOf(int face, int level);
  std::size_t texelCount(int level) const;
  std::uint8_t* address(int face, int level);
  void widenToBgra8();
  void refreshMipmaps();
  void halve(int face, int level);

  const Texture& texture_;  // owns this
  TexelFormat format_;
  int faceStride_;
  std::unique_ptr<std::uint8_t[]> memory_;
  // By face, a bit for each level whose texels are not in memory yet.
  std::array<std::uint32_t, 6> blankLevels_{};
  std::array<std::atomic<std::uint32_t>, 6> packedLevels_{};
  std::map<std::pair<int, int>, PackedLevel> packed_;
  std::bitset<6> staleMipmaps_;
};

}  // namespace s3dref::raster
