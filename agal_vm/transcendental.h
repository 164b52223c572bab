#pragma once

#include <limits>

#include "agal_vm/lanes.h"

// sin, cos, exp2 and log2 from IEEE's basic operations, since no two C libraries round them alike.
// The polynomials are minimax fits of the relative error; docs/arithmetic.md gives the measured bounds.
// The sine's highest coefficient is nudged so that it peaks at exactly 1.
namespace s3dref::agal {

// x less the nearest multiple of 2 pi, for |x| >= 1. NaN for infinity.
float reduceLargeAngle(float x);

}  // namespace s3dref::agal

S3DREF_BEGIN_LANE_CODE(s3dref::agal)

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

// Adding this rounds a number below 2^22 to an integer, and leaves that in the low bits of the sum.
inline constexpr float kRounder = 0x1.8p23F;

// Horner's rule, fused, from the highest coefficient down.
template <class F, class... Lower>
S3DREF_INLINE F polynomial(F x, float highest, Lower... lower) {
  F sum = highest;
  ((sum = mulAdd(sum, x, lower)), ...);
  return sum;
}

template <class F>
S3DREF_INLINE F withModerateAngle(F x) {
  const auto large = magnitude(x) > 0x1p16F;
  if (anyOf(large)) [[unlikely]] {
    return choose(large, eachLane(reduceLargeAngle, choose(large, x, 1.0F)), x);
  }
  return x;
}

// sin(x - halfTurns * pi), negated if `rounded` is odd. The difference must be within about pi / 2 of 0.
template <class F>
S3DREF_INLINE F sineAround(F x, F halfTurns, F rounded) {
  constexpr float kPiHigh = 0x1.921fb6p+1F;
  constexpr float kPiLow = -0x1.777a5cp-24F;
  const F r = mulAdd(halfTurns, -kPiLow, mulAdd(halfTurns, -kPiHigh, x));
  const F square = r * r;
  const F series = polynomial(square, 2.60406796e-6F, -1.98087801e-4F, 8.33305530e-3F, -0.166666597F);
  const F sine = mulAdd(r * square, series, r);
  return bitsAs<float>(bitsAs<std::uint32_t>(sine) ^ (bitsAs<std::uint32_t>(rounded) << 31));
}

inline constexpr float kInversePi = 0x1.45f306p-2F;

template <class F>
S3DREF_INLINE F sine(F angle) {
  const F x = withModerateAngle(angle);
  const F rounded = mulAdd(x, kInversePi, kRounder);
  return sineAround(x, rounded - kRounder, rounded);
}

template <class F>
S3DREF_INLINE F cosine(F angle) {
  const F x = withModerateAngle(angle);
  const F rounded = mulAdd(x, kInversePi, 0.5F) + kRounder;
  return sineAround(x, rounded - kRounder - 0.5F, rounded);
}

template <class F>
S3DREF_INLINE F powerOfTwo(F exponent) {
  const F x = lesserOf(F(129), greaterOf(F(-151), exponent));  // keeps NaN
  const F rounded = x + kRounder;
  const F fraction = x - (rounded - kRounder);
  const F series = polynomial(fraction, 1.53533721e-4F, 1.33988773e-3F, 9.61843692e-3F, 5.55033237e-2F,
                              0.240226477F, 0.693147182F, 1.0F);
  // An explicit zero, as some CPUs take a hundred cycles to underflow to one.
  const F mantissa = choose(x < -150.0F, F(0), series);
  // Scaling in two halves rounds once, also into a denormal or infinity. The shifts drop kRounder's bits.
  const auto whole = bitsAs<std::uint32_t>(rounded) + 2 * 127;
  const auto half = whole >> 1;
  return mantissa * bitsAs<float>(half << 23) * bitsAs<float>((whole - half) << 23);
}

// log2(x) + bias, for a positive normal x.
template <class F>
S3DREF_INLINE F logOfNormal(F x, As<std::int32_t, F> bias) {
  constexpr std::uint32_t kRootHalf = 0x3F3504F3;
  const auto above = bitsAs<std::uint32_t>(x) - kRootHalf;
  const auto exponent = (bitsAs<std::int32_t>(above) >> 23) + bias;
  const F f = bitsAs<float>((above & 0x7FFFFF) + kRootHalf) - 1.0F;
  const F series = polynomial(f, 0.125837743F, -0.207271039F, 0.215715930F, -0.238944665F, 0.287916213F,
                              -0.360703677F, 0.480910659F, -0.721347332F, 1.44269502F);
  return mulAdd(series, f, toFloat(exponent));
}

template <class F>
S3DREF_INLINE F logarithm(F x) {
  using I = As<std::int32_t, F>;
  const auto normal = x >= 0x1p-126F && x < kInfinity;
  if (!anyOf(!normal)) return logOfNormal(x, I(0));

  const auto tiny = x < 0x1p-126F;
  const F finite = logOfNormal(choose(tiny, x * 0x1p23F, x), choose(tiny, I(-23), 0));
  const F special = choose(x == 0.0F, F(-kInfinity), choose(x < 0.0F, F(kNaN), x));
  return choose(x > 0.0F && x < kInfinity, finite, special);
}

S3DREF_END_LANE_CODE
