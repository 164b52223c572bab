#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "harness/run/result.h"

// Times one scene until its figure is sure enough, and says what that figure means.
namespace s3dref::conform {

struct RaceRules {
  std::optional<int> rounds = std::nullopt;        // or else until the interval is narrow, or the time is up
  std::chrono::duration<double> timeForScene{60};  // a tenth of it is enough, unless the pace is unsure
  double tolerance = 0.05;                         // a slowdown must be surely greater
  std::function<std::chrono::steady_clock::time_point()> now = std::chrono::steady_clock::now;
};

// Plays the scene once more, and gives the milliseconds of a frame.
using Lap = std::function<double()>;

// Fills in Timing's rounds and milliseconds. With `other`, the two take turns, and it also has a speed.
harness::Timing race(const Lap& own, const Lap& other, const RaceRules& rules);

enum class Pace : std::uint8_t { kept, unsure, slower };

// A pace is `unsure` if its interval also holds a loss of this much beyond the tolerance.
inline constexpr double kPlainLoss = 0.1;

Pace paceOf(const harness::Estimate& speed, const RaceRules& rules);

}  // namespace s3dref::conform
