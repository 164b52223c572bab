#include "agal_vm/mul_add.h"

#include <gtest/gtest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <random>

namespace s3dref {
namespace {

float roundedTwice(float a, float b, float c) { return static_cast<float>(double{a} * b + c); }

TEST(SoftwareMulAdd, RoundsOnceWhereADoubleLandsOnATie) {
  struct Case {
    float a, b, c, sum;
  };
  for (const auto& [a, b, c, sum] : {
           Case{0x1.001p0F, 0x1.001p0F, 0x1p-60F, 0x1.002002p0F},   // the product is a tie, and c tips it up
           Case{0x1.003p0F, 0x1.001p0F, -0x1p-60F, 0x1.004002p0F},  // or down
           Case{0x1.000002p-24F, 0x1.fffffcp-1F, 0x1.000002p0F, 0x1.000002p0F},         // just short of a tie
           Case{0x1.000002p-75F, 0x1.fffffcp-76F, 0x1.000004p-127F, 0x1.000004p-127F},  // among the denormals
           Case{0x1.000002p52F, 0x1.fffffcp50F, FLT_MAX, FLT_MAX},  // just short of overflow
       }) {
    EXPECT_NE(roundedTwice(a, b, c), sum);
    EXPECT_EQ(softwareMulAdd(a, b, c), sum);
    EXPECT_EQ(softwareMulAdd(-a, b, -c), -sum);
  }
}

TEST(SoftwareMulAdd, KeepsZerosAndInfinities) {
  EXPECT_TRUE(std::signbit(softwareMulAdd(-0.0F, 1, -0.0F)));
  EXPECT_FALSE(std::signbit(softwareMulAdd(-1, 1, 1)));
  EXPECT_TRUE(std::signbit(softwareMulAdd(-0x1p-149F, 0x1p-149F, 0)));
  EXPECT_EQ(softwareMulAdd(FLT_MAX, 2, -FLT_MAX), FLT_MAX);
  EXPECT_EQ(softwareMulAdd(INFINITY, -1, 1), -INFINITY);
  EXPECT_TRUE(std::isnan(softwareMulAdd(INFINITY, 1, -INFINITY)));
}

// The tests run where fmaf is right. Short significands make ties common.
TEST(SoftwareMulAdd, AgreesWithTheCLibrary) {
  std::mt19937 random(1);
  const auto next = [&](std::uint32_t kept) { return std::bit_cast<float, std::uint32_t>(random() & kept); };
  int hardCases = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    const std::uint32_t kept = i % 2 == 0 ? 0xFFFFF800 : 0xFFFFFFFF;
    const float a = next(kept);
    const float b = next(kept);
    const float c = next(0xFFFFFFFF);
    const float sum = std::fmaf(a, b, c);
    if (std::isnan(sum)) continue;
    hardCases += roundedTwice(a, b, c) != sum ? 1 : 0;
    ASSERT_EQ(std::bit_cast<std::uint32_t>(softwareMulAdd(a, b, c)), std::bit_cast<std::uint32_t>(sum))
        << std::hexfloat << a << " * " << b << " + " << c;
  }
  EXPECT_GT(hardCases, 1000);
}

}  // namespace
}  // namespace s3dref
