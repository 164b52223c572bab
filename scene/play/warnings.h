#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scene/play/draw_trail.h"
#include "scene/play/replay.h"

// What Flash keeps quiet about: dropped draws, other silent errors, the assembler's remarks, and draws that
// no frame shows.
namespace s3dref::scene {

// Both replay the scene without drawing. A call that fails ends the search and throws nothing, as rendering
// reports it.

// The warnings up to that frame, with repeats folded. Draws that are never shown are known only at the
// scene's last frame.
std::vector<std::string> warningsOf(const Script& script, std::optional<int> lastFrame = std::nullopt);

// The cause, if the scene has frames and draws and no frame shows any draw, unless it says that this is its
// point. Draws with `throws` do not count.
std::optional<std::string> whyNoDrawShows(const Script& script);

// A warning's text without its place: "the draw was dropped: Error #3607: ...".
std::string describeSilentError(const Call& call, const Stage3DError& error);

// Gathers the same from a replay on any engine.
class WarningLog : public ReplayListener {
 public:
  explicit WarningLog(const Script& script) : script_(script), trail_(script) {}

  void warning(const Call& call, const Stage3DError& error) override;
  void afterCall(const Call& call, Session& session) override;
  void finished(Session& session) override;

  std::vector<std::string> warnings() const;
  std::optional<std::string> whyNoDrawShows() const;

 private:
  struct Folded {
    const Call* first;
    int number;
    std::string text;
    std::size_t repeats;
  };

  const Script& script_;
  DrawTrail trail_;
  std::vector<Folded> errors_;
  const Call* lastFailed_ = nullptr;
  std::size_t callsMade_ = 0;
  bool finished_ = false;
};

}  // namespace s3dref::scene
