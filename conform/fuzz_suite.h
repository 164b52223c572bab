#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "conform/judge/scene_judge.h"

namespace s3dref::conform {

struct FuzzOptions {
  std::uint64_t firstSeed = 1;
  int count = 100;
  std::optional<Profile> profile = std::nullopt;  // the highest to use; by default the backend's
  std::filesystem::path folder = "fuzz-failures";
  bool savesAll = false;
  bool reduces = false;
  std::vector<std::string> optionWords = {};  // to repeat in the command that runs one case
};

// A well-conditioned random scene for each seed. Those that fail are saved. Without a judge it can only be
// listed.
harness::Suite fuzzSuite(const FuzzOptions& options, const std::optional<SceneJudge>& judge);

}  // namespace s3dref::conform
