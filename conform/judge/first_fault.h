#pragma once

#include "conform/judge/trial.h"
#include "oracle/suspects/suspects.h"

namespace s3dref::conform {

// The draw or clear after which the backend's target first leaves its ranges, on the way to a frame that
// fails, or null if none does. It runs shortened scenes: first to the end of each pass over a target, and
// then within the first pass that fails. Long lists are halved, so a fault that later draws cover can be
// missed. A shortened scene counts only if the frame's suspect, if it has one, explains it too, and a draw is
// blamed only if the scene passes without it.
const scene::Call* findFirstFault(const Examiner& examiner, const scene::Script& script, int frame,
                                  const std::optional<oracle::Suspicion>& suspicion);

}  // namespace s3dref::conform
