#include "oracle/range/values/arithmetic.h"

#include <numbers>

#include "agal_vm/opcodes.h"
#include "agal_vm/transcendental.h"

namespace s3dref::oracle::range {
namespace {

using agal::Opcode;

// The C library's functions differ between machines, so ours stand in for the true ones. These are their own
// errors: relative, and for sine absolute.
constexpr double kOwnFunctionError = 0x1p-22;

Interval numberOf(Truth truth) { return {truth == Truth::yes ? 1.0 : 0.0, truth == Truth::no ? 0.0 : 1.0}; }

Interval rootOf(Interval a) { return a.lo < 0 ? kUndefined : Interval(std::sqrt(a.lo), std::sqrt(a.hi)); }

bool isSignedZero(Interval a) { return a == Interval(0) && std::signbit(a.lo) == std::signbit(a.hi); }

// Of a zero that min, max or sat may have taken from either source.
Interval withAnyZero(Interval a) { return a == Interval(0) ? Interval(0.0, -0.0) : a; }

// Two numbers that cancel give +0.
bool cancel(Interval a, Interval b) { return a.isPoint() && a.lo != 0 && a == -b; }

Interval scaledOutwards(Interval a, double error) {
  return {a.lo * (a.lo < 0 ? 1 + error : 1 - error), a.hi * (a.hi < 0 ? 1 - error : 1 + error)};
}

}  // namespace

Arithmetic::Arithmetic(const FloatFormat& format, const OpcodeErrors& errors)
    : format_(format),
      errors_(errors),
      lastPlace_(1.0 / (1 << format.fractionBits)),
      droppedBits_((std::int64_t{1} << (52 - format.fractionBits)) - 1) {}

Interval Arithmetic::componentwise(Opcode opcode, Interval a, Interval b, bool same) const {
  const bool isExtreme = opcode == Opcode::min || opcode == Opcode::max;
  if (isExtreme && errors_.extremesMayBeNan && (a.isUndefined() || b.isUndefined())) return kUndefined;
  switch (opcode) {
    case Opcode::add: return cancel(a, b) ? 0 : rounded(a + b);
    case Opcode::sub: return (same && a.isFinite()) || cancel(a, -b) ? 0 : rounded(a - b);
    case Opcode::mul: return rounded(same ? squareOf(a) : a * b);
    case Opcode::div: return quotient(a, b, errors_.divide);
    case Opcode::rcp: return quotient(1, a, errors_.reciprocal);
    case Opcode::min: return withAnyZero({std::min(a.lo, b.lo), std::min(a.hi, b.hi)});
    case Opcode::max: return withAnyZero({std::max(a.lo, b.lo), std::max(a.hi, b.hi)});
    case Opcode::frc: return fraction(a);
    case Opcode::sqt: return withError(rootOf(a), errors_.squareRoot);
    case Opcode::rsq: return reciprocalRoot(a);
    case Opcode::pow: return power(a, b);
    case Opcode::log: return logarithm(a);
    case Opcode::exp: return exponential(a);
    case Opcode::sin: return wave(a, false);
    case Opcode::cos: return wave(a, true);
    case Opcode::abs: return a == Interval(0) ? 0 : magnitudeOf(a);
    case Opcode::neg: return -a;
    case Opcode::sat: return withAnyZero(clamped(a, 0, 1));
    case Opcode::sge: return numberOf(same && a.isFinite() ? Truth::yes : !isLess(a, b));
    case Opcode::slt: return numberOf(same ? Truth::no : isLess(a, b));
    case Opcode::seq: return numberOf(same && a.isFinite() ? Truth::yes : isEqual(a, b));
    case Opcode::sne: return numberOf(same && a.isFinite() ? Truth::no : !isEqual(a, b));
    case Opcode::mov: return a;
    case Opcode::nrm:
    case Opcode::crs:
    case Opcode::dp3:
    case Opcode::dp4:
    case Opcode::m33:
    case Opcode::m34:
    case Opcode::m44:
    case Opcode::ddx:
    case Opcode::ddy:
    case Opcode::tex:
    case Opcode::tld:
    case Opcode::ife:
    case Opcode::ine:
    case Opcode::ifg:
    case Opcode::ifl:
    case Opcode::els:
    case Opcode::eif:
    case Opcode::kil:
    case Opcode::ted:
    case Opcode::sgn: break;
  }
  agal::unexpectedOpcode(opcode);
}

Interval Arithmetic::dot(int length, const Interval4& a, const Interval4& b, bool same) const {
  Interval4 terms;
  Interval sum;
  double totalSize = 0;
  int additions = -1;
  for (int i = 0; i < length; ++i) {
    terms[i] = rounded(same ? squareOf(a[i]) : a[i] * b[i]);
    sum = sum + terms[i];
    totalSize += terms[i].size();
    additions += terms[i].size() > 0 ? 1 : 0;
  }
  if (additions < 2 || sumIsExact(length, terms, totalSize)) return rounded(sum);
  if (totalSize > format_.largest) return kUndefined;

  // The last addition's error is the final rounding. No sum of terms of one sign changes that sign.
  const Interval result = widened(sum, (additions - 1) * lastPlace_ * totalSize);
  const auto* end = terms.begin() + length;
  const bool anyBelow = std::any_of(terms.cbegin(), end, [](Interval term) { return term.lo < 0; });
  return rounded({anyBelow ? result.lo : std::max(result.lo, 0.0), result.hi});
}

// It is if the terms are all multiples of the last place of their total size.
bool Arithmetic::sumIsExact(int length, const Interval4& terms, double totalSize) const {
  const auto leadingBit = std::bit_cast<double>(std::bit_cast<std::uint64_t>(totalSize) >> 52 << 52);
  const double shifter = leadingBit * lastPlace_ * 0x1.8p52;
  return std::all_of(terms.begin(), terms.begin() + length, [shifter](Interval term) {
    return term.isPoint() && term.lo + shifter - shifter == term.lo;
  });
}

Interval4 Arithmetic::cross(const Interval4& a, const Interval4& b) const {
  const auto minor = [&](int i, int j) { return rounded(rounded(a[i] * b[j]) - rounded(a[j] * b[i])); };
  return {minor(1, 2), minor(2, 0), minor(0, 1)};
}

// A component rises with its own input and shrinks as the others grow, which the plain formula would not see.
Interval4 Arithmetic::normalised(const Interval4& a) const {
  const Interval square = dot(3, a, a, true);
  if (square.lo <= 0 || !square.isFinite()) return {kUndefined, kUndefined, kUndefined};
  const auto share = [](double own, double others) { return own / std::sqrt(own * own + others); };
  Interval4 result;
  for (int i = 0; i < 3; ++i) {
    const Interval others = squareOf(a[(i + 1) % 3]) + squareOf(a[(i + 2) % 3]);
    const Interval exact = {share(a[i].lo, a[i].lo < 0 ? others.lo : others.hi),
                            share(a[i].hi, a[i].hi < 0 ? others.hi : others.lo)};
    result[i] = withError(exact, errors_.squareRoot + errors_.reciprocal);
  }
  return result;
}

Interval Arithmetic::withError(Interval exact, double places) const {
  return rounded(scaledOutwards(exact, places * lastPlace_));
}

// A GPU multiplies by the reciprocal, which becomes 0 if the divisor is huge.
Interval Arithmetic::quotient(Interval a, Interval b, double places) const {
  if (errors_.dividesExactlyByOne && b == Interval(1)) return a;
  if (errors_.hasInfinities && isSignedZero(b) && !a.contains(0))
    return infinity((a.hi < 0) != std::signbit(b.lo));
  const Interval result = withError(a / b, places);
  return b.size() * format_.smallest > 1 ? hull(result, 0) : result;
}

Interval Arithmetic::reciprocalRoot(Interval a) const {
  if (errors_.hasInfinities && isSignedZero(a)) return infinity(std::signbit(a.lo));
  return withError(1 / rootOf(a), errors_.reciprocal);
}

// As for an overflow, since no interval lies wholly at infinity.
Interval Arithmetic::infinity(bool negative) const {
  const Interval positive = {format_.largest, kInfinity};
  return negative ? -positive : positive;
}

Interval Arithmetic::fraction(Interval a) const {
  if (!a.isFinite()) return kUndefined;
  const double whole = std::floor(a.lo);
  return a.hi < whole + 1 ? rounded(a - whole) : Interval(0, 1);
}

Interval Arithmetic::exponential(Interval a) const {
  if (a.isUndefined()) return a;
  const auto at = [&](double x, double sign) {
    const double limited = std::clamp(x, -160.0, 160.0);
    const double places = errors_.exponential + errors_.exponentialGrowth * std::abs(limited);
    return agal::powerOfTwo(static_cast<float>(limited)) *
           (1 + sign * (places * lastPlace_ + kOwnFunctionError));
  };
  return rounded({at(a.lo, -1), at(a.hi, 1)});
}

Interval Arithmetic::logarithm(Interval a) const {
  const bool reachesZero = errors_.hasInfinities && a.lo == 0;
  if (reachesZero && a.hi == 0) return infinity(true);
  if (a.lo <= 0 && !reachesZero) return kUndefined;
  const auto at = [&](double x, double sign) {
    const double value = agal::logarithm(static_cast<float>(x));
    const double places = std::max(errors_.logarithm * std::abs(value), errors_.smallLogarithm);
    return value + sign * (places * lastPlace_ + kOwnFunctionError * std::max(std::abs(value), 1.0));
  };
  return rounded({reachesZero ? -kInfinity : at(a.lo, -1), at(a.hi, 1)});
}

// AIR on Direct3D 9 takes the magnitude of a negative base, but no API promises that.
Interval Arithmetic::power(Interval base, Interval exponent) const {
  if (base.lo > 0) return exponential(rounded(exponent * logarithm(base)));
  if (base.lo < 0 || exponent.lo <= 0) return kUndefined;
  return {0, base.hi == 0 ? 0 : power({std::min(base.hi, format_.largest), base.hi}, exponent).hi};
}

Interval Arithmetic::wave(Interval angle, bool cosine) const {
  if (!angle.isFinite()) return kUndefined;
  const double error = std::max(kSineError, errors_.sine * lastPlace_) + kOwnFunctionError;
  if (angle.size() > errors_.largestSineAngle) return rounded(widened({-1, 1}, error));

  const auto at = [cosine](double x) -> double {
    return cosine ? agal::cosine(static_cast<float>(x)) : agal::sine(static_cast<float>(x));
  };
  Interval value = hull(at(angle.lo), at(angle.hi));
  // In these units the crests are at even numbers and the troughs at odd ones.
  const Interval phase = angle * std::numbers::inv_pi - (cosine ? 0 : 0.5);
  for (int turn = ceilingOf(phase.lo), seen = 0; turn <= phase.hi && seen < 2; ++turn, ++seen) {
    value = hull(value, turn % 2 == 0 ? 1 : -1);
  }
  return rounded(widened(value, error));
}

Truth entersBlock(Opcode opcode, Interval a, Interval b) {
  if (opcode == Opcode::ifg) return isLess(b, a);
  if (opcode == Opcode::ifl) return isLess(a, b);
  return opcode == Opcode::ife ? isEqual(a, b) : !isEqual(a, b);
}

}  // namespace s3dref::oracle::range
