#pragma once

#include <string>

#include "conform/judge/trial.h"
#include "harness/run/runner.h"

namespace s3dref::conform {

// Judges a backend on one scene, for a report.
struct SceneJudge {
  Examiner examiner;
  bool diagnoses = true;  // whether to seek the first fault and the usual suspects, at a cost in time

  harness::CaseResult operator()(const scene::Script& script, const harness::Case& subject) const;
};

}  // namespace s3dref::conform
