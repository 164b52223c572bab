#pragma once

#include "agal_vm/arithmetic.h"
#include "agal_vm/batch/graph.h"

S3DREF_BEGIN_LANE_CODE(s3dref::agal)

// What a step gives that needs no other lane. `x` has its operands, or eight if that count is not known.
template <class F, std::size_t kCount>
S3DREF_INLINE F resultOfStep(Opcode opcode, const std::array<F, kCount>& x) {
  const auto at = [&](std::size_t i) S3DREF_INLINE_LAMBDA { return x[i % kCount]; };
  if (opcode == kMultiplyAdd) return at(0) * at(1) + at(2);
  if (opcode == kSelect) return choose(at(0) == F(0), at(2), at(1));
  if (opcode == Opcode::dp3 || opcode == Opcode::dp4)
    return dot<F>(opcode == Opcode::dp3 ? 3 : 4, {at(0), at(2), at(4), at(6)}, {at(1), at(3), at(5), at(7)});
  return componentwise(opcode, at(0), at(1));
}

S3DREF_END_LANE_CODE
