#pragma once

#include "agal_vm/simd/quads.h"
#include "agal_vm/transcendental.h"
#include "oracle/gpu/allowances.h"
#include "oracle/range/values/interval.h"

// An interval in each lane. No lane's result depends on another lane or on the vector's width, so ranges are
// the same on every CPU. The operators here round to nearest; see Arithmetic for a GPU's roundings.
S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

using Quad = QuadOf<float>;
using QuadWords = QuadOf<std::uint32_t>;

inline constexpr float kEndless = agal::kInfinity;

// lo is never +infinity, nor hi -infinity. With both ends infinite the value is undefined, and may be NaN.
template <class F>
struct alignas(sizeof(F)) Range {
  Range() = default;
  S3DREF_INLINE Range(float value) : lo(value), hi(value) {}
  S3DREF_INLINE Range(F value) : lo(value), hi(value) {}
  S3DREF_INLINE Range(F low, F high) : lo(low), hi(high) {}
  S3DREF_INLINE static Range undefined() { return {-kEndless, kEndless}; }

  S3DREF_INLINE auto isPoint() const { return lo == hi; }
  S3DREF_INLINE auto isUndefined() const { return lo == -kEndless && hi == kEndless; }
  S3DREF_INLINE auto isFinite() const { return size() < kEndless; }
  S3DREF_INLINE auto holdsZero() const { return lo <= 0.0F && hi >= 0.0F; }
  S3DREF_INLINE F size() const { return greaterOf(-lo, hi); }
  S3DREF_INLINE F leastSize() const { return greaterOf(greaterOf(lo, -hi), 0.0F); }
  S3DREF_INLINE F middle() const { return lo * 0.5F + hi * 0.5F; }
  S3DREF_INLINE F width() const { return hi - lo; }

  S3DREF_INLINE Range operator-() const { return {-hi, -lo}; }
  S3DREF_INLINE Range operator+(Range other) const { return {lo + other.lo, hi + other.hi}; }
  S3DREF_INLINE Range operator-(Range other) const { return {lo - other.hi, hi - other.lo}; }
  S3DREF_INLINE Range operator*(Range other) const {
    const F p = lo * other.lo;
    const F q = lo * other.hi;
    const F r = hi * other.lo;
    const F s = hi * other.hi;
    return Range(lesserOf(lesserOf(p, q), lesserOf(r, s)), greaterOf(greaterOf(p, q), greaterOf(r, s)))
        .unless(isNaN(p + q + r + s));
  }
  S3DREF_INLINE Range operator/(Range other) const {
    const auto flips = other.hi < 0.0F;
    const F low = choose(flips, -hi, lo);
    const F high = choose(flips, -lo, hi);
    const F least = other.leastSize();
    const F most = other.size();
    return Range(low / choose(low < 0.0F, least, most), high / choose(high < 0.0F, most, least))
        .unless(least == 0.0F || !(isFinite() || other.isFinite()));
  }

  S3DREF_INLINE Range unless(typename F::Mask isUndefinedThere) const {
    return {choose(isUndefinedThere, F(-kEndless), lo), choose(isUndefinedThere, F(kEndless), hi)};
  }

  F lo;
  F hi;
};

using Ranges = Range<Floats>;
using QuadRanges = Range<Quad>;

template <class T>
using Same = std::type_identity_t<T>;

using s3dref::choose;

template <class F>
S3DREF_INLINE Range<F> choose(typename F::Mask condition, Range<F> ifTrue, Same<Range<F>> ifFalse) {
  return {choose(condition, ifTrue.lo, ifFalse.lo), choose(condition, ifTrue.hi, ifFalse.hi)};
}
template <class F>
S3DREF_INLINE Range<F> hullOf(Range<F> a, Same<Range<F>> b) {
  return {lesserOf(a.lo, b.lo), greaterOf(a.hi, b.hi)};
}
template <class F>
S3DREF_INLINE Range<F> widenedBy(Range<F> a, Same<F> error) {
  return {a.lo - error, a.hi + error};
}
// `factor` is positive.
template <class F>
S3DREF_INLINE Range<F> scaledBy(Range<F> a, Same<F> factor) {
  return {a.lo * factor, a.hi * factor};
}
template <class F>
S3DREF_INLINE Range<F> scaledOutwards(Range<F> a, float share) {
  return {lesserOf(a.lo * (1 - share), a.lo * (1 + share)),
          greaterOf(a.hi * (1 - share), a.hi * (1 + share))};
}
template <class F>
S3DREF_INLINE Range<F> clampedTo(Range<F> a, Same<F> low, Same<F> high) {
  return {clampTo(a.lo, low, high), clampTo(a.hi, low, high)};
}
template <class F>
S3DREF_INLINE Range<F> squared(Range<F> a) {
  return {a.leastSize() * a.leastSize(), a.size() * a.size()};
}

