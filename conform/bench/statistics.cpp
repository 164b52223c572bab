#include "conform/bench/statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace s3dref::conform {
namespace {

// `variance` is that of the rank test's statistic, which counts the `logarithms` that lie below the truth.
harness::Estimate middleOf(std::vector<double> logarithms, double variance) {
  constexpr double kDeviationsAt99 = 2.576;
  const auto ranked = [&](std::size_t rank) {
    const auto place = logarithms.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(logarithms.begin(), place, logarithms.end());
    return *place;
  };
  const std::size_t last = logarithms.size() - 1;
  const auto outer = static_cast<std::size_t>(
      std::max(0.0, static_cast<double>(last) / 2 - kDeviationsAt99 * std::sqrt(variance)));
  return {std::exp((ranked(last / 2) + ranked((last + 1) / 2)) / 2), std::exp(ranked(outer)),
          std::exp(ranked(last - outer))};
}

std::vector<double> logarithmsOf(std::span<const double> times) {
  std::vector<double> logarithms(times.size());
  std::ranges::transform(times, logarithms.begin(), [](double time) { return std::log(time); });
  return logarithms;
}

}  // namespace

// Wilcoxon's signed-rank interval.
harness::Estimate typicalOf(std::span<const double> times) {
  const std::vector<double> logarithms = logarithmsOf(times);
  std::vector<double> means;
  for (std::size_t i = 0; i < times.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) means.push_back((logarithms[i] + logarithms[j]) / 2);
  }
  const auto count = static_cast<double>(times.size());
  return middleOf(std::move(means), count * (count + 1) * (2 * count + 1) / 24);
}

harness::Estimate speedOfPairs(std::span<const double> own, std::span<const double> other) {
  std::vector<double> speeds(own.size());
  std::ranges::transform(other, own, speeds.begin(), std::divides());
  return typicalOf(speeds);
}

// Mann and Whitney's interval.
harness::Estimate speedOfRuns(std::span<const double> own, std::span<const double> other) {
  const std::vector<double> ours = logarithmsOf(own);
  std::vector<double> differences;
  for (const double theirs : logarithmsOf(other)) {
    for (const double logarithm : ours) differences.push_back(theirs - logarithm);
  }
  const std::size_t product = differences.size();
  return middleOf(std::move(differences),
                  static_cast<double>(product * (own.size() + other.size() + 1)) / 12);
}

}  // namespace s3dref::conform
