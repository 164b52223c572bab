#pragma once

#include <cstring>

#include "agal_vm/lanes.h"

// The primitives of lanes.h on Highway's vectors. Each gives, in every lane, the bits of its scalar twin.
S3DREF_BEGIN_LANE_CODE(s3dref)

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int kLanes = HWY_MAX_BYTES / 4;
inline constexpr bool kIsX86 = HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_EMU128;

template <int N>
struct LaneMask {
  using Tag = hn::FixedTag<std::int32_t, N>;
  hn::Mask<Tag> raw;

  S3DREF_INLINE LaneMask operator&&(LaneMask other) const { return {hn::And(raw, other.raw)}; }
  S3DREF_INLINE LaneMask operator||(LaneMask other) const { return {hn::Or(raw, other.raw)}; }
  S3DREF_INLINE LaneMask operator!() const { return {hn::Not(raw)}; }

  // Lane 0 is the lowest bit.
  S3DREF_INLINE std::uint32_t bits() const {
    std::array<std::uint8_t, 8> bytes;
    hn::StoreMaskBits(Tag(), raw, bytes.data());
    std::conditional_t<(N > 8), std::uint16_t, std::uint8_t> used = 0;
    std::memcpy(&used, bytes.data(), sizeof used);
    return used;
  }
};

template <class T, int N = kLanes>
struct Lanes {
  using Tag = hn::FixedTag<T, N>;
  using Mask = LaneMask<N>;
  hn::Vec<Tag> raw;

  Lanes() = default;
  S3DREF_INLINE Lanes(T everyLane) : raw(hn::Set(Tag(), everyLane)) {}
  S3DREF_INLINE explicit Lanes(hn::Vec<Tag> vector) : raw(vector) {}

  S3DREF_INLINE static Lanes load(const void* from) {
    return Lanes(hn::LoadU(Tag(), static_cast<const T*>(from)));
  }
  S3DREF_INLINE void store(void* to) const { hn::StoreU(raw, Tag(), static_cast<T*>(to)); }
  S3DREF_INLINE static Lanes numbers() {
    static constexpr std::array<T, 16> kNumbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(kNumbers.data());
  }

  S3DREF_INLINE Lanes operator+(Lanes other) const { return Lanes(hn::Add(raw, other.raw)); }
  S3DREF_INLINE Lanes operator-(Lanes other) const { return Lanes(hn::Sub(raw, other.raw)); }
  S3DREF_INLINE Lanes operator*(Lanes other) const { return Lanes(hn::Mul(raw, other.raw)); }
  // Highway 1.4's plain C++ target gives 0 for a division by zero.
  S3DREF_INLINE Lanes operator/(Lanes other) const { return ofBuiltin(builtin() / other.builtin()); }
  S3DREF_INLINE Lanes operator-() const { return Lanes(hn::Neg(raw)); }
  S3DREF_INLINE Lanes operator&(Lanes other) const { return Lanes(hn::And(raw, other.raw)); }
  S3DREF_INLINE Lanes operator|(Lanes other) const { return Lanes(hn::Or(raw, other.raw)); }
  S3DREF_INLINE Lanes operator^(Lanes other) const { return Lanes(hn::Xor(raw, other.raw)); }
  S3DREF_INLINE Lanes operator>>(Lanes counts) const { return Lanes(hn::Shr(raw, counts.raw)); }

  // The compiler's own shifts, unlike Highway's, become immediates when the count is known.
  S3DREF_INLINE Lanes operator<<(int count) const { return ofBuiltin(builtin() << count); }
  S3DREF_INLINE Lanes operator>>(int count) const { return ofBuiltin(builtin() >> count); }

