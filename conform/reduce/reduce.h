#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "conform/judge/trial.h"

namespace s3dref::conform {

struct ReduceOptions {
  int maxRuns = 3000;  // of the backend
  // Hears of each stage that has made the scene smaller.
  std::function<void(std::string_view stage, const scene::Script&)> onProgress = nullptr;
};

struct Reduction {
  scene::Script script;
  std::string failure;  // what is wrong with it on the backend
  int runs = 0;
  bool ranOutOfRuns = false;
};

// A smaller valid scene on which the backend fails in the same way, or none if it does not fail on this one.
// Throws SceneError, and BackendFailure for a scene that is unsupported.
std::optional<Reduction> reduce(const Examiner& examiner, const scene::Script& script,
                                const ReduceOptions& options = {});

}  // namespace s3dref::conform
