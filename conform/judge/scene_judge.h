#pragma once

#include <string>

#include "conform/judge/trial.h"
#include "harness/run/runner.h"

namespace s3dref::conform {

// Judges a backend on one scene, for a report.
struct SceneJudge {
  Examiner examiner;
  bool diagnoses = true;  // whether to seek the first fault and the usual suspects, at a cost in time
  bool judgesAll = true;
  std::optional<int> onlyFrame = std::nullopt;  // or else; by default the last

  Examiner examinerOf(const scene::Script& script) const {
    return judgesAll || (script.frameCount == 0 && !onlyFrame) ? examiner
                                                               : examiner.ofFrame(script, onlyFrame);
  }
  harness::CaseResult operator()(const scene::Script& script, const harness::Case& subject) const;
};

}  // namespace s3dref::conform
