#pragma once

#include "oracle/range/simd/tiles/fragments.h"
#include "oracle/range/simd/tiles/interpolator.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// Runs a stroke's fragment program on as many quads as a vector holds.
class FragmentShader {
 public:
  // The strokes and triangles that it has seen may be gone.
  void forget() {
    stroke_ = nullptr;
    interpolator_.forget();
  }
  // Takes the first few that have one stroke, and gives them.
  std::span<Fragment> shade(Fragments& fragments, std::span<Fragment> waiting, Route Plans::*route);

  // These are of the fragment at that place among those.
  S3DREF_INLINE Colours<Quad> coloursOf(int place, std::size_t slot) const {
    const auto channel = [&](int c)
                             S3DREF_INLINE_LAMBDA { return getQuad(runner_.output(4 * slot + c), place); };
    return {channel(0), channel(1), channel(2), channel(3)};
  }
  QuadRanges depthOf(int place) const;
  Truths isKept(int place);
  QuadWords causeOf(int place) const;

 private:
  // Interpolator::Value, for all the quads.
  struct Input {
    std::array<float, kLanes> base;
    std::array<float, kLanes> rest;
    std::array<float, kLanes> error;
    std::array<float, kLanes> errorInSteps;
  };

  void run(const Fragments& fragments, std::span<const Fragment> batch, const Route& route, int rowsDown,
           Mask wanted);
  void pairRowsOtherwise(const Fragments& fragments, std::span<const Fragment> batch, Mask wanted);

  const Stroke* stroke_ = nullptr;
  Runner runner_;
  Interpolator interpolator_;
  std::vector<Input> inputs_;
  std::vector<Ranges> otherDerivatives_;
  std::vector<Cause> causes_;  // empty unless errors are traced
};

S3DREF_END_LANE_CODE
