#include <cmath>

#include "conform/reduce/stages.h"
#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

void dropCallsOf(Shrinker& shrinker, const std::function<bool(scene::Role)>& isCandidate) {
  const scene::Script whole = shrinker.best();
  std::vector<std::size_t> candidates;
  for (const scene::Call& call : whole.calls) {
    if (isCandidate(call.role())) candidates.push_back(call.index);
  }
  shrinker.bisect(candidates.size(), [&](const std::vector<bool>& left) {
    std::vector<bool> dropped(whole.calls.size());
    for (std::size_t at = 0; at < candidates.size(); ++at) dropped[candidates[at]] = !left[at];
    scene::Script fewer =
        scene::withoutCalls(whole, [&](const scene::Call& call) { return dropped[call.index]; });
    // They may have gone already, with their resources.
    return fewer.calls.size() == shrinker.best().calls.size() || shrinker.attempt(std::move(fewer));
  });
}

// Whether it changed.
template <class Real>
bool roundToSteps(Real& number, double stepsPerUnit) {
  const auto rounded = static_cast<Real>(std::round(number * stepsPerUnit) / stepsPerUnit + 0.0);
  if (!std::isfinite(rounded) || rounded == number) return false;
  number = rounded;
  return true;
}

}  // namespace

void dropDraws(Shrinker& shrinker) {
  dropCallsOf(shrinker, [](scene::Role role) { return role == scene::Role::draw; });
}

void dropResources(Shrinker& shrinker) {
  dropCallsOf(shrinker, [](scene::Role role) { return role == scene::Role::create; });
}

void dropCalls(Shrinker& shrinker) {
  dropCallsOf(shrinker, [](scene::Role /*role*/) { return true; });
}

void roundNumbers(Shrinker& shrinker) {
  for (std::size_t index = 0; index < shrinker.best().calls.size(); ++index) {
    for (const double stepsPerUnit : {10.0, 1000.0}) {
      const scene::Call& call = shrinker.best().calls[index];
      const std::optional<scene::Script> rounded = call.visit([&](auto arguments) {
        bool changed = false;
        std::vector<float> numbers;  // no call has two lists
        calls::forEachArgument(arguments, [&]<class Argument>(Argument& argument) {
          if constexpr (std::same_as<Argument, double>) changed |= roundToSteps(argument, stepsPerUnit);
          if constexpr (std::derived_from<Argument, calls::Numbers>) {
            if (!argument) return;
            numbers.assign(argument->begin(), argument->end());
            for (float& number : numbers) changed |= roundToSteps(number, stepsPerUnit);
            *argument = numbers;
          }
        });
        return changed ? std::optional(scene::withArguments(shrinker.best(), call, arguments)) : std::nullopt;
      });
      if (!rounded || shrinker.attempt(*rounded)) break;
    }
  }
}

}  // namespace s3dref::conform
