#include "scene/cut/draw_trail.h"

#include <algorithm>
#include <array>

#include "scene/cut/live_cells.h"

namespace s3dref::scene {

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

std::vector<FollowedDraw> followDraws(const EffectLog& log) {
  const Script& script = log.script();
  if (script.frameCount == 0) return {};
  const std::size_t end = callOfFrame(script, script.frameCount - 1).index;
  if (log.callsMade().size() <= end) return {};

  LiveCells wanted;  // a frame depends on what they hold now
  LiveCells wiped;   // it would, but for a clear
  const auto fateOf = [&](std::span<const Effect> effects) {
    const auto target = std::ranges::find(effects, Effect::changes, &Effect::kind);
    if (target == effects.end()) return DrawFate::dropped;
    if (wanted.anyOf(effects, Effect::changes)) return DrawFate::shown;
    if (wiped.anyOf(effects, Effect::changes)) return DrawFate::cleared;
    return log.isBackBuffer(target->cells) ? DrawFate::unshownBackBuffer : DrawFate::unreadTexture;
  };
  std::vector<FollowedDraw> draws;  // from the last to the first
  for (std::size_t at = script.calls.size(); at-- > 0;) {
    const Call& call = script.calls[at];
    if (call.throws != 0 || call.role() == Role::setting || call.role() == Role::state) continue;
    if (call.role() == Role::draw)
      draws.push_back({&call, at > end ? DrawFate::afterLastFrame : fateOf(log.of(call))});
    if (at > end) continue;
    const std::span<const Effect> effects = log.of(call);
    wanted.set(effects, Effect::shows, true);
    const bool matters = wanted.anyWrittenBy(effects);
    for (const auto& [kind, cells] : effects) {
      if (kind != Effect::replaces && kind != Effect::ends) continue;
      wiped.set(cells, call.role() == Role::clear && (wanted.anyOf(cells) || wiped.anyOf(cells)));
      wanted.set(cells, false);
    }
    if (matters) wanted.set(effects, Effect::reads, true);
  }
  std::ranges::reverse(draws);
  return draws;
}

bool hidesDrawsOnPurpose(const Script& script, const std::vector<FollowedDraw>& draws) {
  return script.showsNoDraw && std::ranges::count(draws, DrawFate::shown, &FollowedDraw::fate) == 0;
}

}  // namespace s3dref::scene
