#include "harness/suites/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/os/files.h"
#include "harness/report/json_report.h"
#include "harness/run/runner.h"
#include "harness/suites/goldens.h"

namespace s3dref::harness {
namespace {

// How `part` shows that it is not of the same run as `first`.
std::optional<std::string> differenceOfRuns(const SuiteResults& part, const SuiteResults& first) {
  if (part.command != first.command || part.selection != first.selection ||
      part.shard.count != first.shard.count) {
    return "the command, the cases or the number of shards differ";
  }
  if (part.madeFrom.empty() != first.madeFrom.empty())
    return "one is of s3dref 0.1.0, which did not record what a shard was made from";
  std::map<std::string, std::pair<std::string, std::string>> values;
  for (const auto& [kind, value] : part.madeFrom) values[kind].first = value;
  for (const auto& [kind, value] : first.madeFrom) values[kind].second = value;
  for (const auto& [kind, both] : values) {
    if (both.first != both.second)
      return fmt::format("they differ in their {}: '{}' here, and '{}' there", kind, both.first, both.second);
  }
  return std::nullopt;
}

bool isRowOfLeftover(const SuiteResults& results, const CaseResult& row) {
  return results.command == "test" ? sceneStemOfGolden(row.name).has_value()
                                   : std::ranges::find(row.messages, kListedButAbsent) != row.messages.end();
}

// Together the rows, which are sorted, must be the cases that each shard saw.
bool holdsItsSelection(const SuiteResults& whole) {
  std::vector<std::string> names;
  for (const CaseResult& row : whole.cases) {
    if (row.name.find("\uFFFD") != std::string::npos) return true;  // JSON could not hold the real name
    if (!isRowOfLeftover(whole, row)) names.push_back(row.name);
  }
  return whole.selection.empty() || selectionOf(names) == whole.selection;
}

}  // namespace

SuiteResults mergeShards(const std::vector<std::filesystem::path>& files, Limits limits) {
  SuiteResults whole;
  std::map<int, std::filesystem::path> fileOfShard;
  PictureBudget budget;
  for (const std::filesystem::path& file : files) {
    SuiteResults part = readResults(file, limits);
    if (fileOfShard.empty())
      whole = {part.command, part.subject, part.shard, part.selection, {}, {}, part.backend, part.madeFrom};
    if (part.command == whole.command && part.backend != whole.backend) {
      throw FileError(file, fmt::format("is of the backend '{}', and {} of '{}'", part.backend,
                                        files.front().string(), whole.backend));
    }
    if (const std::optional<std::string> difference = differenceOfRuns(part, whole))
      throw FileError(file,
                      fmt::format("is of another run than {}: {}", files.front().string(), *difference));
    if (const auto [first, isNew] = fileOfShard.emplace(part.shard.index, file); !isNew) {
      throw FileError(file, fmt::format("shard {}/{} was already given, as {}", part.shard.index,
                                        part.shard.count, first->second.string()));
    }
    for (CaseResult& result : part.cases) {
      whole.tally(result);
      budget.charge(result);
      whole.cases.push_back(std::move(result));
    }
  }
  for (int index = 1; index <= whole.shard.count; ++index) {
    if (fileOfShard.contains(index)) continue;
    throw std::invalid_argument(
        fmt::format("the results of shard {}/{} are missing", index, whole.shard.count));
  }
  whole.shard = {};
  std::sort(whole.cases.begin(), whole.cases.end(),
            [](const CaseResult& one, const CaseResult& two) { return one.name < two.name; });
  if (!holdsItsSelection(whole)) {
    throw std::invalid_argument(
        fmt::format("the rows of {}{} do not add up to the run's cases: one is missing, repeated or foreign",
                    files.front().string(), files.size() > 1 ? " and the other shards" : ""));
  }
  return whole;
}

}  // namespace s3dref::harness
