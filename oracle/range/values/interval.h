#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

// Intervals of real numbers, with no rounding of their own: see Arithmetic for a GPU's.
namespace s3dref::oracle::range {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

enum class Truth : std::uint8_t { no, maybe, yes };

constexpr Truth truthOf(bool certain, bool possible) {
  if (certain) return Truth::yes;
  return possible ? Truth::maybe : Truth::no;
}
constexpr Truth both(Truth a, Truth b) { return std::min(a, b); }

// lo is never +infinity, nor hi -infinity. With both ends infinite the value is undefined, and may be NaN.
struct Interval {
  constexpr Interval() = default;
  constexpr Interval(double value) : lo(value), hi(value) {}  // NOLINT(google-explicit-constructor)
  constexpr Interval(double low, double high) : lo(low), hi(high) {}

  bool isPoint() const { return lo == hi; }
  bool isUndefined() const { return lo == -kInfinity && hi == kInfinity; }
  bool isFinite() const { return size() < kInfinity; }
  bool contains(double value) const { return lo <= value && value <= hi; }
  double size() const { return std::max(-lo, hi); }
  double middle() const { return (lo + hi) / 2; }
  double radius() const { return (hi - lo) / 2; }
  bool operator==(const Interval&) const = default;

  double lo = 0;
  double hi = 0;
};

using Interval4 = std::array<Interval, 4>;

inline constexpr Interval kUndefined = {-kInfinity, kInfinity};

inline Interval hull(Interval a, Interval b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }
inline Interval widened(Interval a, double error) { return {a.lo - error, a.hi + error}; }
// `factor` is positive.
inline Interval scaled(Interval a, double factor) { return {a.lo * factor, a.hi * factor}; }
inline Interval clamped(Interval a, double low, double high) {
  return {std::clamp(a.lo, low, high), std::clamp(a.hi, low, high)};
}

inline Interval operator-(Interval a) { return {-a.hi, -a.lo}; }
inline Interval operator+(Interval a, Interval b) { return {a.lo + b.lo, a.hi + b.hi}; }
inline Interval operator-(Interval a, Interval b) { return a + -b; }

[[gnu::always_inline]] inline Interval operator*(Interval a, Interval b) {
  const double p = a.lo * b.lo;
  const double q = a.lo * b.hi;
  const double r = a.hi * b.lo;
  const double s = a.hi * b.hi;
  if (std::isnan(p + q + r + s)) return kUndefined;
  return {std::min(std::min(p, q), std::min(r, s)), std::max(std::max(p, q), std::max(r, s))};
}

inline Interval operator/(Interval a, Interval b) {
  return b.contains(0) ? kUndefined : a * Interval(1 / b.hi, 1 / b.lo);
}

// For values that fit an int. Without SSE4 these are several times quicker than the library's.
inline int floorOf(double value) {
  const int whole = static_cast<int>(value);
  return whole - (value < whole ? 1 : 0);
}
inline int ceilingOf(double value) { return -floorOf(-value); }

// The integers that a conversion can give if it may be `tolerance` out, which is from 0.5 to 1.
inline Interval wholeNumbersNear(Interval a, double tolerance) {
  return {static_cast<double>(ceilingOf(a.lo - tolerance)), static_cast<double>(floorOf(a.hi + tolerance))};
}

}  // namespace s3dref::oracle::range
