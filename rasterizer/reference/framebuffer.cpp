#include "rasterizer/reference/framebuffer.h"

#include "rasterizer/rules/blending.h"
#include "rasterizer/rules/depth_stencil.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster::reference {

std::vector<std::uint32_t>& depthStencilOf(const Target& target) {
  std::vector<std::uint32_t>& words = storeOf(target.colours.front().texture).depthStencil[target.samples];
  words.resize(static_cast<std::size_t>(target.width()) * target.height() * target.samples);
  return words;
}

Framebuffer::Framebuffer(const Target& target)
    : target_(target),
      format_(target.format() == TexelFormat::rgbaHalf ? target.format() : TexelFormat::bgra8) {
  for (const Attachment& attachment : target.colours) surfaces_.push_back(bind(attachment));
  if (target.hasDepthStencil) depthStencil_ = &depthStencilOf(target);
}

Framebuffer::Surface Framebuffer::bind(const Attachment& attachment) {
  StoredTexture& store = storeOf(attachment.texture);
  const Surface surface = {store.renderInto(attachment.face), &store.samples[attachment.face]};
  const std::size_t sampleCount = target_.samples > 1 ? place(pixelCount(), 0) : 0;
  if (surface.samples->size() != sampleCount) {
    *surface.samples = std::vector<Texel>(sampleCount);
    for (std::size_t i = 0; i < sampleCount; ++i) {
      (*surface.samples)[i] = loadTexel(format_, surface.pixels, i / target_.samples);
    }
  }
  return surface;
}

Texel Framebuffer::colour(std::size_t slot, int pixel, int sample) const {
  const Surface& surface = surfaces_[slot];
  return target_.samples > 1 ? (*surface.samples)[place(pixel, sample)]
                             : loadTexel(format_, surface.pixels, pixel);
}

void Framebuffer::setColour(std::size_t slot, int pixel, int sample, const Texel& texel) {
  const Surface& surface = surfaces_[slot];
  if (target_.samples > 1) {
    (*surface.samples)[place(pixel, sample)] = texel;
  } else {
    storeTexel(format_, surface.pixels, pixel, texel);
  }
}

void Framebuffer::resolve(int pixel) {
  for (std::size_t slot = 0; slot < surfaces_.size() && target_.samples > 1; ++slot) {
    const auto sampleAt = [&](int sample) { return colour(slot, pixel, sample); };
    storeTexel(format_, surfaces_[slot].pixels, pixel,
               meanTexel<std::uint32_t>(format_ == TexelFormat::rgbaHalf, target_.samples, sampleAt));
  }
}

void Framebuffer::clear(const Clear& values) {
  if (values.colour) {
    const Texel texel = clearTexel(*values.colour, target_.format());
    for (const Surface& surface : surfaces_) {
      std::fill(surface.samples->begin(), surface.samples->end(), texel);
      for (int pixel = 0; pixel < pixelCount(); ++pixel) storeTexel(format_, surface.pixels, pixel, texel);
    }
  }
  if (target_.hasDepthStencil) {
    for (std::uint32_t& word : *depthStencil_) word = afterClear(values, word);
  }
}

}  // namespace s3dref::raster::reference
