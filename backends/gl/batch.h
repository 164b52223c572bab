#pragma once

#include <optional>
#include <span>

#include "backends/gl/state.h"
#include "backends/gl/texture.h"

namespace s3dref::backends::gl {

// Carries out an engine's calls, inside one Device::run.
class Batch {
 public:
  void prepare(const raster::Program& program);
  void write(const raster::Buffer& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes);
  void write(const raster::Texture& texture, int face, int level, raster::Texels texels);
  void reserve(const raster::Target& target);
  void clear(const raster::Target& target, const raster::Clear& values);
  void draw(const raster::Target& target, const raster::Draw& call);
  void present(const raster::Target& target);
  raster::Texels read(const raster::Texture& texture, int face, int level);
  std::vector<std::uint32_t> readDepthStencil(const raster::Target& target);

 private:
  void forgetBindings();
  void bind(const raster::Target& target, TextureStore::Colours colours);
  // Binds the target with its contents as they stand.
  void resume(const raster::Target& target);

  std::optional<Object> framebuffer_;
  std::optional<raster::Target> boundTarget_;
  State state_;
};

}  // namespace s3dref::backends::gl
