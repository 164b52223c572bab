#pragma once

#include <map>
#include <span>
#include <vector>

#include "rasterizer/draw.h"
#include "tests/legal_gpu/gpu/liberties.h"

namespace s3dref::test::legal {

using Colour = std::array<float, 4>;

struct DepthStencil {
  double depth = 0;
  int stencil = 0;
};

// A texture's texels, and its samples while it is a target.
class Image : public raster::Contents {
 public:
  explicit Image(const raster::Texture& shape) : shape_(shape) {}

  void upload(const Liberties& gpu, int face, int level, const raster::Texels& texels);
  // Level 0, with this many samples for each pixel.
  std::vector<Colour>& samplesOf(const Liberties& gpu, int face, int count);
  // Resolves what has been drawn, and makes the other levels from it.
  void settle(const Liberties& gpu);
  void forgetSamples(int face) { faces_[face].samples.clear(); }

  const raster::Texture& shape() const { return shape_; }
  Colour texel(int face, int level, int x, int y) const {
    const std::vector<Colour>& texels = faces_[face].levels[level];
    return texels.empty() ? blank() : texels[static_cast<std::size_t>(y) * shape_.levelWidth(level) + x];
  }
  // What a target keeps of a colour.
  Colour stored(const Liberties& gpu, const Vector& colour, double lean) const;

  std::map<int, std::vector<DepthStencil>> depthStencil;  // by sample count

 private:
  struct Face {
    std::array<std::vector<Colour>, 15> levels;
    std::vector<Colour> samples;
    bool isDrawn = false;
  };

  Colour blank() const { return {0, 0, 0, shape_.format == raster::TexelFormat::bgr565 ? 1.0F : 0.0F}; }
  Colour meanOf(const Liberties& gpu, std::span<const Colour> colours) const;

  const raster::Texture& shape_;
  std::array<Face, 6> faces_;
};

inline Image& imageOf(const raster::TexturePtr& texture) { return raster::contentsOf<Image>(*texture); }

}  // namespace s3dref::test::legal
