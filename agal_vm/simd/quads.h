#pragma once

#include "agal_vm/simd/vector_lanes.h"

// A vector as groups of four lanes: the pixels of a 2x2 quad, or the components of a register.
S3DREF_BEGIN_LANE_CODE(s3dref)

inline constexpr int kQuads = kLanes / 4;

template <class T>
using QuadOf = Lanes<T, 4>;

// Quad q comes from addressOf(q).
template <class T, int N = kLanes, class AddressOf>
S3DREF_INLINE Lanes<T, N> loadQuads(AddressOf addressOf, int first = 0) {
  if constexpr (N == 4) {
    return QuadOf<T>::load(addressOf(first));
  } else {
    return Lanes<T, N>(hn::Combine(hn::FixedTag<T, N>(), loadQuads<T, N / 2>(addressOf, first + N / 8).raw,
                                   loadQuads<T, N / 2>(addressOf, first).raw));
  }
}

S3DREF_INLINE Floats loadIntoEveryQuad(const float* from) {
  return Floats(hn::LoadDup128(Floats::Tag(), from));
}

// q must be known at compile time, as in an unrolled loop, for this to be one instruction.
template <class T, int N>
S3DREF_INLINE QuadOf<T> quadOf(Lanes<T, N> vector, int q) {
  if constexpr (N == 4) {
    return vector;
  } else {
    const hn::FixedTag<T, N / 2> half;
    return quadOf(
        Lanes<T, N / 2>(q < N / 8 ? hn::LowerHalf(half, vector.raw) : hn::UpperHalf(half, vector.raw)),
        q % (N / 8));
  }
}

// Each quad's lane `Lane`, in all its lanes.
template <int Lane>
S3DREF_INLINE Floats quadLane(Floats a) {
  return Floats(hn::Broadcast<Lane>(a.raw));
}

S3DREF_INLINE std::array<Floats, 4> eachQuadLane(Floats a) {
  return {quadLane<0>(a), quadLane<1>(a), quadLane<2>(a), quadLane<3>(a)};
}

// Within each quad: the first two lanes of a and then of b, or the last two of each.
template <class T, int N>
S3DREF_INLINE Lanes<T, N> firstPairs(Lanes<T, N> a, Lanes<T, N> b) {
  const hn::FixedTag<std::uint64_t, N / 2> pairs;
  return Lanes<T, N>(hn::BitCast(hn::FixedTag<T, N>(), hn::InterleaveLower(pairs, hn::BitCast(pairs, a.raw),
                                                                           hn::BitCast(pairs, b.raw))));
}
template <class T, int N>
S3DREF_INLINE Lanes<T, N> secondPairs(Lanes<T, N> a, Lanes<T, N> b) {
  const hn::FixedTag<std::uint64_t, N / 2> pairs;
  return Lanes<T, N>(hn::BitCast(hn::FixedTag<T, N>(), hn::InterleaveUpper(pairs, hn::BitCast(pairs, a.raw),
                                                                           hn::BitCast(pairs, b.raw))));
}

S3DREF_INLINE Floats leftOfPairs(Floats a) { return Floats(hn::DupEven(a.raw)); }
S3DREF_INLINE Floats rightOfPairs(Floats a) { return Floats(hn::DupOdd(a.raw)); }
S3DREF_INLINE Floats rightLessLeft(Floats a) { return rightOfPairs(a) - leftOfPairs(a); }
S3DREF_INLINE Floats bottomLessTop(Floats a) { return secondPairs(a, a) - firstPairs(a, a); }

// Transposes the 4x4 matrix that the four vectors hold in each quad.
template <class T>
S3DREF_INLINE std::array<Lanes<T>, 4> transposed(const std::array<Lanes<T>, 4>& rows) {
  using V = Lanes<T>;
  const typename V::Tag tag;
  const V low01(hn::InterleaveLower(tag, rows[0].raw, rows[1].raw));
  const V low23(hn::InterleaveLower(tag, rows[2].raw, rows[3].raw));
  const V high01(hn::InterleaveUpper(tag, rows[0].raw, rows[1].raw));
  const V high23(hn::InterleaveUpper(tag, rows[2].raw, rows[3].raw));
  return {firstPairs(low01, low23), secondPairs(low01, low23), firstPairs(high01, high23),
          secondPairs(high01, high23)};
}

// Component c of the four at addressOf(lane) goes to that lane of vector c.
template <class T, class AddressOf>
S3DREF_INLINE std::array<Lanes<T>, 4> loadComponents(AddressOf addressOf) {
  std::array<Lanes<T>, 4> rows;
#pragma GCC unroll 4
  for (int row = 0; row < 4; ++row) rows[row] = loadQuads<T>([&](int q) { return addressOf(4 * q + row); });
  return transposed(rows);
}

// The reverse, for lanes that lie `stride` floats apart.
S3DREF_INLINE void storeComponents(const std::array<Floats, 4>& components, float* first,
                                   std::size_t stride) {
  const std::array<Floats, 4> rows = transposed(components);
#pragma GCC unroll 16
  for (int lane = 0; lane < kLanes; ++lane) quadOf(rows[lane % 4], lane / 4).store(first + lane * stride);
}

S3DREF_END_LANE_CODE
