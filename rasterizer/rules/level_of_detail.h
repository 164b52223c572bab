#pragma once

#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/texture_store.h"

// Which mipmap levels a pixel reads, and with how many taps.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

// The change of (u, v) from a quad's top left pixel to the next one across, and to the next one down.
template <class F>
struct Derivatives {
  std::array<F, 2> across;
  std::array<F, 2> down;
};

template <class F>
struct Footprint {
  As<std::int32_t, F> lod;  // in 256ths of a level; whole unless the mip filter is linear
  F taps;
  std::array<F, 2> axis;  // the taps are spread along this change of (u, v)
};

// Cubes are never filtered anisotropically.
constexpr int maxTaps(const SampledTexture& texture) {
  const int filter = static_cast<int>(texture.state.filter);
  return filter < 2 || texture.cube ? 1 : 1 << (filter - 1);
}

// 128 * log2(square), to within 0.62, for a positive normal number.
template <class F>
S3DREF_INLINE As<std::int32_t, F> lodOfSquaredLength(F square) {
  const auto bits = bitsAs<std::int32_t>(square);
  const F m = bitsAs<float>((bits & 0x7FFFFF) | 0x3F800000) - 1.0F;
  const F logOfMantissa = mulAdd(m * (F(1) - m), mulAdd(m, -0.159220144F, 0.422865331F), m);
  return ((bits >> 23) - 127) * (kWhole / 2) +
         bitsAs<std::int32_t>(nearestProduct(logOfMantissa, 0.5F * kWhole));
}

template <class F>
S3DREF_INLINE Footprint<F> footprintOf(const SampledTexture& texture, int biasEighths,
                                       const Derivatives<F>& change) {
  const auto squaredTexels = [&](const std::array<F, 2>& step) {
    const F u = step[0] * static_cast<float>(texture.width);
    const F v = step[1] * static_cast<float>(texture.height);
    return clampTo(mulAdd(v, v, u * u), 0x1p-64F, 0x1p64F);
  };
  const F across = squaredTexels(change.across);
  const F down = squaredTexels(change.down);
  F longer = greaterOf(across, down);

  Footprint<F> footprint{0, 1.0F, change.across};
  if (maxTaps(texture) > 1) {
    const F ratio = squareRoot(longer / greaterOf(lesserOf(across, down), 1.0F));
    footprint.taps = lesserOf(-roundDown(-ratio), static_cast<float>(maxTaps(texture)));
    for (int i = 0; i < 2; ++i) footprint.axis[i] = choose(across > down, change.across[i], change.down[i]);
    longer = longer / (footprint.taps * footprint.taps);
  }

  footprint.lod = clampTo(lodOfSquaredLength(longer) + biasEighths * (kWhole / 8),
                          texture.finestLevel * kWhole, texture.lastLevel * kWhole);
  if (texture.state.mipFilter != MipFilter::miplinear) footprint.lod = (footprint.lod + kWhole / 2) & -kWhole;
  return footprint;
}

// The coordinate of tap 1, 2, ... of `taps`, which divide the axis evenly.
template <class F>
S3DREF_INLINE F tapCoordinate(F centre, F axis, int tap, F taps) {
  return choose(taps > 1.0F, mulAdd(F(static_cast<float>(tap)) / (taps + 1.0F) - 0.5F, axis, centre), centre);
}

// A vertex has no neighbours. It counts as one texel across, so its level of detail is the bias.
template <class F>
S3DREF_INLINE Derivatives<F> vertexDerivatives(const SampledTexture& texture) {
  return {{1.0F / static_cast<float>(texture.width), 0.0F}, {0.0F, 0.0F}};
}

S3DREF_END_LANE_CODE
