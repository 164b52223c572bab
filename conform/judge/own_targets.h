#pragma once

#include <optional>

#include "conform/judge/trial.h"

// A rendered texture's ranges hold all that any GPU may put there, and a later pass magnifies them. The
// backend's own texels are just one such picture, from which that pass has far less room.
namespace s3dref::conform {

struct JudgedPicture {
  oracle::FrameBounds bounds;
  BitmapData actual;
  oracle::RangeVerdict verdict;
};

// Has the backend draw the frame again and then show its render targets. Texels and frame come from one run,
// so no two runs need agree. Gives the first target that is out of its ranges, or else the frame, each judged
// from the targets before it; or none, if there are no such targets or the backend cannot show them.
std::optional<JudgedPicture> judgePassByPass(const Examiner& examiner, const scene::Script& script,
                                             int frame);

}  // namespace s3dref::conform
