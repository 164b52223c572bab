#pragma once

#include <cstring>

#include "oracle/range/geometry/triangle.h"
#include "oracle/range/simd/numbers/ranges.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

template <class Value>
S3DREF_INLINE bool haveSameBits(const Value& a, const Value& b) {
  return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(Value)) == 0;
}

// A sample's contents for each way that a few edges may go. This is what tells a seam from a crack.
template <class Value>
class Alternatives {
 public:
  explicit Alternatives(const Value& value) : cases_(1, value) {}

  // Calls `change` on each case in which all of `sides` hold.
  template <class Change>
  void where(std::span<const EdgeSide> sides, const Change& change) {
    for (const EdgeSide side : sides) splitBy(side.edge, sides);
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      bool holds = true;
      for (const EdgeSide side : sides) holds = holds && ((i >> placeOf(side.edge) & 1) != 0) == side.side;
      if (holds) change(cases_[i]);
    }
    forgetIdleEdges();
  }

  bool isSingle() const { return edges_.empty(); }
  std::size_t bytes() const { return sizeof *this + cases_.capacity() * sizeof(Value); }
  Value merged() const {
    Value result = cases_.front();
    for (std::size_t i = 1; i < cases_.size(); ++i) result = hullOf(result, cases_[i]);
    return result;
  }

 private:
  static constexpr std::size_t kMostEdges = 4;

  std::size_t placeOf(std::uint64_t edge) const { return std::ranges::find(edges_, edge) - edges_.begin(); }

  void splitBy(std::uint64_t edge, std::span<const EdgeSide> needed) {
    if (placeOf(edge) < edges_.size()) return;
    for (std::size_t oldest = 0; edges_.size() == kMostEdges; ++oldest) {
      if (std::ranges::find(needed, edges_[oldest], &EdgeSide::edge) == needed.end()) forget(oldest);
    }
    edges_.push_back(edge);
    const std::size_t count = cases_.size();
    cases_.resize(2 * count);
    std::copy_n(cases_.data(), count, cases_.data() + count);
  }

  void forget(std::size_t edge) {
    const std::size_t bit = std::size_t{1} << edge;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if ((i & bit) == 0) cases_[kept++] = hullOf(cases_[i], cases_[i | bit]);
    }
    cases_.resize(kept);
    edges_.erase(edges_.begin() + static_cast<std::ptrdiff_t>(edge));
  }

  void forgetIdleEdges() {
    for (std::size_t edge = edges_.size(); edge-- > 0;) {
      bool matters = false;
      for (std::size_t i = 0; i < cases_.size() && !matters; ++i)
        matters = !haveSameBits(cases_[i], cases_[i | std::size_t{1} << edge]);
      if (!matters) forget(edge);
    }
  }

  std::vector<std::uint64_t> edges_;  // oldest first
  std::vector<Value> cases_;          // bit i of the index is the side of edge i
};

S3DREF_END_LANE_CODE
