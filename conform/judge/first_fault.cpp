#include "conform/judge/first_fault.h"

#include <algorithm>
#include <map>
#include <utility>

#include "conform/judge/bindings.h"
#include "conform/judge/stopped_scene.h"
#include "scene/model/method.h"

namespace s3dref::conform {
namespace {

using Steps = std::vector<const scene::Call*>;

struct Passes {
  std::vector<Steps> steps;
  const scene::Call* ending = nullptr;
};

// Of earlier frames, which passed, only what went into textures can matter.
Passes passesBefore(const scene::Script& script, int frame) {
  std::vector<std::pair<Steps, bool>> found;  // and whether it is hidden from the frames so far
  std::map<int, Bindings> contexts;
  std::pair<const scene::Call*, int> lastTarget{nullptr, -1};
  Passes passes;
  for (const scene::Call& call : script.calls) {
    Bindings& bindings = contexts[call.viewport];
    bindings.follow(call);
    const scene::Role role = call.method->role;
    if (call.throws != 0) continue;
    if (role == scene::Role::clear || role == scene::Role::draw) {
      const std::pair target{bindings.target, call.viewport};
      if (std::exchange(lastTarget, target) != target) found.emplace_back(Steps(), target.first != nullptr);
      found.back().first.push_back(&call);
    } else if (call.method->yieldsFrame()) {
      passes.ending = &call;
      if (frame-- == 0) break;
      std::erase_if(found, [](const auto& pass) { return !pass.second; });
      lastTarget.second = -1;
    }
  }
  for (auto& pass : found) passes.steps.push_back(std::move(pass.first));
  return passes;
}

template <class Item, class Fails>
auto firstFailing(const std::vector<Item>& items, Fails fails) {
  constexpr std::size_t kMostTriedInTurn = 12;
  if (items.size() <= kMostTriedInTurn) return std::find_if(items.begin(), items.end(), fails);
  // The last is known, or likely, to fail.
  auto first = items.begin();
  auto last = items.end() - 1;
  while (first < last) {
    const auto middle = first + (last - first) / 2;
    if (fails(*middle)) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
  return fails(*last) ? last : items.end();
}

}  // namespace

const scene::Call* findFirstFault(const Examiner& examiner, const scene::Script& script, int frame) {
  const Passes passes = passesBefore(script, frame);
  std::map<const scene::Call*, bool> answers;
  const auto failsAfter = [&](const scene::Call* step) {
    const auto [answer, isNew] = answers.try_emplace(step, false);
    if (!isNew) return answer->second;
    const scene::Script stopped = stoppedAfter(script, *step, *passes.ending);
    Examiner ofLastFrame = examiner;
    ofLastFrame.bounds.onlyFrame = stopped.frameCount - 1;
    try {
      const Trial trial = ofLastFrame.examine(stopped);
      answer->second = !trial.verdicts.empty() && trial.verdicts.back().failedPixels > 0;
    } catch (const SceneError&) {  // no frame can be taken there, as before the colour is cleared
      return false;
    }
    return answer->second;
  };
  const auto pass = firstFailing(passes.steps, [&](const Steps& steps) { return failsAfter(steps.back()); });
  return pass != passes.steps.end() ? *firstFailing(*pass, failsAfter) : nullptr;
}

}  // namespace s3dref::conform
