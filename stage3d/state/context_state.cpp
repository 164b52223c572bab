#include "stage3d/state/context_state.h"

#include "stage3d/state/errors.h"
#include "stage3d/state/queued_engine.h"

namespace s3dref::stage3d {

void DrawState::loadSamplers() {
  if (!program || !program->storage) return;
  for (const agal::Usage* usage : {&program->storage->vertexUsage, &program->storage->fragmentUsage}) {
    for (const std::optional<agal::Sampler>& sampler : usage->samplers) {
      if (sampler && !sampler->ignoreSampler) samplers[sampler->number].state = sampler->state;
    }
  }
}

ContextState::ContextState(Profile contextProfile, ContextOptions contextOptions,
                           std::shared_ptr<raster::Engine> given)
    : profile(accepted(contextProfile, "profile")),
      options(std::move(contextOptions)),
      ledger(profile),
      engine_(std::move(given)) {
  drawState.depthStencil.order = options.order;
  if (engine_) return;
  engine_ = raster::makeEngine(options.engine);
  if (options.engine.threads != 1) queue_ = std::make_unique<QueuedEngine>(*engine_);
}

ContextState::~ContextState() { release(); }

void ContextState::throwIfDisposed() const {
  if (disposed()) throw flashError(3694, "the context is disposed");
}

void ContextState::release() {
  queue_.reset();
  targets = {};
  drawState = {};
  while (!ledger.resources().empty()) ledger.resources().front()->release();
  engine_.reset();
}

raster::Engine& ContextState::engine() { return queue_ && !checksErrors_ ? *queue_ : *engine_; }

void ContextState::setChecksErrors(bool checks) {
  checksErrors_ = checks;
  if (checks && queue_) queue_->drain();
}

void ContextState::warn(const Stage3DError& error) const {
  if (options.onWarning) options.onWarning(error);
}

void ContextState::throwOrWarn(const Stage3DError& error) const {
  if (checksErrors_) throw Stage3DError(error);
  warn(error);
}

}  // namespace s3dref::stage3d
