#pragma once

#include "rasterizer/forwarding_engine.h"

namespace s3dref::oracle::range {

// Draws the reference frame beside the ranges. A resource's contents belong to one engine, so this one gets a
// twin of each.
class ReferenceTwin final : public raster::ForwardingEngine {
 public:
  ReferenceTwin();

  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override;
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override;
  void clear(const raster::Target& target, const raster::Clear& values) override;
  void draw(const raster::Target& target, raster::Draw call) override;
  void present(const raster::Target& target) override;
  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override;
};

}  // namespace s3dref::oracle::range
