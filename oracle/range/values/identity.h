#pragma once

#include <xxhash.h>

#include <bit>
#include <initializer_list>

#include "oracle/range/values/interval.h"

// Hashes that tell which inexact values a GPU must make equal.
namespace s3dref::oracle::range {

inline std::uint64_t identityOf(std::initializer_list<std::uint64_t> parts) {
  return XXH3_64bits(parts.begin(), parts.size() * sizeof(std::uint64_t));
}

// Adding 0 turns -0 into 0.
inline std::uint64_t identityOf(Interval a, Interval b, std::uint64_t maker = 0) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
  return identityOf({bits(a.lo), bits(a.hi), bits(b.lo), bits(b.hi), maker});
}

}  // namespace s3dref::oracle::range
