#include "cli/options/examiner_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/suite_arguments.h"
#include "conform/fuzz_suite.h"

namespace s3dref::cli {
namespace {

class FuzzCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add("--seed", "N", "The first scene's seed; the others count on from it (default 1)",
                  [this](const std::string& given) {
                    options_.firstSeed = parseInteger(given, 0, std::numeric_limits<std::int64_t>::max());
                  });
    arguments.integer("--count", options_.count, "How many scenes (default 100)", 1, 10'000'000);
    declareRemembered(arguments, options_.optionWords, [this](Arguments& options) {
      enumOption<Profile>(options, "--profile", options_.profile,
                          "The highest to use; baseline means AGAL 1 (default: the backend's)");
      options.path("-o,--output", options_.folder, "The folder for failing scenes (default fuzz-failures)");
    });
    arguments.flag("--save-all", options_.savesAll, "Save the other scenes too");
    arguments.flag("--reduce", options_.reduces, "Also save each failing scene as 's3dref reduce' leaves it");
    examiner_.declare(arguments, options_.optionWords);
    examiner_.declareForSuites(arguments, options_.optionWords);
    suite_.declareSelection(arguments);
    suite_.declareReports(arguments);
  }

  ExitStatus run() override {
    if (suite_.onlyLists()) return suite_.run(conform::fuzzSuite(options_, std::nullopt), 1);
    return suite_.run(conform::fuzzSuite(options_, examiner_.start()), examiner_.threads());
  }

 private:
  conform::FuzzOptions options_;
  ExaminerArguments examiner_;
  SuiteArguments suite_;
};

const Registration<FuzzCommand> kFuzz("fuzz", "Judge a backend on random scenes");

}  // namespace
}  // namespace s3dref::cli
