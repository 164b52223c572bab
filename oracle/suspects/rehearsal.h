#pragma once

#include <memory>
#include <span>

#include "oracle/suspects/lineup.h"
#include "scene/play/replay.h"

namespace s3dref::oracle {

// One frame's commands, kept so that the fast engine can draw them with one mistake after another. The
// scene's calls are made once, and what it uploads stays in the engine, unless that is too much to keep.
class Rehearsal {
 public:
  // `options` has an excerpt, and must outlive this.
  Rehearsal(const scene::Script& script, const BoundsOptions& options, std::size_t mostKeptBytes = 256 << 20);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  const SceneSurvey& survey() const { return survey_; }

  // With `windows`, which must not overlap, the rest of the back buffer is left undrawn.
  BitmapData frameWith(const Tampering& tampering, std::span<const raster::PixelRect> windows = {});

 private:
  class Tape;

  const scene::Script& script_;
  const BoundsOptions& options_;
  SceneSurvey survey_;
  std::shared_ptr<Tape> tape_;
  scene::Session session_;
};

}  // namespace s3dref::oracle
