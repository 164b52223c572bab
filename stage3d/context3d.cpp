// Context3D: its life and its properties.
#include "s3dref/context3d.h"

#include <fmt/format.h>

#include <algorithm>

#include "stage3d/host.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {

Context3D makeContext(std::shared_ptr<raster::Engine> engine, Profile profile, ContextOptions options) {
  return Access::wrap(std::make_shared<ContextState>(profile, std::move(options), std::move(engine)));
}

void discardTexels(const Context3D& context) { Access::stateOf(context).discardsTexels = true; }

void acceptPacked(const Context3D& context, const PackedBitmaps& bitmaps, bool keepPacked) {
  Access::stateOf(context).packedBitmaps = &bitmaps;
  Access::stateOf(context).keepsPacked = keepPacked;
}

void setDeadline(const Context3D& context, raster::Deadline deadline) {
  Access::stateOf(context).deadline = deadline;
}

void finish(const Context3D& context) {
  if (!context.isDisposed()) Access::stateOf(context).engine().finish();
}

}  // namespace stage3d

Context3D::Context3D(Profile profile, ContextOptions options)
    : Context3D(stage3d::makeContext(nullptr, profile, std::move(options))) {}

void Context3D::dispose(bool recreate) {
  if (isDisposed()) return;
  state_->report(calls::DisposeContext{false});
  state_->release();
  // The Stage3D's handler may assign the new context to this very handle.
  const std::function<void(bool)> tellStage3D = std::move(state_->onDispose);
  if (tellStage3D) tellStage3D(recreate);
}

bool Context3D::isDisposed() const { return state_->disposed(); }

bool Context3D::enableErrorChecking() const { return state_->checksErrors(); }

void Context3D::setEnableErrorChecking(bool enable) {
  state_->setChecksErrors(enable);
  state_->report(calls::EnableErrorChecking{enable});
}

bool Context3D::ignoreResourceLimits() const { return state_->ledger.ignoresLimits; }

void Context3D::setIgnoreResourceLimits(bool ignore) {
  state_->ledger.ignoresLimits = ignore;
  state_->report(calls::IgnoreResourceLimits{ignore});
}

int Context3D::backBufferWidth() const {
  return state_->targets.swapChain ? state_->targets.swapChain->back.width() : 0;
}

int Context3D::backBufferHeight() const {
  return state_->targets.swapChain ? state_->targets.swapChain->back.height() : 0;
}

int Context3D::maxBackBufferWidth() const { return state_->maxBackBufferWidth; }

int Context3D::maxBackBufferHeight() const { return state_->maxBackBufferHeight; }

void Context3D::setMaxBackBufferWidth(int width) {
  const int least = std::max(stage3d::kMinBackBufferSide, backBufferWidth());
  state_->maxBackBufferWidth = std::clamp(width, least, raster::kMaxTargetSide);
  state_->report(calls::MaxBackBufferWidth{width});
}

void Context3D::setMaxBackBufferHeight(int height) {
  const int least = std::max(stage3d::kMinBackBufferSide, backBufferHeight());
  state_->maxBackBufferHeight = std::clamp(height, least, raster::kMaxTargetSide);
  state_->report(calls::MaxBackBufferHeight{height});
}

std::optional<Profile> Context3D::profile() const {
  return isDisposed() ? std::nullopt : std::optional(state_->profile);
}

std::string Context3D::driverInfo() const {
  if (isDisposed()) return "Disposed";
  return fmt::format("Software s3dref Rules={} Profile={}", kRulesRevision, nameOf(state_->profile));
}

std::vector<ResourceInfo> Context3D::resources() const {
  std::vector<ResourceInfo> list;
  for (const stage3d::ResourceState* resource : state_->ledger.resources()) list.push_back(resource->info());
  return list;
}

std::uint64_t Context3D::totalGPUMemory() const {
  std::uint64_t bytes = 0;
  for (const ResourceInfo& resource : resources()) bytes += resource.bytes;
  return bytes;
}

}  // namespace s3dref
