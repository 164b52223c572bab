#include "conform/reduce/shrinker.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"

namespace s3dref::conform {
namespace {

// None if the scene is not valid.
std::optional<int> countSilentErrors(const scene::Script& script) {
  struct Counter : scene::ReplayListener {
    void warning(const scene::Call& /*call*/, const Stage3DError& /*error*/) override { ++count; }
    int count = 0;
  } counter;
  try {
    scene::replay(script, {.engine = std::make_shared<scene::IdleEngine>()}, counter);
  } catch (const SceneError&) {
    return std::nullopt;
  }
  return counter.count;
}

}  // namespace

Shrinker::Shrinker(scene::Script script, int maxRuns, Test stillFails)
    : best_(std::move(script)),
      maxRuns_(maxRuns),
      stillFails_(std::move(stillFails)),
      silentErrors_(countSilentErrors(best_).value_or(0)) {}

bool Shrinker::attempt(scene::Script candidate) {
  if (isExhausted() || (scene::showsNothing(candidate) && !scene::showsNothing(best_))) return false;
  const std::optional<int> silentErrors = countSilentErrors(candidate);
  if (!silentErrors || *silentErrors > silentErrors_) return false;
  ++runs_;
  if (!stillFails_(candidate)) return false;
  best_ = std::move(candidate);
  silentErrors_ = *silentErrors;
  ++gains_;
  return true;
}

void Shrinker::bisect(std::size_t count, const std::function<bool(const std::vector<bool>&)>& keeps) const {
  std::vector<bool> left(count, true);
  for (std::size_t length = std::bit_floor(count); length > 0; length /= 2) {
    std::vector<std::size_t> items;
    for (std::size_t item = 0; item < count; ++item) {
      if (left[item]) items.push_back(item);
    }
    if (length > 1 && length >= 2 * items.size()) continue;
    for (std::size_t end = items.size(); end > 0 && !isExhausted(); end -= std::min(end, length)) {
      std::vector<bool> fewer = left;
      for (std::size_t at = end - std::min(end, length); at < end; ++at) fewer[items[at]] = false;
      if (keeps(fewer)) left = std::move(fewer);
    }
  }
}

}  // namespace s3dref::conform