  S3DREF_INLINE Mask operator==(Lanes other) const { return maskOf(hn::Eq(raw, other.raw)); }
  S3DREF_INLINE Mask operator<(Lanes other) const { return maskOf(hn::Lt(raw, other.raw)); }
  S3DREF_INLINE Mask operator>(Lanes other) const { return other < *this; }
  S3DREF_INLINE Mask operator>=(Lanes other) const { return other <= *this; }
  S3DREF_INLINE Mask operator<=(Lanes other) const {
    if constexpr (std::is_floating_point_v<T>) {
      return maskOf(hn::Le(raw, other.raw));
    } else {
      return !(other < *this);
    }
  }

  S3DREF_INLINE static Mask maskOf(hn::Mask<Tag> mask) {
    return {hn::RebindMask(typename Mask::Tag(), mask)};
  }

 private:
  typedef T Builtin __attribute__((vector_size(sizeof(T) * N)));  // `using` would drop the attribute

  S3DREF_INLINE Builtin builtin() const { return __builtin_bit_cast(Builtin, raw); }
  S3DREF_INLINE static Lanes ofBuiltin(Builtin vector) {
    return Lanes(__builtin_bit_cast(hn::Vec<Tag>, vector));
  }
};

using Floats = Lanes<float>;
using Ints = Lanes<std::int32_t>;
using Words = Lanes<std::uint32_t>;
using Mask = LaneMask<kLanes>;

template <class T, class U, int N>
struct Rebind<T, Lanes<U, N>> {
  using Type = Lanes<T, N>;
};

// An operand that may also be a scalar.
template <class T, int N>
using Like = std::type_identity_t<Lanes<T, N>>;

template <class T, int N>
S3DREF_INLINE Lanes<T, N> choose(LaneMask<N> condition, Lanes<T, N> ifTrue, Like<T, N> ifFalse) {
#if HWY_TARGET == HWY_AVX2
  // GCC 12 would compare each byte of the mask with 0 before it blends integers.
  if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
    const hn::FixedTag<float, N> floats;
    return Lanes<T, N>(hn::BitCast(hn::FixedTag<T, N>(), hn::IfThenElse(hn::RebindMask(floats, condition.raw),
                                                                        hn::BitCast(floats, ifTrue.raw),
                                                                        hn::BitCast(floats, ifFalse.raw))));
  }
#endif
  return Lanes<T, N>(
      hn::IfThenElse(hn::RebindMask(hn::FixedTag<T, N>(), condition.raw), ifTrue.raw, ifFalse.raw));
}

template <int N>
S3DREF_INLINE bool anyOf(LaneMask<N> condition) {
  return !hn::AllFalse(typename LaneMask<N>::Tag(), condition.raw);
}

#if HWY_TARGET == HWY_AVX3
#define S3DREF_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define S3DREF_X86(name) _mm256_##name
#elif HWY_TARGET == HWY_SSE4
#define S3DREF_X86(name) _mm_##name
#endif

// x86's instructions treat NaN and zeros as we do; Highway does not promise to keep to them.
template <class T, int N>
S3DREF_INLINE Lanes<T, N> lesserOf(Lanes<T, N> a, Like<T, N> b) {
#ifdef S3DREF_X86
  if constexpr (std::is_floating_point_v<T> && N == 4) {
    return Lanes<T, N>(decltype(a.raw){_mm_min_ps(a.raw.raw, b.raw.raw)});
  } else if constexpr (std::is_floating_point_v<T>) {
    return Floats(decltype(a.raw){S3DREF_X86(min_ps)(a.raw.raw, b.raw.raw)});
  }
#endif
  return std::is_integral_v<T> ? Lanes<T, N>(hn::Min(a.raw, b.raw)) : choose(a < b, a, b);
}

template <class T, int N>
S3DREF_INLINE Lanes<T, N> greaterOf(Lanes<T, N> a, Like<T, N> b) {
#ifdef S3DREF_X86
  if constexpr (std::is_floating_point_v<T> && N == 4) {
    return Lanes<T, N>(decltype(a.raw){_mm_max_ps(a.raw.raw, b.raw.raw)});
  } else if constexpr (std::is_floating_point_v<T>) {
    return Floats(decltype(a.raw){S3DREF_X86(max_ps)(a.raw.raw, b.raw.raw)});
  }
#endif
  return std::is_integral_v<T> ? Lanes<T, N>(hn::Max(a.raw, b.raw)) : choose(a > b, a, b);
}

