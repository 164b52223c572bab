#include "scene/cut/prune.h"

#include <algorithm>

#include "scene/cut/live_cells.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::scene {
namespace {

// Goes through the calls from the last to the first.
class Pruner {
 public:
  explicit Pruner(const Script& script) : named_(script.resources.size()) {}

  void visit(const Call& call, std::span<const Effect> effects, bool inRange) {
    if (inRange) live_.set(effects, Effect::shows, true);
    const bool stays = staysAnyway(call, inRange) || live_.anyWrittenBy(effects);
    if (!stays && live_.anyOf(effects, Effect::resets)) {
      static constexpr calls::SetRenderToBackBuffer kReset{};
      kept_.push_back(
          {.arguments = &kReset, .index = call.index, .line = call.line, .viewport = call.viewport});
    }
    if (call.role() == Role::present || call.role() == Role::dispose) {
      live_.set(effects, Effect::ends, false);
      live_.set(effects, Effect::resets, false);
    }
    if (stays || call.is<calls::DisposeResource>()) kept_.push_back(call);
    if (!stays) return;
    live_.set(effects, Effect::replaces, false);
    live_.set(effects, Effect::reads, true);
    if (inRange) live_.set(effects, Effect::exposes, true);
    if (call.resource >= 0) named_[call.resource] = true;
    refersTo(call, [&](int resource) { return named_[resource] = true; });
  }

  // A disposal goes with its resource, and otherwise frees it as it did.
  std::vector<Call> inOrder() && {
    std::erase_if(
        kept_, [&](const Call& call) { return call.is<calls::DisposeResource>() && !named_[call.resource]; });
    std::ranges::reverse(kept_);
    return std::move(kept_);
  }

 private:
  bool staysAnyway(const Call& call, bool inRange) const {
    if (call.is<calls::RequestContext3D, calls::DisposeContext, calls::SetVideoFrame>()) return true;
    if (inRange && call.throws != 0) return true;
    if (call.role() == Role::create) return named_[call.resource];
    return inRange && call.role() != Role::upload && call.role() != Role::dispose;
  }

  LiveCells live_;
  std::vector<bool> named_;  // by resource
  std::vector<Call> kept_;
};

std::vector<Call> callsNeededBy(FrameRange frames, const EffectLog& log) {
  const Script& script = log.script();
  const std::size_t start = frames.first > 0 ? callOfFrame(script, frames.first - 1).index + 1 : 0;
  Pruner pruner(script);
  for (std::size_t at = callOfFrame(script, frames.last).index + 1; at-- > 0;)
    pruner.visit(script.calls[at], log.of(script.calls[at]), at >= start);
  return std::move(pruner).inOrder();
}

}  // namespace

Script keepFrames(const Script& script, FrameRange frames) {
  EffectLog log(script);
  replay(script, {.engine = std::make_shared<IdleEngine>()}, log);
  return withErrorsMarked(withCalls(script, callsNeededBy(frames, log)));
}

Excerpt excerptFor(int frame, const EffectLog& log) {
  Excerpt excerpt{frame, frame + 1, callsNeededBy({frame, frame}, log)};
  int draws = 0;
  for (const Call& call : excerpt.calls) {
    const bool recalls = std::ranges::count(log.of(call), Effect::recalls, &Effect::kind) > 0;
    if (call.role() == Role::draw) ++draws;
    if (recalls || draws > stage3d::kMaxDrawsPerFrame) return upToFrame(log.script(), frame);
    if (call.yieldsFrame()) --excerpt.firstFrame;
  }
  return excerpt;
}

}  // namespace s3dref::scene
