#pragma once

#include "tests/legal_gpu/gpu/liberties.h"

namespace s3dref::test::legal {

// The arithmetic of one compiled program. Each inexact function is as far out as 22.10, or Vulkan's
// "Precision of Individual Operations", lets it be.
class Alu {
 public:
  // `choices` are the compiler's.
  Alu(const Liberties& gpu, const Format& format, std::uint64_t choices)
      : gpu_(gpu),
        format_(format),
        fuses_((choices & 1) != 0),
        sumsInPairs_((choices & 2) != 0),
        firstTerm_(static_cast<int>(choices >> 2 & 3)) {}

  double round(double value) const { return format_.round(value, gpu_.rounding); }
  // One that is added to something, and so may be fused with that.
  double product(double a, double b) const { return fuses_ ? a * b : round(a * b); }
  double dot(int length, const Vector& a, const Vector& b) const;
  double quotient(double a, double b) const;
  double inverseRoot(double a) const;
  double root(double a) const;
  double reciprocal(double a) const;
  double exponential(double a) const;
  double logarithm(double a) const;
  double wave(double angle, double exact) const;
  double extreme(double a, double b, bool greater) const;

 private:
  double off(double exact, double error) const;
  double offInPlaces(double exact, double places) const {
    return off(exact, places * format_.lastPlaceOf(exact));
  }
  bool isHalf() const { return format_.bits == kHalf.bits; }

  const Liberties& gpu_;
  Format format_;
  bool fuses_;
  bool sumsInPairs_;
  int firstTerm_;
};

}  // namespace s3dref::test::legal
