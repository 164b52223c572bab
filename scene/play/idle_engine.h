#pragma once

#include "rasterizer/engine.h"

namespace s3dref::scene {

// Draws nothing and keeps nothing, for replays that only ask what Stage3D makes of the calls.
class IdleEngine : public raster::Engine {
 public:
  void write(const raster::BufferPtr& /*buffer*/, std::size_t /*byteOffset*/,
             std::span<const std::uint8_t> /*bytes*/) override {}
  void write(const raster::TexturePtr& /*texture*/, int /*face*/, int /*level*/,
             raster::Texels /*texels*/) override {}
  void clear(const raster::Target& /*target*/, const raster::Clear& /*values*/) override {}
  void draw(const raster::Target& /*target*/, raster::Draw /*call*/) override {}
  void finish() override {}
  void present(const raster::Target& /*target*/) override {}

  raster::Texels read(const raster::TexturePtr& texture, int /*face*/, int level) override {
    return raster::blankTexels(texture->format, texture->levelWidth(level), texture->levelHeight(level));
  }
  std::vector<std::uint32_t> readDepthStencil(const raster::Target& /*target*/) override { return {}; }
};

}  // namespace s3dref::scene
