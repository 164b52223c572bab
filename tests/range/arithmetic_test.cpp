#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "agal_vm/bytecode.h"
#include "agal_vm/opcodes.h"
#include "oracle/range/pass.h"
#include "s3dref/agal.h"

namespace s3dref::oracle::range {
namespace {

using agal::Opcode;

// A vertex program that reads va0 and va1, and leaves its result in vt0.x.
class Formula {
 public:
  explicit Formula(std::string code, const Allowances& allowed = {}) : allowed_(allowed) {
    std::ranges::replace(code, '|', '\n');
    const agal::Program program =
        agal::decode(assembleAgal(ProgramType::vertex, code + "\nmov op, vt0.x", {.version = 2}).bytecode);
    const std::array<agal::Port, 1> result = {{{{agal::RegisterType::output, 0}, 0}}};
    plan_.emplace(agal::buildGraphAsWritten(program, result, {}), 0);
  }

  Interval operator()(const Interval4& a, const Interval4& b = {}) const {
    std::vector<Interval> inputs;
    inputs.reserve(plan_->inputs.size());
    for (int i = 0; i < std::ssize(plan_->inputs); ++i)
      inputs.push_back((plan_->portOf(i).reg.number == 0 ? a : b)[plan_->portOf(i).component]);
    return worker_->evaluate(*plan_, {{}, {1, 1, allowed_, 0}}, inputs).front();
  }

 private:
  Allowances allowed_;
  std::optional<Plan> plan_;
  std::unique_ptr<Worker> worker_ = makeWorker(availableInstructionSets().front());
};

Formula formulaOf(Opcode opcode, const Allowances& allowed = {}) {
  const agal::OpcodeInfo& info = agal::infoOf(opcode);
  return Formula(fmt::format("{} vt0.x, va0{}", info.name, info.sourceCount == 2 ? ", va1" : ""), allowed);
}

Interval resultOf(Opcode opcode, Interval a, Interval b = 0) { return formulaOf(opcode)({a}, {b}); }

class Dice {
 public:
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * static_cast<double>(random_()) / std::mt19937::max());
  }
  float within(Interval range) { return between(range.lo, range.hi); }
  std::size_t below(std::size_t count) { return random_() % count; }
  Interval interval() {
    const float low = between(-8, 8);
    return {low, low + std::exp2(between(-22, 3))};
  }

 private:
  std::mt19937 random_{1};
};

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
  Dice dice;
  for (const Opcode opcode :
       {Opcode::add, Opcode::sub, Opcode::mul, Opcode::div, Opcode::rcp, Opcode::min, Opcode::max,
        Opcode::frc, Opcode::sqt, Opcode::rsq, Opcode::pow, Opcode::log, Opcode::exp, Opcode::sin,
        Opcode::cos, Opcode::abs, Opcode::sat, Opcode::sge, Opcode::slt}) {
    const Formula formula = formulaOf(opcode);
    for (int trial = 0; trial < 2000; ++trial) {
      const Interval a = dice.interval();
      const Interval b = dice.interval();
      const Interval result = formula({a}, {b});
      const double truth = trueResultOf(opcode, dice.within(a), dice.within(b));
      ASSERT_TRUE(std::isnan(truth) ? result.isUndefined() : result.contains(truth))
          << agal::infoOf(opcode).name << " of " << a.lo << " and " << b.lo;
    }
  }
}

TEST(RangeArithmetic, IsExactWhereAFloatHoldsTheResult) {
  EXPECT_EQ(resultOf(Opcode::mul, 1.5, 3), Interval(4.5));
  EXPECT_EQ(resultOf(Opcode::add, 1, 0x1p-24), Interval(1, 1 + 0x1p-23));
  EXPECT_EQ(formulaOf(Opcode::dp4)({8, 3, 0.5, 1}, {0.0625, -0.25, 2, -1}), Interval(-0.25));
  EXPECT_EQ(formulaOf(Opcode::add, {.vertexFormat = kMediumFloat})({1}, {0x1p-12}), Interval(1, 1 + 0x1p-10));
}

