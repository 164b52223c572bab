#include "conform/judge/first_fault.h"

#include <algorithm>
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

bool hasDraw(const Steps& steps) {
  return std::ranges::count(steps, scene::Role::draw, &scene::Call::role) > 0;
}

// Of earlier frames, which passed, only what went into textures can matter.
Passes passesBefore(const scene::Script& script, int frame) {
  struct Pass {
    int viewport;
    std::pair<int, int> target;  // texture and face
    Steps steps = {};
  };
  std::vector<Pass> found;
  scene::DryRun run(script);
  bool isNewFrame = true;
  Passes passes;
  for (const scene::Call& call : script.calls) {
    run.make(call);
    const scene::Role role = call.role();
    if (call.throws != 0) continue;
    if (role == scene::Role::clear || role == scene::Role::draw) {
      const calls::SetRenderToTexture bound = run.bindings(call.viewport).target;
      const std::pair target(bound.texture.index, bound.surfaceSelector);
      if (std::exchange(isNewFrame, false) || found.back().viewport != call.viewport ||
          found.back().target != target)
        found.push_back({call.viewport, target});
      found.back().steps.push_back(&call);
    } else if (call.yieldsFrame()) {
      passes.ending = &call;
      if (frame-- == 0) break;
      std::erase_if(found, [](const Pass& pass) { return pass.target.first < 0; });
      isNewFrame = true;
    }
  }
  for (auto pass = found.begin(); pass != found.end(); ++pass) {
    // Some backends put off a clear until the next draw, so only one that no draw follows is tried alone.
    const auto drawsToItLater = [&](const Pass& later) {
      return later.viewport == pass->viewport && later.target == pass->target && hasDraw(later.steps);
    };
    Steps& steps = pass->steps;
    if (!hasDraw(steps) && std::any_of(pass + 1, found.end(), drawsToItLater)) continue;
    const auto firstDraw = std::ranges::find(steps, scene::Role::draw, &scene::Call::role);
    if (firstDraw != steps.end() && firstDraw != steps.begin()) steps.erase(steps.begin(), firstDraw - 1);
    passes.steps.push_back(steps);
  }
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

const scene::Call* firstFaultIn(const Examiner& examiner, const scene::Script& script, int frame,
                                const std::optional<oracle::Suspicion>& suspicion) {
  const Passes passes = passesBefore(script, frame);
  const auto fails = [&](const scene::Script& stopped) {
    const Examiner ofLastFrame = examiner.ofLastFrame(stopped);
    bool hasTheFault = false;
    try {
      ofLastFrame.examine(stopped, [&](const auto& bounds, const BitmapData& actual, const auto& verdict) {
        hasTheFault =
            verdict.failedPixels > 0 &&
            (!suspicion || suspicion->suspect.isOfOneScene ||
             explainsMost(suspicion->suspect, stopped, ofLastFrame.bounds, bounds, actual, examiner.rules));
      });
    } catch (const SceneError&) {  // no frame can be taken there, as before the colour is cleared
      return false;
    }
    return hasTheFault;
  };
  std::map<const scene::Call*, bool> answers;
  const auto failsAfter = [&](const scene::Call* step) {
    if (!answers.contains(step)) answers[step] = fails(stoppedAfter(script, *step, *passes.ending));
    return answers[step];
  };
  const auto pass = firstFailing(passes.steps, [&](const Steps& steps) { return failsAfter(steps.back()); });
  if (pass == passes.steps.end()) return nullptr;
  const scene::Call* step = *firstFailing(*pass, failsAfter);
  if (step->role() != scene::Role::draw) return step;
  return fails(withDrawEmptied(stoppedAfter(script, *step, *passes.ending), step->index)) ? nullptr : step;
}

}  // namespace

// The calls that the frame needs are far quicker to try, if they are enough to show the fault.
const scene::Call* findFirstFault(const Examiner& examiner, const scene::Script& script, int frame,
                                  const std::optional<oracle::Suspicion>& suspicion) {
  if (frame == 0) return firstFaultIn(examiner, script, frame, suspicion);
  const Examiner narrowed = examiner.bounds.excerpt ? examiner : examiner.ofFrame(script, frame);
  if (!examiner.bounds.excerpt && narrowed.examine(script).worst.failedPixels == 0)
    return firstFaultIn(examiner, script, frame, suspicion);
  const std::vector<scene::Call>& needed = narrowed.bounds.excerpt->calls;
  const scene::Script cut = withCalls(script, needed);
  const scene::Call* fault = firstFaultIn(examiner, cut, cut.frameCount - 1, suspicion);
  return fault != nullptr ? &script.calls[needed[fault->index].index] : nullptr;
}

}  // namespace s3dref::conform
