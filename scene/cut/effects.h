#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <vector>

#include "scene/play/replay.h"

// What each call depends on and alters. All state is in stores, each a row of cells: a context's settings,
// a buffer's elements, a texture's levels, a back buffer's planes.
namespace s3dref::scene {

struct Cells {
  int store = 0;
  int first = 0;
  int count = 1;

  auto operator<=>(const Cells&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct Effect {
  enum Kind : std::uint8_t {
    reads,
    changes,   // some of what the cells held may stay
    replaces,  // nothing of it stays
    ends,      // nor does the call put anything there
    resets,    // replaces the targets, as setRenderToBackBuffer would
    shows,     // the call's frame is made of them
    exposes,   // the depth and stencil behind that frame
    recalls,   // it depends on all that went before; no cells
  };

  Kind kind;
  Cells cells = {};

  auto operator<=>(const Effect&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// Follows a replay of a script's own calls, on any engine.
class EffectLog : public ReplayListener {
 public:
  explicit EffectLog(const Script& script) : script_(script), everSelected_(script.resources.size()) {}
  EffectLog(const EffectLog&) = delete;
  EffectLog& operator=(const EffectLog&) = delete;

  void beforeCall(const Call& call, Session& session) override;
  void warning(const Call& call, const Stage3DError& error) override;
  void afterCall(const Call& call, Session& session) override;

  const Script& script() const { return script_; }
  std::span<const Call> callsMade() const { return std::span(script_.calls).first(lists_.size()); }
  std::span<const Effect> of(const Call& call) const { return *lists_[call.index]; }
  bool isBackBuffer(const Cells& cells) const { return cells.store >= std::ssize(script_.resources); }

 private:
  class Finder;

  // Of the call in hand.
  struct Circumstances {
    int targetCount = 0;  // of textures
    bool isTarget = false;
    raster::TexturePtr backBuffer;
    bool isBackBufferCleared = false;
    bool warned = false;
  };

  const Script& script_;
  Circumstances before_;
  std::vector<bool> everSelected_;  // by resource: an upload to the selected program sets the samplers
  std::vector<Effect> found_;
  std::set<std::vector<Effect>> distinct_;  // frames repeat each other
  std::deque<const std::vector<Effect>*> lists_;
};

}  // namespace s3dref::scene
