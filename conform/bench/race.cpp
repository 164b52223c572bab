#include "conform/bench/race.h"

#include <algorithm>

#include "conform/bench/statistics.h"

namespace s3dref::conform {

harness::Timing race(const Lap& own, const Lap& other, const RaceRules& rules) {
  constexpr double kNarrow = 1.04;    // high over low
  constexpr double kShortest = 1e-6;  // a coarse clock may give 0
  const auto start = rules.now();
  harness::Timing timing;
  std::vector<double> others;
  for (std::size_t goal = rules.rounds.value_or(kFewestRounds); timing.rounds.size() < goal;) {
    // Each goes first in turn, which cancels a drift and what one leaves in the caches.
    const bool ownFirst = others.size() % 2 == 0;
    if (other && !ownFirst) others.push_back(std::max(other(), kShortest));
    timing.rounds.push_back(std::max(own(), kShortest));
    if (other && ownFirst) others.push_back(std::max(other(), kShortest));
    if (timing.rounds.size() < goal) continue;

    timing.milliseconds = typicalOf(timing.rounds);
    if (other) timing.speed = speedOfPairs(timing.rounds, others);
    const harness::Estimate figure = timing.speed.value_or(timing.milliseconds);
    const bool isUnsure = timing.speed && paceOf(*timing.speed, rules) == Pace::unsure;
    const bool hasTime = rules.now() - start < rules.timeForScene / (isUnsure ? 1 : 10);
    if (!rules.rounds && hasTime && figure.high > kNarrow * figure.low)
      goal = std::min(goal + 2 * (1 + goal / 20), kMostRounds);
  }
  return timing;
}

Pace paceOf(const harness::Estimate& speed, const RaceRules& rules) {
  if (speed.high * (1 + rules.tolerance) < 1) return Pace::slower;
  return speed.low * (1 + rules.tolerance + kPlainLoss) < 1 ? Pace::unsure : Pace::kept;
}

}  // namespace s3dref::conform
