#pragma once

#include <bitset>

#include "rasterizer/draw.h"
#include "rasterizer/zeroed_memory.h"

namespace s3dref::raster {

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
};

// The texels of all faces and levels of a texture, in one block laid out by levelStart().
class TextureStore : public Contents {
 public:
  explicit TextureStore(const Texture& texture);

  TexelFormat format() const { return format_; }

  void write(int face, int level, Texels texels);
  Texels read(int face, int level);
  SampledTexture sampledAs(const SamplerBinding& binding);

  // Level 0, as bgra8 or half floats. The other levels follow it when they are next needed.
  std::uint8_t* renderInto(int face);
  // Has the system provide level 0's pages now, and not one by one during a frame.
  void touchMemory(int face);

 private:
  std::size_t texelCount(int level) const;
  std::uint8_t* address(int face, int level);
  void widenToBgra8();
  void refreshMipmaps();
  void halve(int face, int level);

  const Texture& texture_;  // owns this
  TexelFormat format_;
  int faceStride_;
  ZeroedMemory memory_;
  std::bitset<6> staleMipmaps_;
};

}  // namespace s3dref::raster
