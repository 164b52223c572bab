#pragma once

#include <cstring>

#include "rasterizer/argb.h"
#include "rasterizer/rules/colour.h"

// Reading and writing single texels.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

static_assert(std::endian::native == std::endian::little,
              "Stage3D's data is little-endian, and is used in place");

template <class T>
S3DREF_INLINE T loadBytes(const std::uint8_t* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T>
S3DREF_INLINE void storeBytes(std::uint8_t* address, const T& value) {
  std::memcpy(address, &value, sizeof value);
}

// 16-bit texels are widened.
S3DREF_INLINE Texel loadTexel(TexelFormat format, const std::uint8_t* texels, std::size_t index) {
  if (format == TexelFormat::bgra8) return {loadBytes<std::uint32_t>(texels + 4 * index), 0};
  if (format == TexelFormat::rgbaHalf) return loadBytes<Texel>(texels + 8 * index);
  return {widen<std::uint32_t>(format, loadBytes<std::uint16_t>(texels + 2 * index)), 0};
}

S3DREF_INLINE std::uint32_t narrowChannel(std::uint32_t bgra8, int channel, int bits) {
  return (argb::level(bgra8, channel) * ((1U << bits) - 1) + 127) / 255;
}

// 16-bit texels are rounded to nearest.
S3DREF_INLINE void storeTexel(TexelFormat format, std::uint8_t* texels, std::size_t index,
                              const Texel& texel) {
  if (format == TexelFormat::bgra8) return storeBytes(texels + 4 * index, texel[0]);
  if (format == TexelFormat::rgbaHalf) return storeBytes(texels + 8 * index, texel);
  const auto field = [&](int channel, int bits, int shift) {
    return narrowChannel(texel[0], channel, bits) << shift;
  };
  const std::uint32_t packed = format == TexelFormat::bgr565
                                   ? field(0, 5, 11) | field(1, 6, 5) | field(2, 5, 0)
                                   : field(3, 4, 12) | field(0, 4, 8) | field(1, 4, 4) | field(2, 4, 0);
  storeBytes(texels + 2 * index, static_cast<std::uint16_t>(packed));
}

S3DREF_END_LANE_CODE