// Red, green, blue and alpha.
template <class F>
using Colours = std::array<Range<F>, 4>;

template <class F>
S3DREF_INLINE Colours<F> choose(typename F::Mask condition, const Colours<F>& ifTrue,
                                const Colours<F>& ifFalse) {
  return {choose(condition, ifTrue[0], ifFalse[0]), choose(condition, ifTrue[1], ifFalse[1]),
          choose(condition, ifTrue[2], ifFalse[2]), choose(condition, ifTrue[3], ifFalse[3])};
}
template <class F>
S3DREF_INLINE Colours<F> hullOf(const Colours<F>& a, const Colours<F>& b) {
  return {hullOf(a[0], b[0]), hullOf(a[1], b[1]), hullOf(a[2], b[2]), hullOf(a[3], b[3])};
}

template <class F>
S3DREF_INLINE F roundUp(F a) {
  return -roundDown(-a);
}
// The integers that a conversion can give if it may be `tolerance` out, which is from 0.5 to 1.
template <class F>
S3DREF_INLINE Range<F> integersNear(Range<F> a, float tolerance) {
  return {roundUp(a.lo - tolerance), roundDown(a.hi + tolerance)};
}
// Where a conversion to `steps` for each unit, a power of two, may put it. What is on the grid stays there.
template <class F>
S3DREF_INLINE Range<F> snappedTo(Range<F> a, float steps, float tolerance) {
  const auto down = [&](F value) S3DREF_INLINE_LAMBDA {
    const F whole = roundDown(value * steps);
    return choose(value * steps - whole > tolerance, whole + 1.0F, whole) * (1 / steps);
  };
  return {down(a.lo), -down(-a.hi)};
}

// In all the lanes of each quad.
S3DREF_INLINE Ranges hullOfQuad(Ranges a) {
  const Ranges rows = hullOf(Ranges(firstPairs(a.lo, a.lo), firstPairs(a.hi, a.hi)),
                             {secondPairs(a.lo, a.lo), secondPairs(a.hi, a.hi)});
  return hullOf(Ranges(quadLane<0>(rows.lo), quadLane<0>(rows.hi)),
                {quadLane<1>(rows.lo), quadLane<1>(rows.hi)});
}

// For the rare work that goes lane by lane.
template <class T, int N>
S3DREF_INLINE std::array<T, N> lanesOf(Lanes<T, N> vector) {
  std::array<T, N> lanes;
  vector.store(lanes.data());
  return lanes;
}
template <class T, int N>
S3DREF_INLINE void setLane(Lanes<T, N>& vector, int lane, Same<T> value) {
  vector = choose(Lanes<std::int32_t, N>::numbers() == lane, Lanes<T, N>(value), vector);
}
template <class F>
S3DREF_INLINE Interval intervalOf(const Range<F>& a, int lane) {
  return {lanesOf(a.lo)[lane], lanesOf(a.hi)[lane]};
}

template <class F>
S3DREF_INLINE void setLane(Range<F>& a, int lane, Interval value) {
  setLane(a.lo, lane, static_cast<float>(value.lo));
  setLane(a.hi, lane, static_cast<float>(value.hi));
}

template <class T>
S3DREF_INLINE QuadOf<T> getQuad(const Lanes<T>& vector, int quad) {
  return QuadOf<T>::load(reinterpret_cast<const T*>(&vector) + 4 * quad);
}
S3DREF_INLINE QuadRanges getQuad(const Ranges& a, int quad) {
  return {getQuad(a.lo, quad), getQuad(a.hi, quad)};
}

