#include <fmt/format.h>

#include <limits>
#include <stdexcept>

#include "cli/options/command.h"
#include "cli/options/ignore_arguments.h"
#include "cli/options/suite_arguments.h"
#include "harness/report/json_report.h"
#include "harness/suites/file_diff.h"

namespace s3dref::cli {
namespace {

void declareDiffRules(Arguments& arguments, harness::DiffRules& rules, const Limits& limits) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  arguments.integer("--tolerance", rules.tolerance, "Forgive channel values at most this far apart", 0, 255);
  arguments.add("--threshold", "X", "Forgive colours that look this close, from 0 to 1; 0.1 is usual",
                [&](const std::string& given) { rules.threshold = parseReal(given, 0, 1); });
  arguments.flag("--ignore-antialiasing", rules.forgiveAntiAliasing, "Forgive pixels on anti-aliased edges");
  declareIgnoredArea(arguments, rules.ignored, limits);
  arguments.add("--max-outliers", "N", "Allow this many channel values beyond the tolerance",
                [&](const std::string& given) { rules.maxOutliers = parseInteger(given, 0, kMost); });
  arguments.add("--max-pixels", "N", "Allow this many differing pixels",
                [&](const std::string& given) { rules.maxPixels = parseInteger(given, 0, kMost); });
  arguments.add("--max-ratio", "X", "Allow this share of differing pixels, from 0 to 1",
                [&](const std::string& given) { rules.maxRatio = parseReal(given, 0, 1); });
}

class DiffCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("EXPECTED", diff_.expected, "A PNG, JPEG or WebP file, or a folder of them");
    arguments.positional("ACTUAL", diff_.actual, "The file or folder to compare with it");
    arguments.output("-o,--output", diff_.output, std::nullopt,
                     "Write a picture of the difference, or a folder of them");
    declareRemembered(arguments, diff_.ruleWords,
                      [this](Arguments& rules) { declareDiffRules(rules, diff_.rules, limits); });
    declareUpdate(arguments, diff_.update, "Copy each actual picture that fails or is new to EXPECTED");
    declareThreads(arguments, threads_);
    suite_.declareSelection(arguments);
    suite_.declareReports(arguments);
  }

  ExitStatus run() override {
    diff_.limits = limits;
    diff_.requireOutside(suite_.picturesFolder());
    if (diff_.comparesFolders()) return suite_.run(harness::folderDiffSuite(diff_), threads_);
    if (suite_.selects()) throw std::invalid_argument("--filter, --shard and --list are for two folders");
    requireNameFor(OutputFormat::png, diff_.output);
    const harness::SuiteResults results = harness::diffFiles(diff_, threads_, suite_.wantsPictures());
    const harness::CaseResult& result = results.cases.front();
    if (suite_.wantsJson()) {
      fmt::print("{}", harness::imageResultAsJson(result));
    } else {
      fmt::print("{}: {}\n", nameOf(result.status), result.messages.front());
    }
    for (std::size_t i = 1; i < result.messages.size(); ++i) printWarning(result.messages[i]);
    return suite_.writeFiles(results);
  }

 private:
  harness::FileDiff diff_;
  SuiteArguments suite_;
  int threads_ = 0;
};

const Registration<DiffCommand> kDiff("diff", "Compare two images, or two folders of them");

}  // namespace
}  // namespace s3dref::cli
