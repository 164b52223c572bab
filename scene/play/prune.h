#pragma once

#include "scene/model/script.h"

namespace s3dref::scene {

// Both ends belong to it.
struct FrameRange {
  int first = 0;
  int last = 0;
};

// A script that yields those frames with the same bits. It has their calls, less the resources and uploads
// that they do not use, and of earlier calls only those that the frames depend on. With several viewports,
// an earlier frame stays as well if one of them still shows it. The script's errors must be marked
// (dry_run.h), and it must have frame `first`.
Script keepFrames(const Script& script, FrameRange frames);

}  // namespace s3dref::scene
