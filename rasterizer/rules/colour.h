#pragma once

#include "agal_vm/lanes.h"
#include "rasterizer/argb.h"
#include "rasterizer/texels.h"

// Between stored texels and floating-point colours.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

template <class F>
using Rgba = std::array<F, 4>;

// A texel of a target or on its way to a filter: bgra8 in the first word, or half floats in both.
template <class W>
using TexelWords = std::array<W, 2>;
using Texel = TexelWords<std::uint32_t>;

inline constexpr std::uint32_t kEvenBytes = 0x00FF00FF;

// k / 65280, correctly rounded, for a channel in 8.8 fixed point. It is cheaper than the division.
template <class W>
S3DREF_INLINE As<float, W> fromFixedPoint(W k) {
  const auto value = toFloat(bitsAs<std::int32_t>(k));
  return mulAdd(value, 0x1.010102p-16F, value * -0x1.fdfdfep-41F);
}

template <class W>
S3DREF_INLINE As<float, W> fromUnorm8(W byte) {
  return fromFixedPoint(byte << 8);
}

// The channels must be in 0..1.
template <class F>
S3DREF_INLINE As<std::uint32_t, F> packBgra8(const Rgba<F>& colour) {
  const auto rounded = [&](int c) { return bitsAs<std::uint32_t>(mulAdd(colour[c], 255.0F, 0x1p23F)); };
  // As nearestProduct, but the shifts push out the bits of 2^23, except for blue.
  return rounded(0) << 16 | rounded(1) << 8 | (rounded(2) & 0xFF) | rounded(3) << 24;
}

template <class F>
S3DREF_INLINE Rgba<F> saturated(const Rgba<F>& colour) {
  const auto channel = [&](int c) { return clampTo(colour[c], 0.0F, 1.0F); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

// A 16-bit texel as bgra8: each channel's bits repeat from the top.
template <class W>
S3DREF_INLINE W widen(TexelFormat format, W texel) {
  if (format == TexelFormat::bgra4444) {
    const W nibbles = (texel & 0xF) | (texel & 0xF0) << 4 | (texel & 0xF00) << 8 | (texel & 0xF000) << 12;
    return nibbles | nibbles << 4;
  }
  const W redBlue = (texel & 0xF800) << 8 | (texel & 0x1F) << 3;
  const W green = (texel & 0x7E0) << 5;
  return redBlue | (redBlue >> 5 & 0x070007) | green | (green >> 6 & 0x300) | 0xFF000000;
}

template <class W>
S3DREF_INLINE As<float, W> fromHalf(W half) {
  const auto size = bitsAs<std::int32_t>(half & 0x7FFF);
  const W shifted = (half & 0x7FFF) << 13;
  const W normal = choose(size >= 0x7C00, shifted | 0x7F800000, shifted + (112 << 23));
  const W denormal = bitsAs<std::uint32_t>(toFloat(size) * 0x1p-24F);
  return bitsAs<float>(choose(size < 0x400, denormal, normal) | (half & 0x8000) << 16);
}

// Toward zero, as Direct3D 11 does, so only infinity gives infinity. All NaNs give the same bits.
template <class F>
S3DREF_INLINE As<std::uint32_t, F> toHalf(F value) {
  using W = As<std::uint32_t, F>;
  const F size = lesserOf(magnitude(value), 65504.0F);
  const W normal = (bitsAs<std::uint32_t>(size) >> 13) - (112 << 10);
  const W denormal = nearestProduct(roundDown(lesserOf(size, 0x1p-14F) * 0x1p24F), 1.0F);
  const W finite = choose(size < 0x1p-14F, denormal, normal);
  const W sign = bitsAs<std::uint32_t>(value) >> 16 & 0x8000;
  return choose(isNaN(value), W(0x7E00),
                choose(magnitude(value) > 0x1.fffffep127F, W(0x7C00), finite) | sign);
}

template <class W>
S3DREF_INLINE Rgba<As<float, W>> unpackHalves(const TexelWords<W>& texel) {
  return {fromHalf(texel[0]), fromHalf(texel[0] >> 16), fromHalf(texel[1]), fromHalf(texel[1] >> 16)};
}

template <class F>
S3DREF_INLINE TexelWords<As<std::uint32_t, F>> packHalves(const Rgba<F>& colour) {
  return {toHalf(colour[0]) | toHalf(colour[1]) << 16, toHalf(colour[2]) | toHalf(colour[3]) << 16};
}

// The mean of `count` texels, a power of two up to 16, for resolving samples and for mipmaps.
// Bytes round half up; half floats are summed in order.
template <class W, class TexelAt>
S3DREF_INLINE TexelWords<W> meanTexel(bool half, int count, TexelAt texelAt) {
  if (half) {
    auto sum = unpackHalves<W>(texelAt(0));
    for (int i = 1; i < count; ++i) {
      const auto next = unpackHalves<W>(texelAt(i));
      for (int c = 0; c < 4; ++c) sum[c] = sum[c] + next[c];
    }
    for (auto& channel : sum) channel = channel * (1.0F / static_cast<float>(count));
    return packHalves(sum);
  }
  W even = 0x00010001U * (count / 2);
  W odd = even;
  for (int i = 0; i < count; ++i) {
    const W word = texelAt(i)[0];
    even = even + (word & kEvenBytes);
    odd = odd + oddBytes(word);
  }
  const int shift = std::countr_zero(static_cast<unsigned>(count));
  return {(even >> shift & kEvenBytes) | (odd >> shift & kEvenBytes) << 8, W(0)};
}

S3DREF_END_LANE_CODE
