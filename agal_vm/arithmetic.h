#pragma once

#include "agal_vm/opcodes.h"
#include "agal_vm/transcendental.h"

// What each AGAL opcode computes. Every operation rounds by itself, and sums run from left to right.
S3DREF_BEGIN_LANE_CODE(s3dref::agal)

// One component of an opcode that treats its components alike, except pow. Those with one source ignore b.
template <class F>
S3DREF_INLINE F componentwise(Opcode opcode, F a, F b) {
  switch (opcode) {
    case Opcode::mov: return a;
    case Opcode::add: return a + b;
    case Opcode::sub: return a - b;
    case Opcode::mul: return a * b;
    case Opcode::div: return a / b;
    case Opcode::rcp: return F(1) / a;
    case Opcode::min: return choose(isNaN(b), a, lesserOf(a, b));
    case Opcode::max: return choose(isNaN(b), a, greaterOf(a, b));
    case Opcode::frc: return a - roundDown(a);
    case Opcode::sqt: return squareRoot(a);
    case Opcode::rsq: return F(1) / squareRoot(a);
    case Opcode::log: return logarithm(a);
    case Opcode::exp: return powerOfTwo(a);
    case Opcode::sin: return sine(a);
    case Opcode::cos: return cosine(a);
    case Opcode::abs: return magnitude(a);
    case Opcode::neg: return -a;
    case Opcode::sat: return clampTo(a, 0.0F, 1.0F);
    case Opcode::sge: return choose(a >= b, F(1), 0.0F);
    case Opcode::slt: return choose(a < b, F(1), 0.0F);
    case Opcode::seq: return choose(a == b, F(1), 0.0F);
    case Opcode::sne: return choose(a == b, F(0), 1.0F);
    // clang-format off
    case Opcode::dp3: case Opcode::dp4: case Opcode::pow: case Opcode::nrm: case Opcode::crs:
    case Opcode::m33: case Opcode::m34: case Opcode::m44: case Opcode::ddx: case Opcode::ddy:
    case Opcode::ife: case Opcode::ine: case Opcode::ifg: case Opcode::ifl: case Opcode::els:
    case Opcode::eif: case Opcode::kil: case Opcode::tex: case Opcode::tld: case Opcode::ted:
    case Opcode::sgn: break;
      // clang-format on
  }
  unexpectedOpcode(opcode);
}

// AIR takes the magnitude of the base, and gives NaN for 0 to the power 0.
template <class F>
F power(F base, F exponent) {
  const F size = componentwise(Opcode::abs, base, base);
  const F product = exponent * componentwise(Opcode::log, size, size);
  return componentwise(Opcode::exp, product, product);
}

template <class F>
S3DREF_INLINE F dot(int length, const std::array<F, 4>& a, const std::array<F, 4>& b) {
  const F sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  return length == 3 ? sum : sum + a[3] * b[3];
}

// The result of an opcode that needs only its sources. row(i) reads the register i places after source 2.
template <class F, class Row>
std::array<F, 4> evaluate(Opcode opcode, const std::array<F, 4>& a, Row row) {
  const std::array<F, 4> b = row(0);
  switch (opcode) {
    case Opcode::dp3:
    case Opcode::dp4: {
      const F sum = dot(opcode == Opcode::dp3 ? 3 : 4, a, b);
      return {sum, sum, sum, sum};
    }
    case Opcode::nrm: {
      const F square = dot(3, a, a);
      const F scale = componentwise(Opcode::rsq, square, square);
      return {a[0] * scale, a[1] * scale, a[2] * scale};
    }
    case Opcode::crs:
      return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    case Opcode::pow: return {power(a[0], b[0]), power(a[1], b[1]), power(a[2], b[2]), power(a[3], b[3])};
    case Opcode::m33: return {dot(3, a, b), dot(3, a, row(1)), dot(3, a, row(2))};
    case Opcode::m34: return {dot(4, a, b), dot(4, a, row(1)), dot(4, a, row(2))};
    case Opcode::m44: return {dot(4, a, b), dot(4, a, row(1)), dot(4, a, row(2)), dot(4, a, row(3))};
    // clang-format off
    case Opcode::mov: case Opcode::add: case Opcode::mul: case Opcode::sub: case Opcode::div:
    case Opcode::min: case Opcode::max: case Opcode::sge: case Opcode::slt: case Opcode::seq:
    case Opcode::sne: case Opcode::rcp: case Opcode::frc: case Opcode::sqt: case Opcode::rsq:
    case Opcode::log: case Opcode::exp: case Opcode::sin: case Opcode::cos: case Opcode::abs:
    case Opcode::neg: case Opcode::sat:
      return {componentwise(opcode, a[0], b[0]), componentwise(opcode, a[1], b[1]),
              componentwise(opcode, a[2], b[2]), componentwise(opcode, a[3], b[3])};
    case Opcode::ddx: case Opcode::ddy: case Opcode::ife: case Opcode::ine: case Opcode::ifg:
    case Opcode::ifl: case Opcode::els: case Opcode::eif: case Opcode::kil: case Opcode::tex:
    case Opcode::tld: case Opcode::ted: case Opcode::sgn: break;
      // clang-format on
  }
  unexpectedOpcode(opcode);
}

// 1 where ife, ine, ifg or ifl enters its block, else 0.
template <class F>
F entersBlock(Opcode opcode, F a, F b) {
  if (opcode == Opcode::ifg) return componentwise(Opcode::slt, b, a);
  if (opcode == Opcode::ifl) return componentwise(Opcode::slt, a, b);
  if (opcode == Opcode::ife) return componentwise(Opcode::seq, a, b);
  if (opcode == Opcode::ine) return componentwise(Opcode::sne, a, b);
  unexpectedOpcode(opcode);
}

// The constant that an indirect read names, or `count` if it is out of range and so reads as zeros.
template <class F>
S3DREF_INLINE As<std::int32_t, F> indirectRegister(F index, int offset, int count) {
  const auto number = nearestInt(clampTo(index, -1024.0F, 1024.0F)) + offset;
  return choose(number >= 0 && number < count, number, count);
}

S3DREF_END_LANE_CODE
