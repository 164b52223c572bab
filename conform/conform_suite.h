#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "conform/judge/scene_judge.h"
#include "conform/known_failures.h"

namespace s3dref::conform {

struct ConformOptions {
  std::filesystem::path path;  // a folder of scenes, or one scene
  LoadOptions load = {};
  std::optional<std::chrono::duration<double>> timeLimit = std::nullopt;  // for the ranges of one scene
  std::filesystem::path knownFailures = {};
  bool update = false;                        // the file of known failures
  std::vector<std::string> optionWords = {};  // to repeat in the command that runs one case
};

// A folder of scenes, as cases for a backend.
class ConformSuite {
 public:
  // Throws scene::FileError.
  explicit ConformSuite(ConformOptions options);

  // It refers to this object. Without a judge it can only be listed.
  harness::Suite judgedBy(const std::optional<SceneJudge>& judge);
  // Writes the known failures, if they were to be updated.
  void finish() const;

 private:
  harness::CaseResult judgeCase(SceneJudge judge, const harness::Case& subject);

  ConformOptions options_;
  std::filesystem::path folder_;
  std::vector<std::string> names_;
  std::vector<std::string> missing_;  // listed as known failures, but no scenes
  std::mutex mutex_;
  KnownFailures known_;
};

}  // namespace s3dref::conform
