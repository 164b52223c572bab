#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "agal_vm/mul_add.h"

// Each rule that decides bits is written once, as a template over a lane type: F for float, I for
// std::int32_t, W for std::uint32_t. The reference engine instantiates it with those scalars, through the
// primitives below, and the fast engine with the vectors of simd/vector_lanes.h.
//
// Files in simd/ folders are compiled once for each instruction set, which S3DREF_ISA then names. Code
// between these two macros is compiled for that set, in a namespace of its own, so that the linker never
// hands an AVX function to a caller on an older CPU.
#ifdef S3DREF_ISA
#include <hwy/highway.h>
// Highway's pragma comes last, because GCC 16 drops the rest of a macro after it.
#define S3DREF_BEGIN_LANE_CODE(name) \
  namespace name {                   \
  inline namespace S3DREF_ISA {      \
  HWY_BEFORE_NAMESPACE();
#define S3DREF_END_LANE_CODE \
  }                          \
  }                          \
  HWY_AFTER_NAMESPACE();
#else
#define S3DREF_BEGIN_LANE_CODE(name) namespace name {
#define S3DREF_END_LANE_CODE }
#endif

// Forcing the plain C++ target's loops inline would only slow the build.
#if defined(S3DREF_ISA) && HWY_TARGET == HWY_EMU128
#define S3DREF_INLINE inline
#else
#define S3DREF_INLINE [[gnu::always_inline]] inline
#endif

#define S3DREF_INLINE_LAMBDA __attribute__((always_inline))

S3DREF_BEGIN_LANE_CODE(s3dref)

// As<T, V> has as many lanes as V, each of type T.
template <class T, class V>
struct Rebind {
  using Type = T;
};
template <class T, class V>
using As = typename Rebind<T, V>::Type;

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

template <Scalar T>
S3DREF_INLINE T choose(bool condition, T ifTrue, std::type_identity_t<T> ifFalse) {
  return condition ? ifTrue : ifFalse;
}
S3DREF_INLINE bool anyOf(bool condition) { return condition; }

// Both give b if either operand is NaN.
template <Scalar T>
S3DREF_INLINE T lesserOf(T a, std::type_identity_t<T> b) {
  return a < b ? a : b;
}
template <Scalar T>
S3DREF_INLINE T greaterOf(T a, std::type_identity_t<T> b) {
  return a > b ? a : b;
}

// a * b + c, rounded once. The built-in is used only where it is sure to become an instruction.
S3DREF_INLINE float mulAdd(float a, float b, float c) {
#if defined(__OPTIMIZE__) && (defined(__aarch64__) || (defined(S3DREF_ISA) && HWY_NATIVE_FMA))
  return __builtin_fmaf(a, b, c);
#else
  return softwareMulAdd(a, b, c);
#endif
}

// Built-ins, since the linker could take <cmath>'s inline functions from a host's -ffast-math code.
S3DREF_INLINE float roundDown(float a) { return __builtin_floorf(a); }
S3DREF_INLINE float squareRoot(float a) { return __builtin_sqrtf(a); }
S3DREF_INLINE float magnitude(float a) { return __builtin_fabsf(a); }
S3DREF_INLINE bool isNaN(float a) { return __builtin_isnan(a) != 0; }

// Ties go to even. The result must fit.
S3DREF_INLINE std::int32_t nearestInt(float a) { return static_cast<std::int32_t>(__builtin_lrintf(a)); }
S3DREF_INLINE float toFloat(std::int32_t a) { return static_cast<float>(a); }

template <Scalar To, Scalar From>
S3DREF_INLINE To bitsAs(From a) {
  return std::bit_cast<To>(a);
}

// These two multiply the upper 16 bits of a and b, and apart from them the lower 16.
S3DREF_INLINE std::uint32_t lowProducts(std::uint32_t a, std::uint32_t b) {
  return (a >> 16) * (b >> 16) << 16 | ((a & 0xFFFF) * (b & 0xFFFF) & 0xFFFF);
}
S3DREF_INLINE std::uint32_t highProducts(std::uint32_t a, std::uint32_t b) {
  return ((a >> 16) * (b >> 16) & 0xFFFF0000) | (a & 0xFFFF) * (b & 0xFFFF) >> 16;
}

S3DREF_INLINE std::uint32_t byteOf(std::uint32_t word, int index) { return word >> (8 * index) & 0xFF; }

// Bytes 1 and 3, moved down to 0 and 2.
S3DREF_INLINE std::uint32_t oddBytes(std::uint32_t word) { return word >> 8 & 0x00FF00FF; }

// The first is the lowest byte. None may be negative; those above 255 become 255.
S3DREF_INLINE std::uint32_t packBytes(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  const auto byte = [](std::int32_t value) { return static_cast<std::uint32_t>(lesserOf(value, 255)); };
  return byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24;
}

// For cases too rare to be worth vector code.
S3DREF_INLINE float eachLane(float (*function)(float), float a) { return function(a); }

// NaN becomes `low`.
template <class V>
S3DREF_INLINE V clampTo(V a, std::type_identity_t<V> low, std::type_identity_t<V> high) {
  return lesserOf(greaterOf(a, low), high);
}

// The integer nearest to the exact product, which must lie in 0..2^23: from 2^23 up, floats are one apart.
template <class F>
S3DREF_INLINE As<std::uint32_t, F> nearestProduct(F a, std::type_identity_t<F> b) {
  return bitsAs<std::uint32_t>(mulAdd(a, b, 0x1p23F)) & 0x7FFFFF;
}

S3DREF_END_LANE_CODE
