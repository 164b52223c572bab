#include "conform/judge/first_fault.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "conform/judge/stopped_scene.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"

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
  scene::DryRun run(script);
  std::optional<std::array<int, 3>> lastTarget;  // viewport, texture and face
  Passes passes;
  for (const scene::Call& call : script.calls) {
    run.make(call);
    const scene::Role role = call.role();
    if (call.throws != 0) continue;
    if (role == scene::Role::clear || role == scene::Role::draw) {
      const calls::SetRenderToTexture bound = run.bindings(call.viewport).target;
      const std::array target{call.viewport, bound.texture.index, bound.surfaceSelector};
      if (std::exchange(lastTarget, target) != target) found.emplace_back(Steps(), bound.texture);
      found.back().first.push_back(&call);
    } else if (call.yieldsFrame()) {
      passes.ending = &call;
      if (frame-- == 0) break;
      std::erase_if(found, [](const auto& pass) { return !pass.second; });
      lastTarget.reset();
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

const scene::Call* firstFaultIn(const Examiner& examiner, const scene::Script& script, int frame) {
  const Passes passes = passesBefore(script, frame);
  std::map<const scene::Call*, bool> answers;
  const auto failsAfter = [&](const scene::Call* step) {
    const auto [answer, isNew] = answers.try_emplace(step, false);
    if (!isNew) return answer->second;
    const scene::Script stopped = stoppedAfter(script, *step, *passes.ending);
    Examiner ofLastFrame = examiner;
    ofLastFrame.bounds.onlyFrame = stopped.frameCount - 1;
    ofLastFrame.bounds.excerpt = nullptr;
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

}  // namespace

// The calls that the frame needs are far quicker to try, if they are enough to show the fault.
const scene::Call* findFirstFault(const Examiner& examiner, const scene::Script& script, int frame) {
  if (frame == 0) return firstFaultIn(examiner, script, frame);
  const Examiner narrowed = examiner.bounds.excerpt ? examiner : examiner.ofFrame(script, frame);
  if (!examiner.bounds.excerpt && narrowed.examine(script).worst.failedPixels == 0)
    return firstFaultIn(examiner, script, frame);
  const std::vector<scene::Call>& needed = narrowed.bounds.excerpt->calls;
  const scene::Script cut = withCalls(script, needed);
  const scene::Call* fault = firstFaultIn(examiner, cut, cut.frameCount - 1);
  return fault != nullptr ? &script.calls[needed[fault->index].index] : nullptr;
}

}  // namespace s3dref::conform
