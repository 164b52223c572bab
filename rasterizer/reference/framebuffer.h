#pragma once

#include "rasterizer/reference/storage.h"

namespace s3dref::raster::reference {

// The samples of a target, for the length of one call. Pixels are numbered row by row.
class Framebuffer {
 public:
  explicit Framebuffer(const Target& target);

  const Target& target() const { return target_; }

  std::uint32_t& depthStencil(int pixel, int sample) { return (*depthStencil_)[place(pixel, sample)]; }
  Texel colour(std::size_t slot, int pixel, int sample) const;
  void setColour(std::size_t slot, int pixel, int sample, const Texel& texel);

  // Brings the pixel in each texture up to date with its samples.
  void resolve(int pixel);
  void clear(const Clear& values);

 private:
  struct Surface {
    std::uint8_t* pixels;
    std::vector<Texel>* samples;
  };

  int pixelCount() const { return target_.width() * target_.height(); }
  std::size_t place(int pixel, int sample) const {
    return static_cast<std::size_t>(pixel) * target_.samples + sample;
  }
  Surface bind(const Attachment& attachment);

  const Target& target_;
  TexelFormat format_;  // as stored
  std::vector<Surface> surfaces_;
  std::vector<std::uint32_t>* depthStencil_ = nullptr;
};

// The depth and stencil of a target, which start as zero.
std::vector<std::uint32_t>& depthStencilOf(const Target& target);

}  // namespace s3dref::raster::reference
