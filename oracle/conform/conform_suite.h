#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "oracle/conform/known_failures.h"
#include "oracle/conform/scene_judge.h"

namespace s3dref::oracle {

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
  Suite judgedBy(const std::optional<SceneJudge>& judge);
  // Writes the known failures, if they were to be updated.
  void finish() const;

 private:
  CaseResult judgeCase(SceneJudge judge, const Case& subject);

  ConformOptions options_;
  std::filesystem::path folder_;
  std::vector<std::string> names_;
  std::vector<std::string> missing_;  // listed as known failures, but no scenes
  std::mutex mutex_;
  KnownFailures known_;
};

}  // namespace s3dref::oracle
