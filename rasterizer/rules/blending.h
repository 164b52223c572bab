#pragma once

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
    default: return F(1) - stored[3];
  }
}

constexpr bool replaces(const BlendState& state) {
  return state.source == BlendFactor::one && state.destination == BlendFactor::zero;
}

template <class F>
S3DREF_INLINE Rgba<F> weightedSum(const BlendState& state, const Rgba<F>& source, const Rgba<F>& stored) {
  Rgba<F> sum;
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) {
    sum[c] = mulAdd(source[c], blendFactor(state.source, c, source, stored),
                    stored[c] * blendFactor(state.destination, c, source, stored));
  }
  return sum;
}

// The texel that a fragment leaves, before the colour mask.
template <class F, class W>
S3DREF_INLINE TexelWords<W> blend(const BlendState& state, bool half, const Rgba<F>& fragment,
                                  const TexelWords<W>& stored) {
  if (half)
    return packHalves(replaces(state) ? fragment : weightedSum(state, fragment, unpackHalves(stored)));
  if (replaces(state)) return {packBgra8(saturated(fragment)), W(0)};

  const auto storedChannel = [&](int c) {
    return toFloat(bitsAs<std::int32_t>(stored[0] >> kBgra8Shifts[c] & 0xFF)) * (1.0F / 255);
  };
  const Rgba<F> sum = weightedSum(state, saturated(fragment),
                                  {storedChannel(0), storedChannel(1), storedChannel(2), storedChannel(3)});
  const auto capped = [&](int c) { return lesserOf(sum[c], 1.0F); };
  return {packBgra8<F>({capped(0), capped(1), capped(2), capped(3)}), W(0)};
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
  std::uint32_t word = format == TexelFormat::bgr565 ? 0xFF000000 : 0;
  for (int c = 0; c < 4; ++c) word |= std::uint32_t{clearByte(colour[c])} << kBgra8Shifts[c];
  return {word, 0};
}

S3DREF_END_LANE_CODE