// A Truth in each of a quad's pixels.
struct Truths {
  Quad::Mask certain;
  Quad::Mask possible;
};

// The lanes whose bits are set.
template <int N = kLanes>
S3DREF_INLINE LaneMask<N> lanesIn(std::uint32_t bits) {
  static constexpr std::array<std::int32_t, 16> kBits = {1,   2,   4,    8,    16,   32,   64,    128,
                                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return (Lanes<std::int32_t, N>::load(kBits.data()) & static_cast<std::int32_t>(bits)) > 0;
}
S3DREF_INLINE Quad::Mask pixelsIn(std::uint32_t bits) { return lanesIn<4>(bits); }

S3DREF_INLINE Truths inEveryPixel(Truth truth) {
  return {pixelsIn(truth == Truth::yes ? 15 : 0), pixelsIn(truth == Truth::no ? 0 : 15)};
}
S3DREF_INLINE Truth truthIn(Truths truths, int pixel) {
  return truthOf((truths.certain.bits() >> pixel & 1) != 0, (truths.possible.bits() >> pixel & 1) != 0);
}
// From the top left pixel of a quad.
S3DREF_INLINE Quad columnsOfQuad() { return toFloat(QuadOf<std::int32_t>::numbers() & 1); }
S3DREF_INLINE Quad rowsOfQuad() { return toFloat(QuadOf<std::int32_t>::numbers() >> 1); }

// The float below `a` where the mask is set. It must not be +0 there.
template <class F>
S3DREF_INLINE F stepDownIf(typename F::Mask isTooHigh, F a) {
  const auto bits = bitsAs<std::int32_t>(a);
  return choose(isTooHigh, bitsAs<float>(bits - (bits >> 31 | 1)), a);
}

// Rounded down. The difference from the larger operand is exact, and the other cannot mislead.
template <class F>
S3DREF_INLINE F lowSum(F a, F b) {
  const F sum = a + b;
  return stepDownIf(sum - a > b || sum - b > a, sum);
}

// Between the floats on either side of the exact sum.
template <class F>
S3DREF_INLINE Range<F> outerSum(Range<F> a, Same<Range<F>> b) {
  return {lowSum(a.lo, b.lo), -lowSum(-a.hi, -b.hi)};
}

// Across each lane's row of its quad, and down its column.
S3DREF_INLINE std::array<Ranges, 2> changesInQuad(Ranges a) {
  return {
      outerSum(Ranges(rightOfPairs(a.lo), rightOfPairs(a.hi)), -Ranges(leftOfPairs(a.lo), leftOfPairs(a.hi))),
      outerSum(Ranges(secondPairs(a.lo, a.lo), secondPairs(a.hi, a.hi)),
               -Ranges(firstPairs(a.lo, a.lo), firstPairs(a.hi, a.hi)))};
}

// Rounds floats outwards to a format, which may flush what is tiny. A zero has a known sign only if both ends
// have it, and this gives them opposite signs.
class Rounder {
 public:
  // Below 2^-100 a product's rounding error would itself underflow, so all formats may flush from there.
  explicit Rounder(const FloatFormat& format)
      : smallest_(static_cast<float>(std::max(format.smallest, 0x1p-100))),
        largest_(static_cast<float>(format.largest)),
        droppedBits_((1 << (23 - format.fractionBits)) - 1) {}

  float smallest() const { return smallest_; }
  float largest() const { return largest_; }

  template <class F>
  S3DREF_INLINE Range<F> operator()(Range<F> a) const {
    return {down(a.lo), -down(-a.hi)};
  }

 private:
  template <class F>
  S3DREF_INLINE F down(F value) const {
    if (droppedBits_ != 0) {
      const auto bits = bitsAs<std::int32_t>(value);
      value = bitsAs<float>((bits + (bits >> 31 & droppedBits_)) & ~droppedBits_);
      value = choose(value < -largest_, F(-kEndless), value);
    }
    return choose(magnitude(value) < smallest_, choose(value < 0.0F, F(-smallest_), 0.0F),
                  lesserOf(value, largest_));
  }

  float smallest_;
  float largest_;
  std::int32_t droppedBits_;
};

S3DREF_END_LANE_CODE
