#pragma once

#include <span>
#include <vector>

#include "oracle/range/values/colour.h"
#include "oracle/range/values/depth_stencil.h"

namespace s3dref::oracle::range {

// What a sample may hold.
struct Sample {
  std::array<ColourRange, agal::kMaxColourOutputs> colours;
  DepthStencilRange depthStencil;

  bool operator==(const Sample&) const = default;
};

Sample hull(const Sample& a, const Sample& b);

// A sample is too near an edge to tell its side. Every triangle with that edge gets the same answer.
struct EdgeSide {
  std::uint64_t edge;
  bool side;
};

// A sample's contents for each way that a few edges may go. This is what tells a seam from a crack.
class Alternatives {
 public:
  explicit Alternatives(const Sample& sample) : cases_{sample} {}

  // Calls `change` on each case in which all of `sides` hold.
  template <class Change>
  void where(std::span<const EdgeSide> sides, const Change& change) {
    const auto [mask, wanted] = splitBy(sides);
    for (unsigned i = 0; i < cases_.size(); ++i) {
      if ((i & mask) == wanted) change(cases_[i]);
    }
    forgetIdleEdges();
  }

  bool isSingle() const { return edges_.empty(); }
  Sample merged() const;

 private:
  static constexpr std::size_t kMostEdges = 4;

  std::pair<unsigned, unsigned> splitBy(std::span<const EdgeSide> sides);
  void forget(std::size_t edge);
  void forgetIdleEdges();

  std::vector<std::uint64_t> edges_;  // oldest first
  std::vector<Sample> cases_;         // bit i of the index is the side of edge i
};

}  // namespace s3dref::oracle::range
