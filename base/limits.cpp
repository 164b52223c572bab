#include "base/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace s3dref {
namespace {

std::atomic<int> limitFactor = 1;

}  // namespace

void raiseLimits(int factor) { limitFactor = factor; }

std::uint64_t raisedLimit(std::uint64_t usual, std::uint64_t ceiling) {
  const int factor = limitFactor;
  return usual > ceiling / factor ? ceiling : usual * factor;
}

std::string describeLimit(std::uint64_t limit, std::string_view unit) {
  return fmt::format("the limit of {} {} (--raise-limits raises it)", limit, unit);
}

}  // namespace s3dref
