#pragma once

#include "rasterizer/argb.h"
#include "rasterizer/draw.h"
#include "rasterizer/rules/colour.h"

// The last stage: a fragment's colour meets the stored one.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

template <class F>
S3DREF_INLINE F blendFactor(BlendFactor factor, int channel, const Rgba<F>& source, const Rgba<F>& stored) {
  switch (factor) {
    case BlendFactor::zero: return 0.0F;
    case BlendFactor::one: return 1.0F;
    case BlendFactor::sourceColor: return source[channel];
    case BlendFactor::sourceAlpha: return source[3];
    case BlendFactor::destinationColor: return stored[channel];
    case BlendFactor::destinationAlpha: return stored[3];
    case BlendFactor::oneMinusSourceColor: return F(1) - source[channel];
    case BlendFactor::oneMinusSourceAlpha: return F(1) - source[3];
    case BlendFactor::oneMinusDestinationColor: return F(1) - stored[channel];
    case BlendFactor::oneMinusDestinationAlpha: break;
  }
  return F(1) - stored[3];
}

constexpr bool replaces(const BlendState& state) {
  return state.source == BlendFactor::one && state.destination == BlendFactor::zero;
}

// In the target's units, in which a channel of 1 is `one`: `levels` is the stored colour in those.
template <class F>
S3DREF_INLINE Rgba<F> weightedSum(const BlendState& state, const Rgba<F>& source, const Rgba<F>& levels,
                                  float one) {
  const Rgba<F> stored = {levels[0] * (1 / one), levels[1] * (1 / one), levels[2] * (1 / one),
                          levels[3] * (1 / one)};
  Rgba<F> sum;
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) {
    sum[c] = mulAdd(source[c], blendFactor(state.source, c, source, stored) * one,
                    levels[c] * blendFactor(state.destination, c, source, stored));
  }
  return sum;
}

// The texel that a fragment leaves, before the colour mask.
template <class F, class W>
S3DREF_INLINE TexelWords<W> blend(const BlendState& state, bool half, const Rgba<F>& fragment,
                                  const TexelWords<W>& stored) {
  if (half)
    return packHalves(replaces(state) ? fragment : weightedSum(state, fragment, unpackHalves(stored), 1));
  if (replaces(state)) return {packBgra8(saturated(fragment)), W(0)};

  const auto level = [&](int byte) { return toFloat(bitsAs<std::int32_t>(byteOf(stored[0], byte))); };
  const Rgba<F> sum = weightedSum(state, saturated(fragment), {level(2), level(1), level(0), level(3)}, 255);
  return {packBytes(nearestInt(sum[2]), nearestInt(sum[1]), nearestInt(sum[0]), nearestInt(sum[3])), W(0)};
}

// The bits of a texel that a colour mask lets through. A 565 target has no alpha to change.
constexpr Texel writableBits(std::uint8_t colourMask, TexelFormat format) {
  Texel bits{};
  for (int c = 0; c < (format == TexelFormat::bgr565 ? 3 : 4); ++c) {
    if ((colourMask >> c & 1) == 0) continue;
    if (format == TexelFormat::rgbaHalf) {
      bits[c / 2] |= 0xFFFFU << (c % 2 * 16);
    } else {
      bits[0] |= 0xFFU << kBgra8Shifts[c];
    }
  }
  return bits;
}

template <class W>
S3DREF_INLINE W mergeBits(W fresh, W old, std::type_identity_t<W> writable) {
  return old ^ ((old ^ fresh) & writable);
}

inline Texel clearTexel(const std::array<double, 4>& colour, TexelFormat format) {
  if (format == TexelFormat::rgbaHalf) {
    const auto channel = [&](int c) { return static_cast<float>(colour[c]); };
    return packHalves<float>({channel(0), channel(1), channel(2), channel(3)});
  }
  const std::uint32_t word = argb::packEach([&](int c) { return clearByte(colour[c]); });
  return {format == TexelFormat::bgr565 ? argb::withAlpha(word, 255) : word, 0};
}

S3DREF_END_LANE_CODE
