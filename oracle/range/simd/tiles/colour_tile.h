#pragma once

#include "oracle/range/simd/tiles/blending.h"
#include "oracle/range/simd/tiles/fragments.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// Whether what a draw writes leaves nothing of the colour before.
bool isOpaque(const raster::BlendState& state);

// The pixels of a quad in a picture of the target, in which each takes `stride` words.
class QuadInPicture {
 public:
  S3DREF_INLINE QuadInPicture(const Fragments& tile, int quad)
      : width_(tile.pass->target.width()),
        first_(static_cast<std::size_t>(tile.topOf(quad)) * width_ + tile.leftOf(quad)),
        pixels_((tile.leftOf(quad) + 1 < tile.area.right ? 15 : 5) &
                (tile.topOf(quad) + 1 < tile.area.bottom ? 15 : 3)) {
    if (!tile.area.contains(tile.leftOf(quad), tile.topOf(quad))) pixels_ = 0;
  }

  S3DREF_INLINE QuadWords load(const void* picture, std::size_t stride = 1) const {
    std::array<std::uint32_t, 4> words{};
#pragma GCC unroll 4
    for (int pixel = 0; pixel < 4; ++pixel) {
      if ((pixels_ >> pixel & 1) != 0)
        std::memcpy(&words[pixel], static_cast<const char*>(picture) + 4 * stride * indexOf(pixel), 4);
    }
    return QuadWords::load(words.data());
  }
  S3DREF_INLINE void store(QuadWords values, void* picture, std::size_t stride = 1) const {
    const std::array<std::uint32_t, 4> words = lanesOf(values);
#pragma GCC unroll 4
    for (int pixel = 0; pixel < 4; ++pixel) {
      if ((pixels_ >> pixel & 1) != 0)
        std::memcpy(static_cast<char*>(picture) + 4 * stride * indexOf(pixel), &words[pixel], 4);
    }
  }

 private:
  std::size_t indexOf(int pixel) const { return first_ + (pixel >> 1) * width_ + (pixel & 1); }

  std::size_t width_;
  std::size_t first_;
  int pixels_;
};

// The colours of one tile of one of a target's textures.
class ColourTile {
 public:
  ColourTile(const Fragments& tile, int index, const Pass::Surface& surface);

  void blend(Fragments& fragments, const Fragment& fragment, const raster::BlendState& state,
             const Colours<Quad>& colours);
  // Of the widest channel, as a mean over each pixel's samples.
  Quad widthOf(int quad) const;
  // Brings the texture up to date, and keeps the samples that it does not show.
  void resolve(const Fragments& tile);

 private:
  std::unique_ptr<raster::Contents>& kept_;
  const Pass::Surface& surface_;
  std::unique_ptr<SampleTile<Colours<Quad>>> samples_;
};

S3DREF_END_LANE_CODE
