#include "scene/play/prune.h"

#include <algorithm>
#include <unordered_map>

#include "scene/model/method.h"
#include "scene/model/script_edit.h"
#include "scene/play/effects.h"

namespace s3dref::scene {
namespace {

// The cells whose present value a later call that stays will read.
class LiveCells {
 public:
  bool anyOf(const Cells& cells) {
    const auto first = rowFor(cells);
    return std::find(first, first + cells.count, true) != first + cells.count;
  }

  void set(const Cells& cells, bool live) { std::fill_n(rowFor(cells), cells.count, live); }

 private:
  std::vector<bool>::iterator rowFor(const Cells& cells) {
    std::vector<bool>& row = stores_[cells.store];
    row.resize(std::max<std::size_t>(row.size(), cells.first + cells.count));
    return row.begin() + cells.first;
  }

  std::unordered_map<int, std::vector<bool>> stores_;
};

// `present` also selects the back buffer, which has to happen even if its frame goes. Returns the position
// at which the calls of frame `first` start.
std::size_t spellOutTargetResets(Script& script, int first) {
  std::vector<Call> calls;
  std::vector<bool> boundTexture(script.viewports.size());
  std::size_t start = 0;
  int frame = 0;
  for (Call& original : script.calls) {
    const Method& method = *original.method;
    const int viewport = original.viewport;
    const bool yieldsFrame = method.yieldsFrame() && original.throws == 0;
    calls.push_back(std::move(original));
    if (frame >= first) continue;
    if (method.name == "setRenderToTexture") boundTexture[viewport] = true;
    if (method.role == Role::present && boundTexture[viewport]) {
      calls.emplace_back(makeCall("setRenderToBackBuffer")).viewport = viewport;
      boundTexture[viewport] = false;
    }
    if (yieldsFrame && ++frame == first) start = calls.size();
  }
  script.calls = std::move(calls);
  renumber(script);
  return start;
}

// Goes through the calls from the last to the first.
class Pruner {
 public:
  explicit Pruner(const Script& script) : named_(script.resources.size()) {}

  bool keeps(const Call& call, const std::vector<Effect>& effects, bool inRange) {
    using enum Effect::Kind;
    const auto matters = [&](const Effect& effect) {
      return (effect.kind == changes || effect.kind == replaces) && live_.anyOf(effect.cells);
    };
    if (!staysAnyway(call, inRange) && !std::ranges::any_of(effects, matters)) {
      // It goes with its resource, and otherwise frees it as it did.
      return call.method->role == Role::dispose;
    }
    for (const Effect& effect : effects) {
      if (effect.kind == replaces) live_.set(effect.cells, false);
    }
    for (const Effect& effect : effects) {
      if (effect.kind == reads || (effect.kind == shows && inRange)) live_.set(effect.cells, true);
    }
    if (call.resource >= 0) named_[call.resource] = true;
    for (const Value& argument : call.arguments) {
      if (const auto* reference = std::get_if<ResourceRef>(&argument)) named_[reference->index] = true;
    }
    return true;
  }

 private:
  bool staysAnyway(const Call& call, bool inRange) const {
    if (inRange && call.throws != 0) return true;
    switch (call.method->role) {
      case Role::create: return named_[call.resource];
      case Role::upload:
      case Role::dispose: return call.resource < 0;
      default: return inRange || call.method->name == "requestContext3D";
    }
  }

  LiveCells live_;
  std::vector<bool> named_;  // by resource
};

}  // namespace

Script keepFrames(const Script& script, FrameRange frames) {
  Script cut = upToFrame(script, std::min(frames.last, script.frameCount - 1));
  const std::size_t start = spellOutTargetResets(cut, frames.first);
  const std::vector<std::vector<Effect>> effects = effectsOf(cut);

  Pruner pruner(cut);
  std::vector<bool> kept(cut.calls.size());
  for (std::size_t at = kept.size(); at-- > 0;)
    kept[at] = pruner.keeps(cut.calls[at], effects[at], at >= start);
  return withoutCalls(cut, [&](const Call& call) { return !kept[call.index]; });
}

}  // namespace s3dref::scene
