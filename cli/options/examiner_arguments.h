#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backends/registry.h"
#include "cli/options/gpu_arguments.h"
#include "conform/judge/scene_judge.h"

namespace s3dref::cli {

// The options of the commands that judge a backend: which one, and by what ranges.
class ExaminerArguments {
 public:
  // Those that are given are kept in `words`.
  void declare(Arguments& arguments, std::vector<std::string>& words);
  void declareForSuites(Arguments& arguments,
                        std::vector<std::string>& words);  // --min-judged, --no-diagnosis

  void declareFrame(Arguments& arguments, std::vector<std::string>& words);

  // Unless another is named.
  void useCapture(const std::filesystem::path& folder, std::vector<std::string>& words);
  // Starts the backend, which lasts as long as this object. Only now must one have been named.
  conform::SceneJudge start();

  int threads() const { return threads_; }

 private:
  backends::BackendChoice choice_;
  oracle::GpuChoice gpu_;
  int threads_ = 0;
  double minJudgedShare_ = 0;
  bool skipsDiagnosis_ = false;
  bool judgesAll_ = true;
  std::optional<int> frame_;
  std::unique_ptr<backends::Backend> backend_;
};

}  // namespace s3dref::cli
