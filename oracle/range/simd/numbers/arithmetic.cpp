#include "oracle/range/simd/numbers/arithmetic.h"

#include <numbers>

#include "agal_vm/opcodes.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

using agal::Opcode;

// The C library's functions differ between machines, so ours stand in for the true ones. This is their own
// error, with that of adding the allowance: relative, and for sine absolute.
constexpr float kOwnFunctionError = 0x1.4p-22F;

S3DREF_INLINE Ranges numberOf(Mask isCertain, Mask isPossible) {
  return {choose(isCertain, Floats(1), 0.0F), choose(isPossible, Floats(1), 0.0F)};
}
S3DREF_INLINE Ranges opposite(Ranges truth) { return Ranges(1) - truth; }

// NaN is neither less than nor equal to itself.
S3DREF_INLINE Ranges isLess(const Ranges& a, const Ranges& b, bool same) {
  return same ? Ranges(0.0F) : numberOf(a.hi < b.lo, a.lo < b.hi);
}
S3DREF_INLINE Ranges isEqual(const Ranges& a, const Ranges& b, bool same) {
  return numberOf(same ? a.isFinite() : a.isPoint() && b.isPoint() && a.lo == b.lo,
                  a.lo <= b.hi && b.lo <= a.hi);
}

S3DREF_INLINE Ranges rootOf(const Ranges& a) {
  return Ranges(squareRoot(a.lo), squareRoot(a.hi)).unless(a.lo < 0.0F);
}

S3DREF_INLINE Mask hasSignBit(Floats a) { return bitsAs<std::int32_t>(a) < 0; }
S3DREF_INLINE Mask isSignedZero(const Ranges& a) {
  return a.lo == 0.0F && bitsAs<std::int32_t>(a.lo) == bitsAs<std::int32_t>(a.hi);
}

// Of a zero that min, max or sat may have taken from either source.
S3DREF_INLINE Ranges withAnyZero(Ranges a) { return {a.lo + 0.0F, -(-a.hi + 0.0F)}; }

// The exact sum of floats, as the nearest float and what that leaves out.
struct ExactSum {
  S3DREF_INLINE void add(Floats term) {
    const Floats next = nearest + term;
    const Floats taken = next - nearest;
    rest = rest + ((nearest - (next - taken)) + (term - taken));
    nearest = next;
  }

  Floats nearest;
  Floats rest = 0.0F;
};

}  // namespace

Arithmetic::Arithmetic(const FloatFormat& format, const OpcodeErrors& errors)
    : rounded(format),
      errors_(errors),
      lastPlace_(1.0F / static_cast<float>(1 << format.fractionBits)),
      largestDivisor_(static_cast<float>(1 / format.smallest)) {}

Ranges Arithmetic::load(Ranges floats) const {
  return choose(floats.size() == 0.0F, floats, rounded(floats)).unless(isNaN(floats.lo));
}

Ranges Arithmetic::componentwise(Opcode opcode, const Ranges& a, const Ranges& b, bool same) const {
  const auto extreme = [&](Ranges result) S3DREF_INLINE_LAMBDA {
    result = withAnyZero(result);
    return errors_.extremesMayBeNan ? result.unless(a.isUndefined() || b.isUndefined()) : result;
  };
  switch (opcode) {
    case Opcode::add: return sum(a, b);
    case Opcode::sub: return same ? Ranges(0.0F).unless(!a.isFinite()) : sum(a, -b);
    case Opcode::mul: return product(a, b, same);
    case Opcode::div: return quotient(a, b, errors_.divide);
    case Opcode::rcp: return quotient(1.0F, a, errors_.reciprocal);
    case Opcode::min: return extreme({lesserOf(a.lo, b.lo), lesserOf(a.hi, b.hi)});
    case Opcode::max: return extreme({greaterOf(a.lo, b.lo), greaterOf(a.hi, b.hi)});
    case Opcode::frc: return fraction(a);
    case Opcode::sqt: return withError(rootOf(a), errors_.squareRoot);
    case Opcode::rsq: return reciprocalRoot(a);
    case Opcode::pow: return power(a, b);
    case Opcode::log: return logarithm(a);
    case Opcode::exp: return exponential(a);
    case Opcode::sin: return wave(a, false);
    case Opcode::cos: return wave(a, true);
    case Opcode::abs: return Ranges(a.leastSize(), magnitude(a.size())).unless(a.isUndefined());
    case Opcode::neg: return -a;
    case Opcode::sat: return withAnyZero(clampedTo(a, 0.0F, 1.0F));
    case Opcode::sge: return same ? isEqual(a, b, same) : opposite(isLess(a, b, same));
    case Opcode::slt: return isLess(a, b, same);
    case Opcode::seq: return isEqual(a, b, same);
    case Opcode::sne: return opposite(isEqual(a, b, same));
    case Opcode::mov: return a;
    // clang-format off
    case Opcode::nrm: case Opcode::crs: case Opcode::dp3: case Opcode::dp4: case Opcode::m33:
    case Opcode::m34: case Opcode::m44: case Opcode::ddx: case Opcode::ddy: case Opcode::tex:
    case Opcode::tld: case Opcode::ife: case Opcode::ine: case Opcode::ifg: case Opcode::ifl:
    case Opcode::els: case Opcode::eif: case Opcode::kil: case Opcode::ted: case Opcode::sgn: break;
      // clang-format on
  }
  agal::unexpectedOpcode(opcode);
}

