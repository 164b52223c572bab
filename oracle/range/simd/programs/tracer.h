#pragma once

#include "oracle/range/simd/programs/runner.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// Where most of a value's width comes from: a Doubt, and from bit 8 up the token of the instruction, or 0.
using Cause = std::array<std::uint32_t, kLanes>;

template <class W = Words>
S3DREF_INLINE W codeOf(Doubt doubt, int token = 0) {
  return static_cast<std::uint32_t>(token << 8 | static_cast<int>(doubt));
}

// After a run, gives each node of the route its cause, from those of the inputs. It computes a node again
// with its operands made exact, and then with one at a time left as it was.
void trace(Runner& runner, const Route& route, Cause* causes);

S3DREF_END_LANE_CODE
