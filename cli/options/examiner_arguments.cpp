#include "cli/options/examiner_arguments.h"

#include <stdexcept>

#include "cli/options/backend_arguments.h"
#include "cli/options/frame_arguments.h"

namespace s3dref::cli {

void ExaminerArguments::declare(Arguments& arguments, std::vector<std::string>& words) {
  declareRemembered(arguments, words, [this](Arguments& options) {
    declareBackendName(options, choice_);
    declareBackendOptions(options, choice_);
    declareGpu(options, gpu_);
  });
  declareThreads(arguments, threads_);
}

void ExaminerArguments::declareForSuites(Arguments& arguments, std::vector<std::string>& words) {
  declareRemembered(arguments, words, [this](Arguments& options) {
    options.real("--min-judged", minJudgedShare_,
                 "Pass no frame of which a smaller share, 0 to 1, was judged", 0, 1);
  });
  arguments.flag("--no-diagnosis", skipsDiagnosis_,
                 "Save time: seek neither the first bad draw nor a suspect");
}

void ExaminerArguments::declareFrame(Arguments& arguments, std::vector<std::string>& words) {
  declareRemembered(arguments, words,
                    [this](Arguments& options) { cli::declareFrame(options, frame_, &judgesAll_); });
}

void ExaminerArguments::useCapture(const std::filesystem::path& folder, std::vector<std::string>& words) {
  if (!choice_.name.empty()) return;
  choice_.name = (folder / "").string();
  words.insert(words.end(), {"--backend", choice_.name});
}

conform::SceneJudge ExaminerArguments::start() {
  if (choice_.name.empty()) throw std::invalid_argument("--backend is required");
  backend_ = backends::launchBackend(choice_);
  return {{*backend_,
           {.gpu = gpu_.over(backend_->facts().gpu), .threads = threads_},
           {.minJudgedShare = minJudgedShare_}},
          !skipsDiagnosis_,
          judgesAll_,
          frame_};
}

}  // namespace s3dref::cli
