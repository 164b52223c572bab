#pragma once

#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/colour.h"

// Mixing texels. Each of the two filters has a Colour to work in, and weights in 256ths.
// A weight of 0 gives the first operand exactly.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

// For 8-bit channels: 8.8 fixed point, two channels to a word.
template <class W>
struct FixedPointFilter {
  struct Colour {
    W redBlue;
    W alphaGreen;
  };

  S3DREF_INLINE static Colour of(const TexelWords<W>& texel) {
    return {texel[0] << 8 & ~kEvenBytes, texel[0] & ~kEvenBytes};
  }

  // Exact: 255 * 256 fits in 16 bits.
  S3DREF_INLINE static Colour mixTexels(const TexelWords<W>& a, const TexelWords<W>& b, W weight) {
    const W ofB = weight | weight << 16;
    const W ofA = W(kWhole << 16 | kWhole) - ofB;
    const auto mixed = [&](W first, W second) { return lowProducts(first, ofA) + lowProducts(second, ofB); };
    return {mixed(a[0] & kEvenBytes, b[0] & kEvenBytes), mixed(oddBytes(a[0]), oddBytes(b[0]))};
  }

  // a - floor(a * weight) + floor(b * weight), which never leaves the range from a to b.
  S3DREF_INLINE static Colour mix(const Colour& a, const Colour& b, W weight) {
    const W ofB = weight << 8 | weight << 24;
    const auto mixed = [&](W first, W second) {
      return first - highProducts(first, ofB) + highProducts(second, ofB);
    };
    return {mixed(a.redBlue, b.redBlue), mixed(a.alphaGreen, b.alphaGreen)};
  }

  S3DREF_INLINE static Rgba<As<float, W>> toRgba(const Colour& colour) {
    return {fromFixedPoint(colour.redBlue >> 16), fromFixedPoint(colour.alphaGreen & 0xFFFF),
            fromFixedPoint(colour.redBlue & 0xFFFF), fromFixedPoint(colour.alphaGreen >> 16)};
  }
};

// For half floats.
template <class W>
struct FloatFilter {
  using F = As<float, W>;
  using Colour = Rgba<F>;

  S3DREF_INLINE static Colour of(const TexelWords<W>& texel) { return unpackHalves(texel); }

  S3DREF_INLINE static Colour mixTexels(const TexelWords<W>& a, const TexelWords<W>& b, W weight) {
    return mix(of(a), of(b), weight);
  }

  S3DREF_INLINE static Colour mix(const Colour& a, const Colour& b, W weight) {
    const F t = toFloat(bitsAs<std::int32_t>(weight)) * (1.0F / kWhole);
    const auto mixed = [&](int c) { return choose(t == 0.0F, a[c], mulAdd(t, b[c], a[c] * (F(1) - t))); };
    return {mixed(0), mixed(1), mixed(2), mixed(3)};
  }

  S3DREF_INLINE static Colour toRgba(const Colour& colour) { return colour; }
};

// The texels are top left, top right, bottom left, bottom right.
template <class Filter, class W>
S3DREF_INLINE typename Filter::Colour bilinear(const std::array<TexelWords<W>, 4>& texels, W across, W down) {
  return Filter::mix(Filter::mixTexels(texels[0], texels[1], across),
                     Filter::mixTexels(texels[2], texels[3], across), down);
}

S3DREF_END_LANE_CODE
