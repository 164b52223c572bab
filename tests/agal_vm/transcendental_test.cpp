#include "agal_vm/transcendental.h"

#include <gtest/gtest.h>

#include <cfloat>
#include <cstdlib>
#include <iostream>
#include <random>

#include "agal_vm/arithmetic.h"

// The bounds are those of docs/arithmetic.md, against the C library in double precision.
// S3DREF_FLOAT_STRIDE=1 checks every float.
namespace s3dref::agal {
namespace {

template <class ErrorAt>
double worstOverFloats(const char* name, ErrorAt errorAt) {
  const char* chosen = std::getenv("S3DREF_FLOAT_STRIDE");
  const std::uint64_t stride = chosen != nullptr ? std::stoull(chosen) : 4099;
  double worst = 0;
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += stride) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const double error = std::isfinite(x) ? errorAt(x) : 0;
    if (!(error <= worst)) worst = std::isnan(error) ? HUGE_VAL : error;
  }
  if (chosen != nullptr) std::cout << name << ": " << worst << "\n";
  return worst;
}

double ulpsBetween(float ours, double exact) {
  if (exact > FLT_MAX) return std::isinf(ours) ? 0 : HUGE_VAL;
  return std::fabs(ours - exact) / std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
}

TEST(Transcendental, SineAndCosineAreCloseForEveryAngle) {
  EXPECT_LT(worstOverFloats("sin", [](float x) { return std::fabs(sine(x) - std::sin(double{x})); }),
            0x1p-22);
  EXPECT_LT(worstOverFloats("cos", [](float x) { return std::fabs(cosine(x) - std::cos(double{x})); }),
            0x1p-22);
}

TEST(Transcendental, SineKeepsItsPrecisionNearZero) {
  const auto error = [](float x) {
    return std::fabs(x) > 1.5F ? 0 : ulpsBetween(sine(x), std::sin(double{x}));
  };
  EXPECT_LT(worstOverFloats("sin, ULP within 1.5", error), 2.5);
}

// Shaders take sqt(1 - s * s).
TEST(Transcendental, SineAndCosineNeverPassOne) {
  for (float x = 1.56F; x < 1.59F; x = std::nextafter(x, 2.0F)) ASSERT_LE(sine(x), 1) << x;
  EXPECT_EQ(worstOverFloats("cos above 1", [](float x) { return std::fabs(cosine(x)) - 1.0; }), 0);
}

TEST(Transcendental, ExpIsCloseDownToTheDenormals) {
  const auto error = [](float x) { return ulpsBetween(powerOfTwo(x), std::exp2(double{x})); };
  EXPECT_LT(worstOverFloats("exp, ULP", error), 1.25);
}

TEST(Transcendental, LogIsCloseForEveryPositiveNumber) {
  const auto error = [](float x) { return x > 0 ? ulpsBetween(logarithm(x), std::log2(double{x})) : 0; };
  EXPECT_LT(worstOverFloats("log, ULP", error), 2.5);
}

TEST(Transcendental, PowLosesPrecisionOnlyWithTheSizeOfItsResult) {
  std::mt19937 random(1);
  const auto within = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
  };
  for (int i = 0; i < 200000; ++i) {
    const float base = std::exp2(within(-6, 6));
    const float exponent = within(-20, 20);
    const double exact = std::pow(double{base}, double{exponent});
    ASSERT_LT(std::fabs(power(base, exponent) / exact - 1), (1 + std::fabs(std::log2(exact))) * 0x1p-22)
        << base << " " << exponent;
  }
}

TEST(Transcendental, EasyCasesAreExact) {
  EXPECT_EQ(sine(0.0F), 0);
  EXPECT_EQ(cosine(0.0F), 1);
  EXPECT_EQ(sine(1.57079637F), 1);
  EXPECT_EQ(cosine(3.14159274F), -1);
  for (int n = -149; n < 128; ++n) {
    EXPECT_EQ(powerOfTwo(static_cast<float>(n)), std::ldexp(1.0F, n));
    EXPECT_EQ(logarithm(std::ldexp(1.0F, n)), n);
  }
}

}  // namespace
}  // namespace s3dref::agal
