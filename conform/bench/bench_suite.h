#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "conform/bench/race.h"
#include "conform/judge/scene_judge.h"

namespace s3dref::conform {

struct BenchOptions {
  std::filesystem::path path;  // a folder of scenes, one scene, or none for the workloads
  LoadOptions load = {};
  RaceRules rules = {};
  std::optional<harness::SuiteResults> baseline = std::nullopt;
  std::vector<std::string> optionWords = {};  // to repeat in the command that runs one case
};

// Reads what `bench` stored. Throws FileError.
harness::SuiteResults readBaseline(const std::filesystem::path& file, Limits limits = {});

// Scenes as cases that are judged and then timed; `other` takes turns with `judge`'s backend. Run it on one
// thread. Without a judge it can only be listed.
harness::Suite benchSuite(BenchOptions options, const std::optional<SceneJudge>& judge,
                          const std::optional<SceneJudge>& other = std::nullopt);

}  // namespace s3dref::conform