Ranges Arithmetic::sumOfTerms(int length, const Ranges4& terms) const {
  ExactSum low = {terms[0].lo};
  ExactSum high = {terms[0].hi};
  Floats totalSize = 0.0F;
  Floats least = 0.0F;
  Floats earlyAdditions = -2.0F;  // the last one's error is the final rounding
  for (int i = 0; i < length; ++i) {
    if (i > 0) {
      low.add(terms[i].lo);
      high.add(terms[i].hi);
    }
    totalSize = totalSize + terms[i].size();
    least = lesserOf(least, terms[i].lo);
    earlyAdditions = earlyAdditions + choose(terms[i].size() > 0.0F, Floats(1), 0.0F);
  }
  // No partial sum has a larger last place, and all are exact if the terms are multiples of it.
  const Floats leadingBit =
      bitsAs<float>(bitsAs<std::uint32_t>(totalSize * (1 + 4 * lastPlace_)) & 0x7F800000);
  const Floats place = leadingBit * lastPlace_;
  const Floats shifter = place * 0x1p23F;
  Mask isExact = low.nearest == high.nearest;
  for (int i = 0; i < length && anyOf(isExact); ++i)
    isExact = isExact && terms[i].isPoint() && terms[i].size() + shifter - shifter == terms[i].size();

  const Floats error =
      choose(isExact, Floats(0.0F), greaterOf(earlyAdditions, 0.0F) * place * (1 + 0x1p-16F));
  Ranges result = outerSum(Ranges(low.nearest, high.nearest), {low.rest - error, high.rest + error});
  result.lo = choose(least < 0.0F, result.lo, greaterOf(result.lo, 0.0F));
  return rounded(result).unless(!(leadingBit <= rounded.largest() && totalSize <= rounded.largest()));
}

// A component rises with its own input and shrinks as the others grow, which the plain formula would not see.
Ranges3 Arithmetic::normalised(const Ranges3& a) const {
  const Ranges3 squares = {squared(a[0]), squared(a[1]), squared(a[2])};
  const Ranges length = rounded(scaledOutwards(squares[0] + squares[1] + squares[2], 4 * lastPlace_));
  // A flushed square must be too small to matter.
  const Mask isUndefined = length.lo <= 0.0F || !length.isFinite();
  const Floats flushed = Floats(2 * rounded.smallest()) / length.lo;
  Ranges3 result;
  for (int i = 0; i < 3; ++i) {
    const Ranges others = squares[(i + 1) % 3] + squares[(i + 2) % 3];
    const auto share = [](Floats own, Floats rest)
                           S3DREF_INLINE_LAMBDA { return own / squareRoot(own * own + rest); };
    const Ranges exact = {share(a[i].lo, choose(a[i].lo < 0.0F, others.lo, others.hi)),
                          share(a[i].hi, choose(a[i].hi < 0.0F, others.hi, others.lo))};
    result[i] =
        withError(widenedBy(exact, exact.size() * flushed), errors_.squareRoot + errors_.reciprocal + 2)
            .unless(isUndefined);
  }
  return result;
}

// One more last place of a float is for our own two roundings.
Ranges Arithmetic::withError(Ranges nearest, double places) const {
  const float share = static_cast<float>(std::ceil(places * lastPlace_ * 0x1p23) + 1) * 0x1p-23F;
  return rounded(scaledOutwards(nearest, share));
}

// A GPU multiplies by the reciprocal, which becomes 0 if the divisor is huge.
Ranges Arithmetic::quotient(const Ranges& a, const Ranges& b, double places) const {
  Ranges result = withError(a / b, places);
  result = choose(b.size() > largestDivisor_, hullOf(result, 0.0F), result);
  if (errors_.dividesExactlyByOne) result = choose(b.lo == 1.0F && b.hi == 1.0F, a, result);
  if (!errors_.hasInfinities) return result;
  return choose(isSignedZero(b) && !a.holdsZero(),
                infinity(hasSignBit(a.hi * b.lo) || hasSignBit(a.lo * b.lo)), result);
}

