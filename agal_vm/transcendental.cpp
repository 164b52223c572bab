#include "agal_vm/transcendental.h"

#include <numbers>

namespace s3dref::agal {

// With |x| = m * 2^e, whole turns drop out of m * (2^e / 2 pi) when it is taken modulo 2^64 in 0.64 fixed
// point, so 64 bits of 1 / 2 pi, from bit e on, are all that matter (Payne and Hanek's method).
float reduceLargeAngle(float x) {
  if (!(magnitude(x) < kInfinity)) return kNaN;
  constexpr std::array<std::uint64_t, 4> kTurnsPerRadian = {0, 0x28BE60DB9391054A, 0x7F09D5F47D4D3770,
                                                            0x36D8A5664F10E410};
  const auto bits = std::bit_cast<std::uint32_t>(x);
  const std::uint64_t mantissa = (bits & 0x7FFFFF) | 0x800000;
  const int firstBit = static_cast<int>(bits >> 23 & 0xFF) - 150 + 64;
  const int word = firstBit / 64;
  const int shift = firstBit % 64;
  const std::uint64_t window =
      kTurnsPerRadian[word] << shift | kTurnsPerRadian[word + 1] >> 1 >> (63 - shift);
  const auto turns = static_cast<double>(static_cast<std::int64_t>(mantissa * window));
  const auto angle = static_cast<float>(turns * (std::numbers::pi * 0x1p-63));
  return x < 0 ? -angle : angle;
}

}  // namespace s3dref::agal
