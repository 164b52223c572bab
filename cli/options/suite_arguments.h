#pragma once

#include <filesystem>

#include "cli/options/command.h"
#include "harness/run/runner.h"

namespace s3dref::cli {

// The options of commands that judge many cases, and the output that they ask for.
class SuiteArguments {
 public:
  void declareSelection(Arguments& arguments);  // --filter, --shard, --list
  void declareReports(Arguments& arguments);    // --json, --junit, --report, and the other files

  // Lists the selected cases, or judges and reports them.
  ExitStatus run(harness::Suite suite, int threads) const;
  // Prints the results and writes the files.
  ExitStatus report(const harness::SuiteResults& results) const;
  ExitStatus writeFiles(const harness::SuiteResults& results) const;

  bool selects() const { return list_ || !selection_.filters.empty() || selection_.shard.count > 1; }
  bool onlyLists() const { return list_; }
  bool wantsJson() const { return json_; }
  bool wantsPictures() const { return !report_.empty() || !results_.empty() || !pictures_.empty(); }
  bool writesFiles() const { return wantsPictures() || !junit_.empty() || !markdown_.empty(); }
  const std::filesystem::path& picturesFolder() const { return pictures_; }

 private:
  harness::Selection selection_;
  bool list_ = false;
  bool json_ = false;
  std::filesystem::path junit_;
  std::filesystem::path report_;
  std::filesystem::path results_;
  std::filesystem::path markdown_;
  std::filesystem::path pictures_;
};

// --update, with this help, and --update-missing
void declareUpdate(Arguments& arguments, harness::Update& update, std::string help);

}  // namespace s3dref::cli
