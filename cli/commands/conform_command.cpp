#include <stdexcept>

#include "backends/common/installation.h"
#include "backends/external/captured.h"
#include "cli/options/examiner_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/suite_arguments.h"
#include "conform/conform_suite.h"

namespace s3dref::cli {
namespace {

class ConformCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.path(
        "DIR", options_.path,
        "A folder of scenes, one scene, or what 's3dref capture' wrote (default: the installed suite)");
    examiner_.declare(arguments, options_.optionWords);
    examiner_.declareFrame(arguments, options_.optionWords);
    examiner_.declareForSuites(arguments, options_.optionWords);
    arguments.output("--known-failures", options_.knownFailures, std::nullopt,
                     "Fail only where a result differs from this list");
    arguments.flag("--update", options_.update, "Write this run's results into that list");
    suite_.declareSelection(arguments);
    suite_.declareReports(arguments);
    limits_.declareLimitsOfEachScene(arguments);
  }

  ExitStatus run() override {
    if (options_.update && options_.knownFailures.empty())
      throw std::invalid_argument("--update needs the file to write: --known-failures FILE");
    if (options_.update) requireNameFor(OutputFormat::text, options_.knownFailures);
    if (options_.path.empty()) options_.path = backends::installedData("reference_images");
    if (backends::isCapture(options_.path)) {
      examiner_.useCapture(options_.path, options_.optionWords);
      options_.path = backends::scenesOfCapture(options_.path);
    }
    options_.load = limits_.loadOptions();
    options_.timeLimit = limits_.replayOptions().timeLimit;
    conform::ConformSuite scenes(options_);
    if (suite_.onlyLists()) return suite_.run(scenes.judgedBy(std::nullopt), 1);
    const ExitStatus status = suite_.run(scenes.judgedBy(examiner_.start()), examiner_.threads());
    scenes.finish();
    return status;
  }

 private:
  conform::ConformOptions options_;
  ExaminerArguments examiner_;
  SuiteArguments suite_;
  ReplayArguments limits_{limits};
};

const Registration<ConformCommand> kConform("conform",
                                            "Judge a backend on the suite, or on a folder of scenes");

}  // namespace
}  // namespace s3dref::cli
