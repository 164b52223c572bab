#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/limits.h"
#include "harness/diff/compare.h"
#include "harness/run/runner.h"

namespace s3dref::harness {

// Two image files, or two folders of them.
struct FileDiff {
  std::filesystem::path expected;
  std::filesystem::path actual;
  // For the picture of the difference, or a folder for those of the pairs that fail; empty for none.
  std::filesystem::path output;
  DiffRules rules;
  std::vector<std::string> ruleWords;  // the options that set the rules, to reproduce a failure
  Limits limits = {};
  Update update = Update::none;  // copies actual files over expected ones, and removes none

  // Throws if only one is a folder, or if the output would go over an input.
  bool comparesFolders() const;
  // Throws if that place is an input, or inside one.
  void requireOutside(const std::filesystem::path& written) const;
};

// One case, whose message always describes the difference. Throws scene::FileError for a bad file.
SuiteResults diffFiles(const FileDiff& diff, int threads, bool wantPictures);

// A case for each picture in either folder, even one that cannot be read.
Suite folderDiffSuite(const FileDiff& diff);

}  // namespace s3dref::harness
