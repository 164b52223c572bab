// Stage3D, and the making of a Stage.
#include "s3dref/stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "stage3d/host.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {

struct ViewportState {
  ContextOptions options;
  std::shared_ptr<raster::Engine> engine;  // null: each context makes its own
  std::optional<Context3D> context;
  std::function<void(Context3D)> onCreate;
  Point position;
  bool visible = true;
};

namespace {

constexpr int kMaxViewportOffset = 8191;

Context3D deliverContext(const std::shared_ptr<ViewportState>& viewport, Profile profile) {
  if (!viewport->context) {
    viewport->context = makeContext(viewport->engine, profile, viewport->options);
    Access::stateOf(*viewport->context).onDispose = [weak = std::weak_ptr(viewport), profile](bool recreate) {
      const std::shared_ptr<ViewportState> owner = weak.lock();
      if (!owner) return;
      owner->context.reset();
      if (recreate) deliverContext(owner, profile);
    };
  }
  // Copies, since the handler may dispose of the context or replace itself.
  Context3D context = *viewport->context;
  const std::function<void(Context3D)> handler = viewport->onCreate;
  if (handler) handler(context);
  return context;
}

double checkedViewportOffset(const char* property, double offset) {
  if (offset >= -kMaxViewportOffset && offset <= kMaxViewportOffset) return offset;
  throw flashError(2006,
                   fmt::format("{0} is {1}; it may be -{2} to {2}", property, offset, kMaxViewportOffset));
}

}  // namespace

Stage makeStage(const std::shared_ptr<raster::Engine>& engine, const ContextOptions& options) {
  Stage stage(options);
  for (int index = 0; index < Stage::kStage3DCount; ++index)
    Access::stateOf(stage.stage3D(index)).engine = engine;
  return stage;
}

}  // namespace stage3d

using namespace stage3d;

Context3D Stage3D::requestContext3D(RenderMode context3DRenderMode, Profile profile) {
  accepted(context3DRenderMode, "context3DRenderMode");
  return deliverContext(state_, accepted(profile, "profile"));
}

Context3D Stage3D::requestContext3DMatchingProfiles(std::span<const Profile> profiles) {
  if (profiles.empty()) throw unacceptedValue("profiles", "the list is empty");
  return requestContext3D(RenderMode::automatic, std::ranges::max(profiles));
}

std::optional<Context3D> Stage3D::context3D() const { return state_->context; }

void Stage3D::onContext3DCreate(std::function<void(Context3D)> handler) {
  state_->onCreate = std::move(handler);
}

void Stage3D::loseContext3D() {
  if (std::optional<Context3D> context = context3D()) context->dispose(true);
}

double Stage3D::x() const { return state_->position.x; }

double Stage3D::y() const { return state_->position.y; }

void Stage3D::setX(double x) { state_->position.x = checkedViewportOffset("x", x); }

void Stage3D::setY(double y) { state_->position.y = checkedViewportOffset("y", y); }

bool Stage3D::visible() const { return state_->visible; }

void Stage3D::setVisible(bool visible) { state_->visible = visible; }

Stage::Stage(const ContextOptions& options) {
  for (int index = 0; index < kStage3DCount; ++index) {
    auto viewport = std::make_shared<ViewportState>();
    viewport->options = options;
    stage3Ds_.push_back(Access::wrap(std::move(viewport)));
  }
}

Stage3D Stage::stage3D(int index) const {
  if (index >= 0 && index < kStage3DCount) return stage3Ds_[index];
  throw flashError(2006, fmt::format("the stage3Ds are 0 to {}, not {}", kStage3DCount - 1, index));
}

}  // namespace s3dref
