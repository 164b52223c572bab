#include "scene/play/dry_run.h"

#include <algorithm>

#include "scene/model/script_edit.h"
#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"
#include "stage3d/state/access.h"

namespace s3dref::scene {

DryRun::DryRun(const Script& script)
    : session_(openSession(script, {.engine = std::make_shared<IdleEngine>()},
                           [this](const Stage3DError& /*error*/) { warned_ = true; })) {}

DryRun::Outcome DryRun::make(const Call& call) {
  warned_ = false;
  try {
    Invocation invocation(session_, call);
    call.method->invoke(invocation);
  } catch (const Stage3DError& error) {
    return {.thrown = error.number()};
  }
  return {.ignored = warned_};
}

const stage3d::ContextState& DryRun::context(int viewport) const {
  return stage3d::Access::stateOf(session_.contexts[viewport]);
}

const stage3d::ResourceState* DryRun::resource(int index) const {
  return stage3d::Access::find<stage3d::ResourceState>(session_.resource(index));
}

Script withErrorsMarked(const Script& script) {
  constexpr int kTooManyDraws = 3690;
  constexpr int kResourceLimit = 3691;
  DryRun run(script);
  const auto namesMissing = [&](const Value& value) {
    const auto* reference = std::get_if<ResourceRef>(&value);
    return reference != nullptr && run.resource(reference->index) == nullptr;
  };

  Script marked = script;
  marked.calls.clear();
  for (Call call : script.calls) {
    const bool hasReceiver = call.resource >= 0 && call.method->role != Role::create;
    if ((hasReceiver && run.resource(call.resource) == nullptr) ||
        std::ranges::any_of(call.arguments, namesMissing))
      continue;
    call.throws = run.make(call).thrown;
    if (call.throws == kTooManyDraws || call.throws == kResourceLimit) {
      Call& lift = marked.calls.emplace_back(makeCall("ignoreResourceLimits", {1.0}));
      lift.viewport = call.viewport;
      run.make(lift);
      call.throws = run.make(call).thrown;
    }
    marked.calls.push_back(std::move(call));
  }
  renumber(marked);
  return marked;
}

}  // namespace s3dref::scene
