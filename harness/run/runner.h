#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/run/result.h"

// Runs a judge on each case of a suite. It knows nothing of scenes, goldens or backends.
namespace s3dref::harness {

struct Case {
  const std::string& name;
  int threads;        // that the judge may use
  bool wantPictures;  // whether a report will show them
};

struct Suite {
  std::string command;
  std::string subject;
  std::vector<std::string> names;  // sorted
  // More cases, which the first shard takes. The others need not agree on them, so judging may remove them.
  std::vector<std::string> leftovers;
  // Called on several threads at once. What it throws becomes that case's `error`.
  std::function<CaseResult(const Case&)> judge;
  // The words after "s3dref" that run one case alone.
  std::function<std::vector<std::string>(const std::string& name)> reproduce;
  std::string backend = {};  // these two are for SuiteResults
  MadeFrom madeFrom = {};
  // For each kind of input, such as "scenes", a case's fingerprint. A shard takes those of the other shards'
  // cases too, before it judges. They may throw, and are called on several threads at once.
  std::map<std::string, std::function<std::string(const std::string& name)>> fingerprints = {};
};

struct Selection {
  // A case must match one, if there are any, and each must match a case. One that is the name of a case or a
  // folder selects only that. Any other matches a part of a name or, with * ? or [, all of it. The extension
  // may be left out.
  std::vector<std::string> filters;
  Shard shard;
};

enum class Detail : std::uint8_t { problemsOnly, allCases, allCasesAndPictures };

struct RunOptions {
  Selection selection = {};
  int threads = 0;  // 0: one for each core
  Detail detail = Detail::allCases;
  // Hears of each case, one at a time and in the order of their names.
  std::function<void(const CaseResult&, std::size_t done, std::size_t total)> onResult = nullptr;
};

// Both throw std::invalid_argument if the suite is empty or a filter matches nothing.
std::vector<std::string> selectedNames(Suite suite, const Selection& selection);
SuiteResults runSuite(Suite suite, const RunOptions& options);

// SuiteResults::selection, for the sorted names of all shards.
std::string selectionOf(const std::vector<std::string>& names);

// "s3dref" and the words, quoted where a POSIX shell needs it.
std::string shellCommand(const std::vector<std::string>& words);

}  // namespace s3dref::harness
