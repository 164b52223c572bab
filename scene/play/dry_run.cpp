#include "scene/play/dry_run.h"

#include "scene/model/script_edit.h"
#include "scene/play/replay.h"
#include "stage3d/state/context_state.h"

namespace s3dref::scene {

DryRun::DryRun(const Script& script, std::shared_ptr<raster::Engine> engine)
    : session_(openSession(script, {.engine = std::move(engine)}, nullptr)) {}

int DryRun::make(const Call& call) try {
  session_.perform(call);
  return 0;
} catch (const Stage3DError& error) {
  return error.number();
}

void DryRun::makeAllBefore(const Script& script, const Call& call) {
  for (const Call& earlier : std::span(script.calls).first(call.index)) make(earlier);
}

Bindings DryRun::bindings(int viewport) const {
  const auto refTo = [&]<class Handle>(const stage3d::ResourceState* resource, calls::Ref<Handle>& ref) {
    if (resource != nullptr) ref.index = session_.indexOf.at(resource);
    return ref.index >= 0;
  };
  const stage3d::ContextState& context = session_.context(viewport);
  Bindings bindings{};
  refTo(context.drawState.program.get(), bindings.program);
  for (int slot = 0; slot < agal::kMaxAttributes; ++slot) {
    const stage3d::StreamSlot& stream = context.drawState.streams[slot];
    calls::SetVertexBufferAt binding{slot, {}, stream.offsetWords, stream.format};
    if (refTo(stream.buffer.get(), binding.buffer)) bindings.streams.push_back(binding);
  }
  for (int slot = 0; slot < agal::kMaxSamplers; ++slot) {
    calls::SetTextureAt binding{slot, {}};
    if (refTo(context.drawState.samplers[slot].texture.get(), binding.texture))
      bindings.textures.push_back(binding);
  }
  const stage3d::TextureTarget& target = context.targets.slots().front();
  bindings.target = {{}, target.hasDepthStencil, target.antiAlias, target.face};
  refTo(target.texture.get(), bindings.target.texture);
  return bindings;
}

Script withErrorsMarked(const Script& script) {
  static constexpr calls::IgnoreResourceLimits kLift{true};
  DryRun run(script);
  const std::function<bool(int)> isMissing = [&](int resource) { return !run.session().resource(resource); };
  std::vector<Call> marked;
  marked.reserve(script.calls.size());
  for (Call call : script.calls) {
    const bool hasReceiver = call.resource >= 0 && call.role() != Role::create;
    if ((hasReceiver && isMissing(call.resource)) || refersTo(call, isMissing)) continue;
    call.throws = run.make(call);
    if (isErrorOfALimit(call.throws)) {
      run.make(marked.emplace_back(Call{.arguments = &kLift, .viewport = call.viewport}));
      call.throws = run.make(call);
    }
    marked.push_back(call);
  }
  return withCalls(script, std::move(marked));
}

}  // namespace s3dref::scene
