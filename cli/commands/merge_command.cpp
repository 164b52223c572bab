#include "cli/options/command.h"
#include "cli/options/suite_arguments.h"
#include "harness/suites/merge.h"

namespace s3dref::cli {
namespace {

class MergeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    Parameter& files = arguments.add("RESULTS", "PATH", "What --results or --json gave, for each shard",
                                     [this](const std::string& given) { files_.emplace_back(given); });
    files.required = files.repeatable = true;
    suite_.declareReports(arguments);
  }

  ExitStatus run() override { return suite_.report(harness::mergeShards(files_, limits)); }

 private:
  std::vector<std::filesystem::path> files_;
  SuiteArguments suite_;
};

const Registration<MergeCommand> kMerge("merge", "Join the results of a run that was split with --shard");

}  // namespace
}  // namespace s3dref::cli