TEST(RangeArithmetic, AllowsADotProductToBeSummedInAnyOrder) {
  const Interval sum = formulaOf(Opcode::dp3)({0x1p25, 1, -0x1p25}, {1, 1, 1});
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
  EXPECT_EQ(formulaOf(Opcode::max, {.opcodes = kDirect3DErrors})({0.25}, {kUndefined}),
            Interval(0.25, kInfinity));
}

TEST(RangeArithmetic, KnowsThatASquareIsNotNegativeAndANormalNoLongerThanOne) {
  EXPECT_EQ(Formula("mul vt0.x, va0, va0")({Interval(-1, 2)}), Interval(0, 4));
  const Interval x = Formula("nrm vt0.xyz, va0")({Interval(1, 2), 0, 0});
  EXPECT_TRUE(x.contains(1));
  EXPECT_LT(x.radius(), 1e-5);
}

TEST(RangeArithmetic, RemembersThatTwoErrorsAreOne) {
  const Formula mix("sub vt1, va0.y, va0.x | mul vt1, vt1, va1.x | add vt0.x, vt1, va0.x");
  EXPECT_LT(mix({Interval(0, 1), 0.5}, {0.875}).radius(), 0.07);
  const Formula chosen("sge vt1, va0.x, va0.y | slt vt2, va0.x, va0.y | add vt0.x, vt1, vt2");
  EXPECT_LT(chosen({Interval(0, 1), 0.5}).radius(), 0.001);
  const Formula cosine("nrm vt1.xyz, va0 | dp3 vt0.x, vt1, va1");
  EXPECT_LT(cosine({widened(0.6, 0.01), widened(0.8, 0.01), 0}, {0.6F, 0.8F, 0}).radius(), 0.001);
}

TEST(RangeArithmetic, HoldsTheTrueResultOfAnyFormula) {
  using enum Opcode;
  constexpr std::array kOpcodes = {add, add, sub, sub, mul, mul, mul, div, rcp, min,
                                   max, frc, sqt, rsq, abs, sat, sge, slt, dp3, nrm};
  struct Step {
    Opcode opcode;
    std::size_t to, a, b;
  };
  Dice dice;
  int finite = 0;
  for (int program = 0; program < 1500; ++program) {
    std::vector<Step> steps(3 + dice.below(8));
    std::string code = "mov vt0, va0";
    for (Step& step : steps) {
      step = {kOpcodes[dice.below(kOpcodes.size())], &step == &steps.back() ? 0 : dice.below(3),
              dice.below(4), dice.below(4)};
      const agal::OpcodeInfo& info = agal::infoOf(step.opcode);
      if (step.opcode == dp3 || step.opcode == nrm) {
        code += fmt::format("|{} vt0.{}, vt0{}", info.name, "xyzw"[step.to],
                            step.opcode == dp3 ? ", vt0.yyw" : "");
      } else {
        code += fmt::format("|{} vt0.{}, vt0.{}", info.name, "xyzw"[step.to], "xyzw"[step.a]);
        if (info.sourceCount == 2) code += fmt::format(", vt0.{}", "xyzw"[step.b]);
      }
    }
    Interval4 inputs;
    for (Interval& input : inputs) {
      const float low = dice.between(-1, 2);
      input = {low, low + std::exp2(dice.between(-12, 0))};
    }
    const Interval result = Formula(code)(inputs);
    finite += result.isFinite() ? 1 : 0;
    for (int trial = 0; trial < 40 && result.isFinite(); ++trial) {
      std::array<double, 4> v{};
      for (int c = 0; c < 4; ++c)
        v[c] = trial >= 16 ? dice.within(inputs[c]) : (trial >> c & 1) != 0 ? inputs[c].hi : inputs[c].lo;
      for (const auto& [opcode, to, a, b] : steps) {
        v[to] = opcode == dp3   ? v[0] * v[1] + v[1] * v[1] + v[2] * v[3]
                : opcode == nrm ? v[to] / std::hypot(v[0], v[1], v[2])
                                : trueResultOf(opcode, v[a], v[b]);
      }
      // What is undefined on the way may be clamped to anything.
      ASSERT_TRUE(std::isnan(v[0]) || widened(result, 1e-14).contains(v[0])) << code;
    }
  }
  EXPECT_GT(finite, 1000);
}

}  // namespace
}  // namespace s3dref::oracle::range
