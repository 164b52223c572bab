#pragma once

#include "backends/gl/device.h"
#include "rasterizer/resources.h"

// OpenGL's pixel storage, and copies to, from and within it. For use inside Device::run. Everything here
// changes the driver's bindings.
namespace s3dref::backends::gl {

// A texel format as OpenGL holds it.
enum class Storage : std::uint8_t { bgra8, rgba8, rgb565, rgba4444, rgbaHalf };

// One level of one face of a texture, or a renderbuffer.
struct Image {
  GLenum target = GL_TEXTURE_2D;  // or a cube's face, or GL_RENDERBUFFER
  GLuint name = 0;
  int level = 0;
  int width = 0;
  int height = 0;
  Storage storage = Storage::rgba8;

  void attach(GLenum framebuffer, GLenum attachment) const;
  // These two are for textures. They take any format, and give bgra8 unless the storage is rgbaHalf.
  void upload(raster::Texels texels) const;
  raster::Texels download() const;
};

Storage storageFor(raster::TexelFormat format);

// Every face and level exists, with undefined contents.
Object allocateTexture(const raster::Texture& shape, Storage storage);
Object allocateColourSamples(int width, int height, int samples, Storage storage);
Object allocateDepthStencil(int width, int height, int samples);

// Resolves samples, or halves the size with a box filter.
void blit(const Image& from, const Image& to);
// Gives every sample its pixel's colour.
void spreadToSamples(const Image& from, const Image& to);

}  // namespace s3dref::backends::gl
