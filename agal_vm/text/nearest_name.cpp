#include "agal_vm/text/nearest_name.h"

#include <algorithm>
#include <vector>

namespace s3dref {
namespace {

bool sameLetter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = cost[i - 1][j - 1] + (sameLetter(a[i - 1], b[j - 1]) ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && sameLetter(a[i - 1], b[j - 2]) && sameLetter(a[i - 2], b[j - 1])) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known) {
  constexpr std::size_t kLongestTyped = 64;  // the distance takes quadratic time and memory
  if (typed.size() > kLongestTyped) return {};
  std::string_view nearest;
  std::size_t shortest = std::string_view::npos;
  for (const std::string_view name : known) {
    if (typed.size() > 2 * name.size() || name.size() > 2 * typed.size()) continue;
    const std::size_t distance = editDistance(typed, name);
    if (distance < shortest && 2 * distance <= std::max(typed.size(), name.size())) {
      nearest = name;
      shortest = distance;
    }
  }
  return nearest;
}

std::string didYouMean(std::string_view typed, std::span<const std::string_view> known) {
  const std::string nearest(nearestName(typed, known));
  return nearest.empty() ? "" : "; did you mean '" + nearest + "'?";
}

}  // namespace s3dref
