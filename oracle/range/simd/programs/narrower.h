#pragma once

#include "oracle/range/shading/plan.h"
#include "oracle/range/simd/numbers/arithmetic.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// Intervals forget that two errors are one error, as in x - x, a + (b - a) * t, or a unit vector's dot
// product. This writes each value's distance from the middle of its interval as a linear function of its
// parents', plus a remainder. Put together, those cancel; what is left bounds the value a second time.
class Narrower {
 public:
  void bind(const Plan& plan);
  // The values have changed.
  void forget() { ++run_; }
  void narrow(int node, const Arithmetic& arithmetic, Mask wanted, Ranges* values);

 private:
  struct alignas(64) LinearForm {
    Floats weight;  // in the value that is being narrowed; 0 between uses
    Floats offset;
    Floats remainder;
    std::array<Floats, 8> slopes;  // by parent
    std::uint64_t run;
  };

  void linearise(int node, const Arithmetic& arithmetic, const Ranges* values);

  const Plan* plan_ = nullptr;
  std::vector<LinearForm> forms_;
  std::uint64_t run_ = 1;
};

S3DREF_END_LANE_CODE
