#pragma once

#include <cstddef>
#include <span>

#include "harness/run/result.h"

// Hodges-Lehmann estimates, on the logarithms of times. They rest on ranks, so a round that another program
// held up counts for no more than any other slow one. Each list has kFewestRounds to kMostRounds times above
// 0.
namespace s3dref::conform {

inline constexpr std::size_t kFewestRounds = 10;  // fewer leave no room for an outlier at 99%
inline constexpr std::size_t kMostRounds = 1000;

harness::Estimate typicalOf(std::span<const double> times);

// The other's time over our own, where the two of each round were taken side by side.
harness::Estimate speedOfPairs(std::span<const double> own, std::span<const double> other);
// The same of two separate runs.
harness::Estimate speedOfRuns(std::span<const double> own, std::span<const double> other);

}  // namespace s3dref::conform
