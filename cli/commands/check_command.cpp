#include <fmt/format.h>

#include <chrono>
#include <tuple>

#include "base/image/image_file.h"
#include "base/os/paths.h"
#include "cli/options/command.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/gpu_arguments.h"
#include "cli/options/ignore_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/suite_arguments.h"
#include "cli/output/json_output.h"
#include "harness/report/text_report.h"
#include "harness/suites/discovery.h"
#include "oracle/check/gpu_search.h"
#include "oracle/check/screenshot_rules.h"
#include "oracle/gpu/gpu_words.h"
#include "oracle/verdict/doubts.h"
#include "oracle/verdict/frame_ranges.h"

namespace s3dref::cli {
namespace {

Json findingsAsJson(const oracle::RangeFindings& findings, const oracle::CheckBasis& basis) {
  const oracle::RangeVerdict& verdict = findings.verdict;
  Json object = {{"passed", verdict.passed()},
                 {"verdict", nameOf(verdict.status)},
                 {"failed_pixels", verdict.failedPixels},
                 {"unlike_pixels", verdict.unlikePixels},
                 {"judged_share", verdict.judgedShare},
                 {"narrow_share", verdict.narrowShare},
                 {"largest_excess", verdict.largestExcess},
                 {"frame", basis.bounds.index},
                 {"gpu_options", wordsFor(basis.options.gpu)},
                 {"bounding_box", nullptr},
                 {"worst_pixel", nullptr},
                 {"likely_draw", nullptr},
                 {"suspect", nullptr},
                 {"messages", findings.messages},
                 {"warnings", basis.remarks}};
  if (const auto& box = verdict.boundingBox) {
    object["bounding_box"] = {
        {"x", box->left}, {"y", box->top}, {"width", box->width()}, {"height", box->height()}};
    object["worst_pixel"] = {{"x", verdict.worstX}, {"y", verdict.worstY}};
  }
  if (const scene::Call* draw = findings.likelyDraw) {
    object["likely_draw"] = {{"call", draw->index}, {"line", draw->line}};
  }
  if (const auto& suspicion = findings.suspicion) {
    object["suspect"] = {{"name", suspicion->suspect.name},
                         {"explains", suspicion->failedPixels == 0 ? "all" : "most"},
                         {"pixels_left", suspicion->failedPixels},
                         {"message", suspicion->message}};
  }
  return object;
}

class CheckCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", source_, "A scene file, or a folder that 's3dref bounds' wrote");
    arguments.positional("IMAGE", imageFile_, "The picture to judge");
    declareRemembered(arguments, ruleWords_, [this](Arguments& rules) { declareRules(rules); });
    arguments.output("-o,--output", failuresFile_, OutputFormat::png,
                     "Write a picture of the failed, unlike and unjudged pixels");
    arguments.output("--widths", widthsFile_, OutputFormat::png,
                     "Write a picture of how wide the ranges are, and say why they are");
    arguments.flag("--no-suspects", noSuspects_, "Save the time of trying the usual suspects on a failure");
    suite_.declareReports(arguments);
    declareThreads(arguments, threads_);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    const auto start = std::chrono::steady_clock::now();
    const BitmapData image = readImage(imageFile_, limits);
    oracle::CheckBasis basis = oracle::loadBasis(
        {source_, frame_, gpu_, {replay_.loadOptions().maxMemory, threads_, limits.factor}});
    rules_ = rulesForScreenshot(rules_, basis, image);
    for (const std::string& remark : basis.remarks) printWarning(remark);
    const auto [judge, findings] =
        judgeOnLikeliestGpu(basis, image, fittedToImage(rules_, basis.bounds, image), !noSuspects_);
    harness::CaseResult result = resultOf(findings, judge, basis.bounds, image);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    std::vector<std::string> widths;
    if (!widthsFile_.empty() && basis.script) widths = describeWidths(*basis.script, judge.options);
    if (suite_.wantsJson()) {
      Json json = findingsAsJson(findings, basis);
      json["widths"] = widths;
      printJson(json);
    } else {
      result.messages.insert(result.messages.end(), widths.begin(), widths.end());
      print(result, judge.guess && findings.verdict.passed());
    }
    if (!failuresFile_.empty()) writePng(failuresFile_, pictureOfFailures(basis.bounds, image, judge.rules));
    if (!widthsFile_.empty()) writePng(widthsFile_, pictureOfWidths(basis.bounds));

    result.warnings = basis.remarks;
    harness::SuiteResults results{"check", withForwardSlashes(source_)};
    results.tally(result);
    results.cases.push_back(std::move(result));
    return suite_.writeFiles(results);
  }

 private:
  void declareRules(Arguments& arguments) {
    declareFrame(arguments, frame_);
    declareGpu(arguments, gpu_);
    declareIgnoredArea(arguments, rules_.ignored, limits);
    declareOrigin(arguments, rules_);
    arguments.real("--min-judged", rules_.minJudgedShare,
                   "Do not pass if a smaller share is judged, from 0 to 1", 0, 1);
  }

  harness::CaseResult resultOf(const oracle::RangeFindings& findings, const oracle::RangeJudge& judge,
                               const oracle::FrameBounds& bounds, const BitmapData& image) const {
    const oracle::RangeVerdict& verdict = findings.verdict;
    const auto show = suite_.wantsPictures() ? harness::ShowPictures::always : harness::ShowPictures::never;
    std::vector<std::string> words = {"check", harness::asArgument(source_), harness::asArgument(imageFile_)};
    words.insert(words.end(), ruleWords_.begin(), ruleWords_.end());
    harness::CaseResult result{.status = verdict.status,
                               .messages = findings.messages,
                               .exhibits = {judge.exhibitOf(verdict, bounds, image, show)},
                               .name = withForwardSlashes(imageFile_),
                               .command = harness::shellCommand(words)};
    result.judgedShare = verdict.judgedShare;
    result.narrowShare = verdict.narrowShare;
    if (verdict.boundingBox && judge.script != nullptr) {
      words = judge.wordsToExplain(verdict, bounds.index);
      words.insert(words.end(), {"--picture", harness::asArgument(imageFile_)});
      if (rules_.allowOtherSize)
        words.push_back(fmt::format("--origin={},{}", rules_.originX, rules_.originY));
      std::ranges::copy(wordsFor(judge.options.gpu), std::back_inserter(words));
      result.messages.push_back("the pixel's story: " + harness::shellCommand(words));
    }
    return result;
  }

  static void print(const harness::CaseResult& result, bool namesGpu) {
    fmt::print("{}{} {}\n", nameOf(result.status), namesGpu ? ',' : ':', result.messages.front());
    for (std::size_t i = 1; i < result.messages.size(); ++i) {
      fmt::print("  {}\n", harness::asPrintable(result.messages[i]));
    }
  }

  std::filesystem::path source_;
  std::filesystem::path imageFile_;
  std::filesystem::path failuresFile_;
  std::filesystem::path widthsFile_;
  std::optional<int> frame_;
  oracle::RangeRules rules_;
  std::vector<std::string> ruleWords_;
  bool noSuspects_ = false;
  int threads_ = 0;
  oracle::GpuChoice gpu_;
  SuiteArguments suite_;
  ReplayArguments replay_{limits};
};

const Registration<CheckCommand> kCheck("check", "Judge a GPU's frame by the ranges that the scene allows");

}  // namespace
}  // namespace s3dref::cli
