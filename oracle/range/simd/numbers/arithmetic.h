#pragma once

#include "agal_vm/program.h"
#include "oracle/range/simd/numbers/ranges.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

using Ranges3 = std::array<Ranges, 3>;
using Ranges4 = std::array<Ranges, 4>;

// All the results that a GPU's floating-point operations may give. Each may round either way or, when it is
// fused with the next, not at all; a result that the format holds is exact.
class Arithmetic {
 public:
  Arithmetic(const FloatFormat& format, const OpcodeErrors& errors);

  const OpcodeErrors& errors() const { return errors_; }
  float lastPlace() const { return lastPlace_; }

  // Of a constant or an attribute.
  Ranges load(Ranges floats) const;

  // One component of an opcode that treats its components alike. `same`: a and b are one value, read twice.
  Ranges componentwise(agal::Opcode opcode, const Ranges& a, const Ranges& b, bool same) const;
  S3DREF_INLINE Ranges sum(const Ranges& a, const Ranges& b) const;
  S3DREF_INLINE Ranges product(const Ranges& a, const Ranges& b, bool same = false) const;
  // Of products, in any order.
  Ranges sumOfTerms(int length, const Ranges4& terms) const;
  Ranges3 normalised(const Ranges3& a) const;

  Rounder rounded;

 private:
  Ranges withError(Ranges nearest, double places) const;
  Ranges quotient(const Ranges& a, const Ranges& b, double places) const;
  Ranges reciprocalRoot(const Ranges& a) const;
  Ranges infinity(Mask isNegative) const;
  Ranges fraction(const Ranges& a) const;
  Ranges exponential(const Ranges& a) const;
  Ranges logarithm(const Ranges& a) const;
  Ranges power(const Ranges& base, const Ranges& exponent) const;
  Ranges wave(const Ranges& angle, bool cosine) const;

  OpcodeErrors errors_;
  float lastPlace_;
  float largestDivisor_;  // whose reciprocal is not flushed
};

S3DREF_INLINE Ranges Arithmetic::sum(const Ranges& a, const Ranges& b) const {
  const Ranges result = rounded(outerSum(a, b));
  if (!errors_.hasInfinities) return result;
  const Mask cancels = a.isPoint() && b.isPoint() && a.lo == -b.lo && !(a.lo == 0.0F);
  return choose(cancels, Ranges(0.0F), result);
}

S3DREF_INLINE Ranges Arithmetic::product(const Ranges& a, const Ranges& b, bool same) const {
  const auto low = [](Floats x, Floats y) S3DREF_INLINE_LAMBDA {
    const Floats nearest = x * y;
    return stepDownIf(mulAdd(x, y, -nearest) < 0.0F, nearest);
  };
  if (same) {
    const Floats least = a.leastSize();
    return rounded(Ranges(low(least, least), -low(-a.size(), a.size()))).unless(a.isUndefined());
  }
  const Mask first = a.lo < 0.0F;
  const Mask second = a.hi < 0.0F;
  const Floats p = low(a.lo, choose(first, b.hi, b.lo));
  const Floats q = low(a.hi, choose(second, b.hi, b.lo));
  const Floats r = low(-a.lo, choose(first, b.lo, b.hi));
  const Floats s = low(-a.hi, choose(second, b.lo, b.hi));
  return rounded(Ranges(lesserOf(p, q), -lesserOf(r, s))).unless(isNaN((p + q) - (r + s)));
}

S3DREF_END_LANE_CODE
