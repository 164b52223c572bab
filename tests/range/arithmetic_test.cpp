#include "oracle/range/values/arithmetic.h"

#include <gtest/gtest.h>

#include <random>

#include "agal_vm/opcodes.h"

namespace s3dref::oracle::range {
namespace {

using agal::Opcode;

const Arithmetic kHighPrecision(kFloat32);

Interval resultOf(Opcode opcode, Interval a, Interval b = 0) {
  return kHighPrecision.componentwise(opcode, a, b, false);
}

// By the C library, in double precision.
double trueResultOf(Opcode opcode, double a, double b) {
  switch (opcode) {
    case Opcode::add: return a + b;
    case Opcode::sub: return a - b;
    case Opcode::mul: return a * b;
    case Opcode::div: return a / b;
    case Opcode::rcp: return 1 / a;
    case Opcode::min: return std::min(a, b);
    case Opcode::max: return std::max(a, b);
    case Opcode::frc: return a - std::floor(a);
    case Opcode::sqt: return std::sqrt(a);
    case Opcode::rsq: return 1 / std::sqrt(a);
    case Opcode::pow: return std::pow(a, b);
    case Opcode::log: return std::log2(a);
    case Opcode::exp: return std::exp2(a);
    case Opcode::sin: return std::sin(a);
    case Opcode::cos: return std::cos(a);
    case Opcode::abs: return std::abs(a);
    case Opcode::sat: return std::clamp(a, 0.0, 1.0);
    case Opcode::sge: return a >= b ? 1 : 0;
    default: return a < b ? 1 : 0;
  }
}

TEST(RangeArithmetic, HoldsTheTrueResultOfAnyValuesInItsOperands) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return static_cast<float>(low + (high - low) * static_cast<double>(random()) / std::mt19937::max());
  };
  const auto interval = [&] {
    const float low = between(-8, 8);
    return Interval(low, low + std::exp2(between(-22, 3)));
  };
  for (const Opcode opcode :
       {Opcode::add, Opcode::sub, Opcode::mul, Opcode::div, Opcode::rcp, Opcode::min, Opcode::max,
        Opcode::frc, Opcode::sqt, Opcode::rsq, Opcode::pow, Opcode::log, Opcode::exp, Opcode::sin,
        Opcode::cos, Opcode::abs, Opcode::sat, Opcode::sge, Opcode::slt}) {
    for (int trial = 0; trial < 2000; ++trial) {
      const Interval a = interval();
      const Interval b = interval();
      const Interval result = resultOf(opcode, a, b);
      const double truth = trueResultOf(opcode, between(a.lo, a.hi), between(b.lo, b.hi));
      ASSERT_TRUE(std::isnan(truth) ? result.isUndefined() : result.contains(truth))
          << agal::infoOf(opcode).name << " of " << a.lo << " and " << b.lo;
    }
  }
}

TEST(RangeArithmetic, IsExactWhereAFloatHoldsTheResult) {
  EXPECT_EQ(resultOf(Opcode::mul, 1.5, 3), Interval(4.5));
  EXPECT_EQ(resultOf(Opcode::add, 1, 0x1p-24), Interval(1, 1 + 0x1p-23));
  EXPECT_EQ(kHighPrecision.dot(4, {8, 3, 0.5, 1}, {0.0625, -0.25, 2, -1}, false), Interval(-0.25));
  EXPECT_EQ(Arithmetic(kMediumFloat).rounded(1 + 0x1p-12), Interval(1, 1 + 0x1p-10));
}

TEST(RangeArithmetic, AllowsADotProductToBeSummedInAnyOrder) {
  const Interval sum = kHighPrecision.dot(3, {0x1p25, 1, -0x1p25}, {1, 1, 1}, false);
  EXPECT_TRUE(sum.contains(0) && sum.contains(1));
}

TEST(RangeArithmetic, AllowsWhatTheSpecificationsDoAndLittleMore) {
  const Interval sine = resultOf(Opcode::sin, 1);
  EXPECT_TRUE(sine.contains(std::sin(1) + 0.0008));
  EXPECT_FALSE(sine.contains(std::sin(1) + 0.00081));
  const Interval reciprocal = resultOf(Opcode::rcp, 3);
  EXPECT_TRUE(reciprocal.contains((1 - 0x1p-21) / 3));
  EXPECT_FALSE(reciprocal.contains((1 - 0x1p-20) / 3));
  EXPECT_TRUE(resultOf(Opcode::mul, 0x1p-100, 0x1p-40).contains(0));
  EXPECT_TRUE(resultOf(Opcode::sin, 1000).contains(-1));
}

TEST(RangeArithmetic, KeepsAnUndefinedValueUndefinedUntilItIsClamped) {
  EXPECT_TRUE(resultOf(Opcode::mul, kUndefined, 0).isUndefined());
  EXPECT_TRUE(resultOf(Opcode::sin, kUndefined).isUndefined());
  EXPECT_TRUE(resultOf(Opcode::pow, -2, 2).isUndefined());
  EXPECT_EQ(resultOf(Opcode::sat, kUndefined), Interval(0, 1));
  EXPECT_TRUE(resultOf(Opcode::max, 0.25, kUndefined).isUndefined());
  const Arithmetic strict(kFloat32, kDirect3DErrors);
  EXPECT_EQ(strict.componentwise(Opcode::max, 0.25, kUndefined, false), Interval(0.25, kInfinity));
}

TEST(RangeArithmetic, KnowsThatASquareIsNotNegativeAndANormalNoLongerThanOne) {
  EXPECT_EQ(kHighPrecision.componentwise(Opcode::mul, {-1, 2}, {-1, 2}, true), Interval(0, 4));
  const Interval x = kHighPrecision.normalised({Interval(1, 2), 0, 0})[0];
  EXPECT_TRUE(x.contains(1));
  EXPECT_LT(x.radius(), 1e-5);
}

}  // namespace
}  // namespace s3dref::oracle::range
