#include "oracle/range/values/alternatives.h"

namespace s3dref::oracle::range {

Sample hull(const Sample& a, const Sample& b) {
  Sample result = {{}, hull(a.depthStencil, b.depthStencil)};
  for (std::size_t slot = 0; slot < a.colours.size(); ++slot) {
    result.colours[slot] = hull(a.colours[slot], b.colours[slot]);
  }
  return result;
}

Sample Alternatives::merged() const {
  Sample result = cases_.front();
  for (const Sample& sample : cases_) result = hull(result, sample);
  return result;
}

// Gives the bits of a case's index that `sides` decide, and their values.
std::pair<unsigned, unsigned> Alternatives::splitBy(std::span<const EdgeSide> sides) {
  const auto placeOf = [&](std::uint64_t edge) {
    return static_cast<std::size_t>(std::find(edges_.begin(), edges_.end(), edge) - edges_.begin());
  };
  const auto isNeeded = [&](std::uint64_t edge) {
    return std::any_of(sides.begin(), sides.end(), [edge](EdgeSide side) { return side.edge == edge; });
  };
  for (const EdgeSide side : sides) {
    if (placeOf(side.edge) < edges_.size()) continue;
    if (edges_.size() == kMostEdges)
      forget(placeOf(*std::find_if_not(edges_.begin(), edges_.end(), isNeeded)));
    edges_.push_back(side.edge);
    const std::size_t count = cases_.size();
    cases_.resize(2 * count);
    std::copy_n(cases_.data(), count, cases_.data() + count);
  }

  unsigned mask = 0;
  unsigned wanted = 0;
  for (const EdgeSide side : sides) {
    mask |= 1U << placeOf(side.edge);
    wanted |= (side.side ? 1U : 0U) << placeOf(side.edge);
  }
  return {mask, wanted};
}

void Alternatives::forget(std::size_t edge) {
  const std::size_t bit = std::size_t{1} << edge;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    if ((i & bit) == 0) cases_[kept++] = hull(cases_[i], cases_[i | bit]);
  }
  cases_.resize(kept);
  edges_.erase(edges_.begin() + static_cast<std::ptrdiff_t>(edge));
}

void Alternatives::forgetIdleEdges() {
  for (std::size_t edge = edges_.size(); edge-- > 0;) {
    bool matters = false;
    for (std::size_t i = 0; i < cases_.size() && !matters; ++i) {
      matters = cases_[i] != cases_[i | std::size_t{1} << edge];
    }
    if (!matters) forget(edge);
  }
}

}  // namespace s3dref::oracle::range