template <class To, class From, int N>
S3DREF_INLINE Lanes<To, N> bitsAs(Lanes<From, N> a) {
  return Lanes<To, N>(hn::BitCast(hn::FixedTag<To, N>(), a.raw));
}

template <class... More>
[[gnu::noinline]] Floats eachLane(float (*function)(float, As<float, More*>...), Floats first, More... more) {
  const auto lanesOf = [](Floats vector) { return __builtin_bit_cast(std::array<float, kLanes>, vector); };
  std::array<float, kLanes> results = lanesOf(first);
  for (int i = 0; i < kLanes; ++i) results[i] = function(results[i], lanesOf(more)[i]...);
  return Floats::load(results.data());
}

#if HWY_TARGET == HWY_EMU128
template <int N>
S3DREF_INLINE Lanes<float, N> mulAdd(Lanes<float, N> a, Like<float, N> b, Like<float, N> c) {
  return eachLane(softwareMulAdd, a, b, c);
}
#elif HWY_TARGET == HWY_SSE4
// The product is exact as a double. Rounding the sum twice can only go wrong where the first rounding
// lands halfway between two floats, or among the denormals; those are done one by one.
[[gnu::noinline]] inline Floats emulatedMulAdd(Floats a, Floats b, Floats c) {
  const hn::FixedTag<double, 2> doubles;
  const hn::FixedTag<std::int64_t, 2> longs;
  const hn::FixedTag<float, 2> half;
  const auto sumOf = [&](auto x, auto y, auto z) {
    return hn::Add(hn::Mul(hn::PromoteTo(doubles, x), hn::PromoteTo(doubles, y)), hn::PromoteTo(doubles, z));
  };
  const auto doubtful = [&](auto sum) {
    const auto dropped = hn::And(hn::BitCast(longs, sum), hn::Set(longs, (1 << 29) - 1));
    const auto tiny =
        hn::And(hn::Lt(hn::Abs(sum), hn::Set(doubles, 0x1p-126)), hn::Ne(sum, hn::Zero(doubles)));
    return hn::Or(hn::RebindMask(doubles, hn::Eq(dropped, hn::Set(longs, 1 << 28))), tiny);
  };
  const auto low = sumOf(hn::LowerHalf(a.raw), hn::LowerHalf(b.raw), hn::LowerHalf(c.raw));
  const auto high = sumOf(hn::UpperHalf(half, a.raw), hn::UpperHalf(half, b.raw), hn::UpperHalf(half, c.raw));
  if (!hn::AllFalse(doubles, hn::Or(doubtful(low), doubtful(high)))) return eachLane(softwareMulAdd, a, b, c);
  return Floats(hn::Combine(Floats::Tag(), hn::DemoteTo(half, high), hn::DemoteTo(half, low)));
}
template <int N>
S3DREF_INLINE Lanes<float, N> mulAdd(Lanes<float, N> a, Like<float, N> b, Like<float, N> c) {
  return emulatedMulAdd(a, b, c);
}
#else
static_assert(HWY_NATIVE_FMA, "Highway's MulAdd would round twice; do not define HWY_DISABLE_BMI2_FMA");

template <int N>
S3DREF_INLINE Lanes<float, N> mulAdd(Lanes<float, N> a, Like<float, N> b, Like<float, N> c) {
  return Lanes<float, N>(hn::MulAdd(a.raw, b.raw, c.raw));
}
#endif

