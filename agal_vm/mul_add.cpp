#include "agal_vm/mul_add.h"

#include <bit>
#include <cstdint>

namespace s3dref {

// The product is exact as a double. An inexact sum is then rounded to odd, which keeps it off every float and
// every tie between two, so that narrowing it rounds as the exact sum would (Boldo and Melquiond, 2008).
float softwareMulAdd(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  auto bits = std::bit_cast<std::uint64_t>(sum);
  constexpr std::uint64_t kBelowAnyTie = (1 << 28) - 1;
  if ((bits & kBelowAnyTie) != 0) return static_cast<float>(sum);

  const double shareOfC = sum - product;
  const double lost = (product - (sum - shareOfC)) + (c - shareOfC);  // exact; NaN if the sum is not finite
  if (lost > 0 || lost < 0) bits += (lost > 0) == (sum > 0) ? 1 : -1;
  return static_cast<float>(std::bit_cast<double>(bits));
}

}  // namespace s3dref
