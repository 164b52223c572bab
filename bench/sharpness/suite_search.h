#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "bench/sharpness/faults.h"
#include "bench/sharpness/specimen.h"
#include "harness/suites/discovery.h"

namespace s3dref::sharpness {

// Seeks a scene that `conform` passes without a fault, and fails with it.
class SuiteSearch {
 public:
  explicit SuiteSearch(const std::filesystem::path& folder) : scenes_(harness::findScenes(folder)) {}

  std::optional<std::string> sceneThatCatches(const Fault& fault);

 private:
  const std::optional<Specimen>& specimenOf(const std::string& name);

  harness::SceneList scenes_;
  std::map<std::string, std::optional<Specimen>> specimens_;  // empty for a scene that can catch nothing
};

}  // namespace s3dref::sharpness
