#include "conform/judge/stopped_scene.h"

#include <array>

#include "conform/judge/target_readout.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

// The draw that is the next thing to happen to a clear's target, if one is.
const scene::Call* drawAfter(const scene::Script& script, const scene::Call& clear) {
  for (const scene::Call& call : std::span(script.calls).subspan(clear.index + 1)) {
    if (call.yieldsFrame()) break;
    if (call.viewport != clear.viewport || call.throws != 0) continue;
    if (call.role() == scene::Role::draw) return &call;
    if (call.role() == scene::Role::clear ||
        call.is<calls::SetRenderToTexture, calls::SetRenderToBackBuffer>())
      break;
  }
  return nullptr;
}

}  // namespace

scene::Script stoppedAfter(const scene::Script& script, const scene::Call& step, const scene::Call& ending) {
  // Some backends put off a clear until the next draw, so one that the scene follows with a draw keeps it,
  // as a triangle with no area.
  const scene::Call* draw = step.role() == scene::Role::clear ? drawAfter(script, step) : nullptr;
  scene::ScriptBuilder stopped(firstCalls(script, draw != nullptr ? draw->index : step.index + 1),
                               step.viewport);
  if (draw != nullptr) stopped.redraw(*draw, std::array<std::uint32_t, 3>{});
  scene::DryRun run(script);
  run.makeAllBefore(script, draw != nullptr ? *draw : step);
  const scene::Bindings bindings = run.bindings(step.viewport);
  if (bindings.target.texture)
    showTexture(stopped, bindings, bindings.target,
                run.session().resource(bindings.target.texture.index).info());
  ending.is<calls::Present>() ? stopped.add(calls::Present{}) : stopped.add(calls::DrawToBitmapData{});
  return std::move(stopped).build();
}

scene::Script withDrawEmptied(const scene::Script& script, std::size_t draw) {
  scene::ScriptBuilder emptied(script, script.calls[draw]);
  emptied.redraw(script.calls[draw], std::array<std::uint32_t, 3>{});
  return std::move(emptied).build();
}

}  // namespace s3dref::conform
