#include "canvas3d/texture_size.h"

#include <algorithm>
#include <bit>
#include <new>

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb/stb_image_resize.h>

namespace s3dref::canvas3d {
namespace {

// A small image grows many times, or the colours of a palette's single texels would run together.
int textureSideFor(int side, int maxSide) {
  if (std::has_single_bit(static_cast<unsigned>(side))) return std::min(side, maxSide);
  const unsigned least = std::max(side, std::min(32 * side, 1024));
  return std::min(static_cast<int>(std::bit_ceil(least)), maxSide);
}

}  // namespace

BitmapData withTextureSize(const BitmapData& opaque, int maxSide, bool clamped) {
  BitmapData sized(textureSideFor(opaque.width, maxSide), textureSideFor(opaque.height, maxSide));
  if (sized.width == opaque.width && sized.height == opaque.height) return opaque;
  if (stbir_resize_uint8_generic(reinterpret_cast<const unsigned char*>(opaque.pixels.data()), opaque.width,
                                 opaque.height, 0, reinterpret_cast<unsigned char*>(sized.pixels.data()),
                                 sized.width, sized.height, 0, 4, STBIR_ALPHA_CHANNEL_NONE, 0,
                                 clamped ? STBIR_EDGE_CLAMP : STBIR_EDGE_WRAP, STBIR_FILTER_TRIANGLE,
                                 STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
    throw std::bad_alloc();
  }
  return sized;
}

}  // namespace s3dref::canvas3d
