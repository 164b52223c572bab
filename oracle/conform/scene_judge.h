#pragma once

#include <string>

#include "oracle/conform/trial.h"
#include "oracle/suite/runner.h"

namespace s3dref::oracle {

// Judges a backend on one scene, for a report.
struct SceneJudge {
  Examiner examiner;
  bool diagnoses = true;  // whether to seek the first fault and the usual suspects, at a cost in time

  CaseResult operator()(const scene::Script& script, const Case& subject) const;
};

// "llvmpipe, 22.3"
std::string describe(const BackendFacts& facts);

}  // namespace s3dref::oracle