template <int N>
S3DREF_INLINE Lanes<float, N> roundDown(Lanes<float, N> a) {
  const Lanes<float, N> rounded(hn::Floor(a.raw));
  // The plain C++ target drops the sign of zero.
  return HWY_TARGET == HWY_EMU128 ? choose(a == 0.0F, a, rounded) : rounded;
}
template <int N>
S3DREF_INLINE Lanes<float, N> squareRoot(Lanes<float, N> a) {
  return Lanes<float, N>(hn::Sqrt(a.raw));
}
template <int N>
S3DREF_INLINE Lanes<float, N> magnitude(Lanes<float, N> a) {
  return Lanes<float, N>(hn::Abs(a.raw));
}
template <int N>
S3DREF_INLINE LaneMask<N> isNaN(Lanes<float, N> a) {
  return Lanes<float, N>::maskOf(hn::IsNaN(a.raw));
}
template <int N>
S3DREF_INLINE Lanes<float, N> toFloat(Lanes<std::int32_t, N> a) {
  return Lanes<float, N>(hn::ConvertTo(hn::FixedTag<float, N>(), a.raw));
}

S3DREF_INLINE Words byteOf(Words word, int index) {
  if (index == 0 || index == 3 || !kIsX86) return index == 3 ? word >> 24 : word >> (8 * index) & 0xFF;
  alignas(16) static constexpr std::array<std::uint32_t, 8> kSecondAndThird = {
      0x80808001, 0x80808005, 0x80808009, 0x8080800D, 0x80808002, 0x80808006, 0x8080800A, 0x8080800E};
  return Words(
      hn::TableLookupBytesOr0(word.raw, hn::LoadDup128(Words::Tag(), &kSecondAndThird[4 * index - 4])));
}

// Highway 1.0 has no saturating pack, and guards its conversion against an overflow that we rule out.
#ifdef S3DREF_X86
S3DREF_INLINE Ints nearestInt(Floats a) {
  return Ints(hn::Vec<Ints::Tag>{S3DREF_X86(cvtps_epi32)(a.raw.raw)});
}

S3DREF_INLINE Words packBytes(Ints a, Ints b, Ints c, Ints d) {
  alignas(16) static constexpr std::array<std::uint32_t, 4> kByLane = {0x0C080400, 0x0D090501, 0x0E0A0602,
                                                                       0x0F0B0703};
  const hn::Vec<Words::Tag> byOperand{S3DREF_X86(packus_epi16)(
      S3DREF_X86(packs_epi32)(a.raw.raw, b.raw.raw), S3DREF_X86(packs_epi32)(c.raw.raw, d.raw.raw))};
  return Words(hn::TableLookupBytes(byOperand, hn::LoadDup128(Words::Tag(), kByLane.data())));
}
#else
S3DREF_INLINE Ints nearestInt(Floats a) { return Ints(hn::NearestInt(a.raw)); }

S3DREF_INLINE Words packBytes(Ints a, Ints b, Ints c, Ints d) {
  const auto byte = [](Ints value) { return bitsAs<std::uint32_t>(lesserOf(value, 255)); };
  return byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24;
}
#endif

S3DREF_INLINE Words oddBytes(Words word) {
  const hn::Repartition<std::uint16_t, Words::Tag> halves;
  return Words(hn::BitCast(Words::Tag(), hn::ShiftRight<8>(hn::BitCast(halves, word.raw))));
}
S3DREF_INLINE Words lowProducts(Words a, Words b) {
  const hn::Repartition<std::uint16_t, Words::Tag> halves;
  return Words(hn::BitCast(Words::Tag(), hn::Mul(hn::BitCast(halves, a.raw), hn::BitCast(halves, b.raw))));
}
S3DREF_INLINE Words highProducts(Words a, Words b) {
  const hn::Repartition<std::uint16_t, Words::Tag> halves;
  return Words(
      hn::BitCast(Words::Tag(), hn::MulHigh(hn::BitCast(halves, a.raw), hn::BitCast(halves, b.raw))));
}

#undef S3DREF_X86

S3DREF_END_LANE_CODE
