#include "scene/play/draw_trail.h"

#include <algorithm>
#include <array>
#include <bit>

#include "scene/model/call_arguments.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref::scene {
namespace {

constexpr int kFacePlanes = 6;
constexpr unsigned kAllFacePlanes = (1U << kFacePlanes) - 1;
constexpr int kClearMaskArgument = 6;

}  // namespace

std::string_view describeFate(DrawFate fate) {
  constexpr std::array kTexts = {
      "the draw is shown",
      "the draw was dropped",
      "the draw is never shown: it comes after the last frame",
      "the draw is never shown: its target is cleared before anything shows it",
      "the draw is never shown: it goes into a texture that no frame shows",
      "the draw is never shown: its back buffer is replaced, hidden or not presented",
  };
  return kTexts.at(static_cast<std::size_t>(fate));
}

DrawTrail::Use DrawTrail::use(const raster::TexturePtr& texture, Planes planes) {
  return {surfaces_.try_emplace(texture, surfaces_.size()).first->second, planes};
}

std::vector<DrawTrail::Use> DrawTrail::planesOf(const raster::Target& target, std::uint32_t clearMask) {
  std::vector<Use> uses;
  if ((clearMask & kClearColor) != 0) {
    for (const raster::Attachment& colour : target.colours)
      uses.push_back(use(colour.texture, Planes().set(colour.face)));
  }
  if (target.hasDepthStencil) {
    const int depth = kFacePlanes + 2 * std::countr_zero(static_cast<unsigned>(target.samples));
    Planes planes;
    planes[depth] = (clearMask & kClearDepth) != 0;
    planes[depth + 1] = (clearMask & kClearStencil) != 0;
    uses.push_back(use(target.colours.front().texture, planes));
  }
  return uses;
}

std::vector<DrawTrail::Use> DrawTrail::shownBy(const Call& call, Session& session) {
  const bool presents = call.method->role == Role::present;
  std::vector<Use> uses;
  for (int viewport = 0; viewport < std::ssize(session.contexts); ++viewport) {
    const bool inFrame =
        presents && script_.stage ? session.stage.stage3D(viewport).visible() : viewport == call.viewport;
    const auto& chain = stage3d::Access::stateOf(session.contexts[viewport]).targets.swapChain;
    if (inFrame && chain)
      uses.push_back(use((presents ? chain->front : chain->back).colours.front().texture, kAllFacePlanes));
  }
  return uses;
}

void DrawTrail::follow(const Call& call, Session& session, bool failed) {
  if (call.throws != 0 || frames_ == script_.frameCount) return;
  const stage3d::ContextState& context = stage3d::Access::stateOf(session.contexts[call.viewport]);
  if (call.method->yieldsFrame()) {
    ++frames_;
    steps_.push_back({&call, shownBy(call, session), {}});
  } else if (call.method->role == Role::clear && !failed) {
    const auto mask = static_cast<std::uint32_t>(integerAt(call, kClearMaskArgument));
    steps_.push_back({&call, {}, planesOf(context.targets.current(), mask)});
  } else if (call.method->role == Role::draw) {
    Step& step = steps_.emplace_back(Step{&call, {}, {}});
    if (failed) return;
    step.reads = step.writes = planesOf(context.targets.current(), kClearAll);
    step.toBackBuffer = context.targets.current().colours.front().texture->isBackBuffer;
    for (const stage3d::SamplerSlot& slot : context.drawState.samplers) {
      if (slot.texture && slot.texture->alive())
        step.reads.push_back(use(slot.texture->storage, kAllFacePlanes));
    }
  }
}

std::vector<FollowedDraw> DrawTrail::draws() const {
  if (frames_ == 0 || frames_ < script_.frameCount) return {};
  std::vector<FollowedDraw> draws;  // from the last to the first
  for (auto call = script_.calls.rbegin(); &*call != steps_.back().call; ++call) {
    if (call->method->role == Role::draw && call->throws == 0)
      draws.push_back({&*call, DrawFate::afterLastFrame});
  }

  std::vector<Planes> wanted(surfaces_.size());  // a frame depends on what they hold now
  std::vector<Planes> wiped(surfaces_.size());   // it would, but for a clear
  const auto fateOf = [&](const Step& draw) {
    const auto writesAnyOf = [&](const std::vector<Planes>& planes) {
      return std::ranges::any_of(
          draw.writes, [&](const Use& write) { return (planes[write.surface] & write.planes).any(); });
    };
    if (draw.writes.empty()) return DrawFate::dropped;
    if (writesAnyOf(wanted)) return DrawFate::shown;
    if (writesAnyOf(wiped)) return DrawFate::cleared;
    return draw.toBackBuffer ? DrawFate::unshownBackBuffer : DrawFate::unreadTexture;
  };
  for (std::size_t at = steps_.size(); at-- > 0;) {
    const Step& step = steps_[at];
    const Role role = step.call->method->role;
    if (role == Role::clear) {
      for (const Use& write : step.writes) {
        wiped[write.surface] |= wanted[write.surface] & write.planes;
        wanted[write.surface] &= ~write.planes;
      }
    } else if (role == Role::draw) {
      draws.push_back({step.call, fateOf(step)});
      if (draws.back().fate != DrawFate::shown) continue;
    }
    for (const Use& read : step.reads) wanted[read.surface] |= read.planes;
  }
  std::ranges::reverse(draws);
  return draws;
}

bool hidesDrawsOnPurpose(const Script& script, const std::vector<FollowedDraw>& draws) {
  return script.showsNoDraw && std::ranges::count(draws, DrawFate::shown, &FollowedDraw::fate) == 0;
}

}  // namespace s3dref::scene
