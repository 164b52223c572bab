#pragma once

#include <bit>

#include "agal_vm/program.h"
#include "oracle/gpu/allowances.h"
#include "oracle/range/values/interval.h"

namespace s3dref::oracle::range {

// All the results that a GPU's floating-point operations may give. Each may round either way or, when it is
// fused with the next, not at all; a result that the format holds is exact.
//
// A zero has a known sign only if both ends have it. `rounded` gives them opposite signs.
class Arithmetic {
 public:
  explicit Arithmetic(const FloatFormat& format, const OpcodeErrors& errors = kVulkanErrors);

  [[gnu::always_inline]] Interval rounded(Interval exact) const {
    return {roundedDown(exact.lo), -roundedDown(-exact.hi)};
  }
  Interval load(float value) const {
    if (value == 0) return value;
    return std::isnan(value) ? kUndefined : rounded(value);
  }
  Interval eitherOf(Interval a, Interval b) const { return rounded(hull(a, b)); }

  // One component of an opcode that treats its components alike. `same`: a and b are one value, read twice.
  Interval componentwise(agal::Opcode opcode, Interval a, Interval b, bool same) const;

  // Summed in any order.
  Interval dot(int length, const Interval4& a, const Interval4& b, bool same) const;
  Interval4 cross(const Interval4& a, const Interval4& b) const;
  Interval4 normalised(const Interval4& a) const;

 private:
  double roundedDown(double value) const {
    const auto bits = std::bit_cast<std::int64_t>(value);
    const auto result = std::bit_cast<double>((bits + (bits >> 63 & droppedBits_)) & ~droppedBits_);
    if (std::abs(result) > format_.largest) return result > 0 ? format_.largest : -kInfinity;
    if (std::abs(result) < format_.smallest) return result < 0 ? -format_.smallest : 0;
    return result;
  }

  Interval withError(Interval exact, double places) const;
  bool sumIsExact(int length, const Interval4& terms, double totalSize) const;
  Interval quotient(Interval a, Interval b, double places) const;
  Interval reciprocalRoot(Interval a) const;
  Interval infinity(bool negative) const;
  Interval fraction(Interval a) const;
  Interval exponential(Interval a) const;
  Interval logarithm(Interval a) const;
  Interval power(Interval base, Interval exponent) const;
  Interval wave(Interval angle, bool cosine) const;

  FloatFormat format_;
  OpcodeErrors errors_;
  double lastPlace_;
  std::int64_t droppedBits_;  // of a double
};

// Whether ife, ine, ifg or ifl enters its block.
Truth entersBlock(agal::Opcode opcode, Interval a, Interval b);

}  // namespace s3dref::oracle::range
