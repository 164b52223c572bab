#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scene/cut/draw_trail.h"

// What Flash keeps quiet about: dropped draws, other silent errors, the assembler's remarks, and draws that
// no frame shows.
namespace s3dref::scene {

// These replay the scene without drawing.

// The calls that a frame needs, and the warnings up to it. Throws SceneError if one of the calls up to it
// fails, or with `checksAll` any call; `warn` then hears what came before.
Excerpt surveyFrame(const Script& script, int frame, ReplayOptions options = {}, bool checksAll = false,
                    const std::function<void(const std::string&)>& warn = nullptr);
// With repeats folded. A call that fails ends the search and throws nothing, as rendering reports it.
std::vector<std::string> warningsOf(const Script& script);
// The cause, if the scene has frames and draws and no frame shows any draw, unless it says that this is its
// point. Draws with `throws` do not count.
std::optional<std::string> whyNoDrawShows(const Script& script);

// A warning's text without its place: "the draw was dropped: Error #3607: ...".
std::string describeSilentError(const Call& call, const Stage3DError& error);

// Gathers the same from a replay on any engine.
class WarningLog : public EffectLog {
 public:
  using EffectLog::EffectLog;

  void warning(const Call& call, const Stage3DError& error) override;
  void finished(Session& session) override;

  // Draws that are never shown are known only at the scene's last frame.
  std::vector<std::string> warnings() const;
  std::optional<std::string> whyNoDrawShows() const;

 private:
  struct Folded {
    const Call* first;  // in the script
    int number;
    std::string text;
    std::size_t repeats;
  };

  std::vector<Folded> errors_;
  bool finished_ = false;
};

}  // namespace s3dref::scene
