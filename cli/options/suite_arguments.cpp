#include "cli/options/suite_arguments.h"

#include <fmt/format.h>

#include <cstdio>
#include <stdexcept>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "cli/output/progress.h"
#include "harness/report/html_report.h"
#include "harness/report/json_report.h"
#include "harness/report/junit_report.h"
#include "harness/report/markdown_report.h"
#include "harness/report/picture_files.h"
#include "harness/report/text_report.h"
#include "s3dref/engine_options.h"

namespace s3dref::cli {
namespace {

harness::Shard parseShard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos)
    throw std::invalid_argument(fmt::format("'{}' is not I/N, such as 1/4", text));
  const auto count = parseInteger(text.substr(slash + 1), 1, 1'000'000);
  return {static_cast<int>(parseInteger(text.substr(0, slash), 1, count)), static_cast<int>(count)};
}

}  // namespace

void declareUpdate(Arguments& arguments, harness::Update& update, std::string help) {
  const auto choose = [&update](harness::Update wanted) {
    return [&update, wanted](const std::string&) {
      if (update != harness::Update::none)
        throw std::invalid_argument("give only one of --update and --update-missing");
      update = wanted;
    };
  };
  arguments.add("--update", "", std::move(help), choose(harness::Update::all));
  arguments.add("--update-missing", "", "Store only what is new; a change still fails",
                choose(harness::Update::missing));
}

void SuiteArguments::declareSelection(Arguments& arguments) {
  arguments
      .add("--filter", "PATTERN", "Only this name, or else those that contain or match it; may be repeated",
           [this](const std::string& given) { selection_.filters.push_back(withForwardSlashes(given)); })
      .repeatable = true;
  arguments.add("--shard", "I/N", "Only part I of N, counting from 1; see 's3dref merge'",
                [this](const std::string& given) { selection_.shard = parseShard(given); });
  arguments.flag("--list", list_, "Print the names and judge nothing");
}

void SuiteArguments::declareReports(Arguments& arguments) {
  arguments.flag("--json", json_, "Print the results as JSON");
  arguments.output("--junit", junit_, OutputFormat::xml, "Write JUnit XML");
  arguments.output("--report", report_, OutputFormat::html, "Write an HTML page");
  arguments.output("--markdown", markdown_, OutputFormat::text,
                   "Write a summary for a pull request or a job's page");
  arguments.output("--pictures", pictures_, std::nullopt, "Write the pictures of failures into this folder");
  arguments.output("--results", results_, OutputFormat::json,
                   "Write the JSON with the pictures, for 's3dref merge'");
}

ExitStatus SuiteArguments::run(harness::Suite suite, int threads) const {
  if (list_) {
    const std::vector<std::string> names = harness::selectedNames(std::move(suite), selection_);
    if (json_) {
      fmt::print("{}", harness::namesAsJson(names));
    } else {
      for (const std::string& name : names) fmt::print("{}\n", harness::asPrintable(name));
    }
    return ExitStatus::passed;
  }
  suite.madeFrom["version"] = fmt::format("{}, rules revision {}", S3DREF_VERSION, kRulesRevision);
  harness::RunOptions options{selection_, threads, harness::Detail::problemsOnly, Progress()};
  if (json_ || !junit_.empty()) options.detail = harness::Detail::allCases;
  if (wantsPictures()) options.detail = harness::Detail::allCasesAndPictures;
  return report(harness::runSuite(std::move(suite), options));
}

ExitStatus SuiteArguments::report(const harness::SuiteResults& results) const {
  fmt::print("{}", json_ ? harness::resultsAsJson(results, harness::WithPictures::no)
                         : harness::resultsAsText(results));
  return writeFiles(results);
}

ExitStatus SuiteArguments::writeFiles(const harness::SuiteResults& results) const {
  std::fflush(stdout);  // one of the files may be standard output
  if (!pictures_.empty()) harness::writePictureFiles(results, pictures_);
  if (!junit_.empty()) writeFile(junit_, harness::resultsAsJunit(results, pictures_));
  if (!markdown_.empty()) writeFile(markdown_, harness::resultsAsMarkdown(results));
  if (!results_.empty()) writeFile(results_, harness::resultsAsJson(results, harness::WithPictures::yes));
  if (!report_.empty()) writeFile(report_, harness::resultsAsHtml(results, report_));
  return results.passed() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace s3dref::cli
