#include "tests/legal_gpu/gpu/alu.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace s3dref::test::legal {

// The furthest number of the format within `error`.
double Alu::off(double exact, double error) const {
  if (!std::isfinite(exact)) return exact;
  const bool above =
      gpu_.errorSign == 0 ? scrambled(std::bit_cast<std::uint64_t>(exact)) % 2 == 0 : gpu_.errorSign > 0;
  return above ? format_.round(exact + error, Rounding::down) : format_.round(exact - error, Rounding::up);
}

double Alu::dot(int length, const Vector& a, const Vector& b) const {
  Vector terms{};
  for (int i = 0; i < length; ++i) terms[(i + firstTerm_) % length] = product(a[i], b[i]);
  const double first = round(terms[0] + terms[1]);
  return sumsInPairs_ ? round(first + round(terms[2] + terms[3])) : round(round(first + terms[2]) + terms[3]);
}

double Alu::quotient(double a, double b) const {
  if (b == 1 && !gpu_.isMobile) return a;  // 3.1.3.2
  return gpu_.isDirect3D ? round(a * offInPlaces(1 / b, 1)) : offInPlaces(a / b, 2.5);
}

double Alu::reciprocal(double a) const {
  return gpu_.isDirect3D && a != 1 ? off(1 / a, 0x1p-21 / std::abs(a)) : quotient(1, a);
}

double Alu::inverseRoot(double a) const {
  const double exact = 1 / std::sqrt(a);
  return gpu_.isDirect3D ? off(exact, 0x1p-21 * exact) : offInPlaces(exact, 2);
}

double Alu::root(double a) const {
  return gpu_.isDirect3D ? offInPlaces(std::sqrt(a), 1) : quotient(1, inverseRoot(a));
}

double Alu::exponential(double a) const {
  const double exact = std::exp2(a);
  if (exact == 0) return 0;
  return gpu_.isDirect3D ? off(exact, 0x1p-21 * exact)
                         : offInPlaces(exact, (isHalf() ? 1 : 3) + 2 * std::abs(a));
}

double Alu::logarithm(double a) const {
  const double exact = std::log2(a);
  if (a >= 0.5 && a <= 2) return off(exact, isHalf() ? 0x1p-7 : 0x1p-21);
  return gpu_.isDirect3D ? off(exact, 0x1p-21 * std::abs(exact)) : offInPlaces(exact, 3);
}

double Alu::wave(double angle, double exact) const {
  if (std::abs(angle) > std::numbers::pi * (gpu_.isMobile ? 1 : 100)) return round(-exact);
  if (!gpu_.isMobile) return off(exact, 0.0008);
  return off(exact, isHalf() ? 0x1p-7 : 0x1p-11);
}

double Alu::extreme(double a, double b, bool greater) const {
  if (gpu_.isDirect3D) return greater ? std::fmax(a, b) : std::fmin(a, b);
  return greater ? std::max(a, b) : std::min(a, b);
}

}  // namespace s3dref::test::legal
