#pragma once

#include "scene/cut/effects.h"

namespace s3dref::scene {

// Both ends belong to it.
struct FrameRange {
  int first = 0;
  int last = 0;
};

// The calls of those frames, less the resources and uploads that they do not use, and of earlier calls only
// those that the frames depend on. An earlier frame stays if another viewport still shows it. The script's
// errors must be marked (dry_run.h).
Script keepFrames(const Script& script, FrameRange frames);

// The same for one frame that the log reaches, which they give with the same bits and errors. Where the count
// of earlier calls could tell, as with Flash's limits, it is all of them.
Excerpt excerptFor(int frame, const EffectLog& log);

}  // namespace s3dref::scene