Ranges Arithmetic::reciprocalRoot(const Ranges& a) const {
  const Ranges result = withError(Ranges(1) / rootOf(a), errors_.reciprocal + 1);
  return errors_.hasInfinities ? choose(isSignedZero(a), infinity(hasSignBit(a.lo)), result) : result;
}

// As for an overflow, since no interval lies wholly at infinity.
Ranges Arithmetic::infinity(Mask isNegative) const {
  const Ranges positive = {rounded.largest(), kEndless};
  return choose(isNegative, -positive, positive);
}

Ranges Arithmetic::fraction(const Ranges& a) const {
  const Floats whole = roundDown(a.lo);
  return choose(roundDown(a.hi) == whole, rounded(outerSum(a, -whole)), {0.0F, 1.0F}).unless(!a.isFinite());
}

Ranges Arithmetic::exponential(const Ranges& a) const {
  const auto at = [&](Floats x, float sign) S3DREF_INLINE_LAMBDA {
    const Floats limited = clampTo(x, -101.0F, 160.0F);
    const Floats places = magnitude(limited) * static_cast<float>(errors_.exponentialGrowth) +
                          static_cast<float>(errors_.exponential);
    return agal::powerOfTwo(limited) * ((places * lastPlace_ + kOwnFunctionError + 0x1p-23F) * sign + 1.0F);
  };
  return rounded(Ranges(at(a.lo, -1), at(a.hi, 1))).unless(a.isUndefined());
}

Ranges Arithmetic::logarithm(const Ranges& a) const {
  const auto at = [&](Floats x, float sign) S3DREF_INLINE_LAMBDA {
    const Floats value = agal::logarithm(choose(x > 0.0F, x, 1.0F));
    const Floats places = greaterOf(magnitude(value) * static_cast<float>(errors_.logarithm),
                                    static_cast<float>(errors_.smallLogarithm));
    return value + (places * lastPlace_ + greaterOf(magnitude(value), 1.0F) * kOwnFunctionError) * sign;
  };
  const Ranges result = rounded(Ranges(choose(a.lo > 0.0F, at(a.lo, -1), -kEndless), at(a.hi, 1)));
  if (!errors_.hasInfinities) return result.unless(a.lo <= 0.0F);
  return choose(a.hi == 0.0F, infinity(a.hi == 0.0F), result).unless(a.lo < 0.0F);
}

// AIR on Direct3D 9 takes the magnitude of a negative base, but no API promises that.
Ranges Arithmetic::power(const Ranges& base, const Ranges& exponent) const {
  const Mask fromZero = base.lo <= 0.0F;
  const Floats high = choose(base.hi > 0.0F, base.hi, 1.0F);
  const Ranges positive = {choose(fromZero, lesserOf(high, rounded.largest()), base.lo), high};
  const Ranges result = exponential(product(exponent, logarithm(positive)));
  return Ranges(choose(fromZero, Floats(0.0F), result.lo), choose(base.hi > 0.0F, result.hi, 0.0F))
      .unless(base.lo < 0.0F || (fromZero && exponent.lo <= 0.0F));
}

Ranges Arithmetic::wave(const Ranges& angle, bool cosine) const {
  const auto error = static_cast<float>(std::max(kSineError, errors_.sine * lastPlace_) + kOwnFunctionError);
  const Mask isPromised = angle.size() <= static_cast<float>(errors_.largestSineAngle);
  const Ranges moderate = choose(isPromised, angle, 0.0F);
  const auto at = [cosine](Floats x)
                      S3DREF_INLINE_LAMBDA { return cosine ? agal::cosine(x) : agal::sine(x); };
  const Ranges ends = hullOf(Ranges(at(moderate.lo)), at(moderate.hi));
  // In these units the crests are at whole numbers and the troughs halfway between.
  const Ranges turns =
      widenedBy(scaledBy(moderate, std::numbers::inv_pi_v<float> / 2) - (cosine ? 0.0F : 0.25F), 0x1p-15F);
  const Mask hasCrest = !isPromised || roundUp(turns.lo) <= turns.hi;
  const Mask hasTrough = !isPromised || roundUp(turns.lo - 0.5F) <= turns.hi - 0.5F;
  const Ranges value = {choose(hasTrough, Floats(-1), ends.lo), choose(hasCrest, Floats(1), ends.hi)};
  return rounded(widenedBy(value, error)).unless(!angle.isFinite());
}

S3DREF_END_LANE_CODE
