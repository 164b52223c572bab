#include "harness/run/runner.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <new>
#include <stdexcept>
#include <thread>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/parallel.h"

namespace s3dref::harness {
namespace {

// From the loosest.
enum class Match : std::uint8_t { none, part, ownName, pathFromTheTop, wholePath };

Match matchOf(const std::string& name, const std::string& filter, bool isLeftover) {
  if (name == filter) return Match::wholePath;
  const std::string stem = name.substr(0, name.rfind('.'));
  const auto placeIn = [&](const std::string& path, char end) {
    return ('/' + path + '/').find('/' + filter + end);
  };
  // A leftover goes by the name of the case that left it.
  const std::size_t place =
      std::min({placeIn(name, '/'), placeIn(stem, '/'), placeIn(name, isLeftover ? '.' : '/')});
  if (place != std::string::npos) return place == 0 ? Match::pathFromTheTop : Match::ownName;
  const bool matches =
      name.find(filter) != std::string::npos || matchesGlob(name, filter) || matchesGlob(stem, filter);
  return matches ? Match::part : Match::none;
}

void keepMatches(Suite& suite, const std::vector<std::string>& filters) {
  if (suite.names.empty() && suite.leftovers.empty())
    throw std::invalid_argument(fmt::format("found nothing to judge in {}", suite.subject));
  if (filters.empty()) return;
  std::map<std::string, Match> closest;
  for (const std::string& filter : filters) {
    Match& best = closest[filter];
    for (const std::string& name : suite.names) best = std::max(best, matchOf(name, filter, false));
    for (const std::string& name : suite.leftovers) best = std::max(best, matchOf(name, filter, true));
    if (best == Match::none)
      throw std::invalid_argument(fmt::format("nothing in {} matches '{}'", suite.subject, filter));
  }
  for (const bool isLeftover : {false, true}) {
    std::erase_if(isLeftover ? suite.leftovers : suite.names, [&](const std::string& name) {
      return std::ranges::none_of(
          closest, [&](const auto& best) { return matchOf(name, best.first, isLeftover) == best.second; });
    });
  }
}

void addFingerprints(const Suite& suite, int threads, MadeFrom& madeFrom) {
  for (const auto& kind : suite.fingerprints) {
    std::atomic<XXH64_hash_t> sum = 0;
    forEachInParallel(suite.names.size(), threads, [&](std::size_t index) {
      try {
        const std::string fingerprint = kind.second(suite.names[index]);
        sum += XXH64(fingerprint.data(), fingerprint.size(), index);
      } catch (const std::exception&) {
        sum += index + 1;  // the shard that has the case says what is wrong with it
      }
    });
    madeFrom[kind.first] = fmt::format("{:016x}", sum.load());
  }
}

void keepShard(Suite& suite, Shard shard) {
  // Dealt like cards, so that each shard gets its share of every folder.
  std::size_t kept = 0;
  for (std::size_t i = shard.index - 1; i < suite.names.size(); i += shard.count) {
    std::swap(suite.names[kept++], suite.names[i]);
  }
  suite.names.resize(kept);
  if (shard.index == 1) suite.names.insert(suite.names.end(), suite.leftovers.begin(), suite.leftovers.end());
  std::sort(suite.names.begin(), suite.names.end());
}

CaseResult judgeSafely(const Suite& suite, const Case& subject) {
  const auto start = std::chrono::steady_clock::now();
  CaseResult result;
  try {
    result = suite.judge(subject);
  } catch (const std::bad_alloc&) {
    result = {Status::error, {"out of memory"}};
  } catch (const std::exception& error) {
    result = {Status::error, {error.what()}};
  }
  result.name = subject.name;
  if (result.status != Status::passed) result.command = shellCommand(suite.reproduce(subject.name));
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

// Takes results as they come and records them in order, so that no output depends on timing.
class ResultCollector {
 public:
  ResultCollector(SuiteResults& results, const RunOptions& options, std::size_t total)
      : results_(results), options_(options), total_(total) {}

  void receive(std::size_t index, CaseResult result) {
    const std::lock_guard lock(mutex_);
    early_.emplace(index, std::move(result));
    while (auto next = early_.extract(done_)) record(std::move(next.mapped()));
  }

 private:
  void record(CaseResult result) {
    ++done_;
    results_.tally(result);
    budget_.charge(result);
    if (options_.onResult) options_.onResult(result, done_, total_);
    if (result.status != Status::passed || !result.warnings.empty() || result.timing ||
        options_.detail != Detail::problemsOnly) {
      results_.cases.push_back(std::move(result));
    }
  }

  SuiteResults& results_;
  const RunOptions& options_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
  std::map<std::size_t, CaseResult> early_;
  PictureBudget budget_;
};

}  // namespace

std::vector<std::string> selectedNames(Suite suite, const Selection& selection) {
  keepMatches(suite, selection.filters);
  keepShard(suite, selection.shard);
  return std::move(suite.names);
}

SuiteResults runSuite(Suite suite, const RunOptions& options) {
  const Shard shard = options.selection.shard;
  keepMatches(suite, options.selection.filters);
  SuiteResults results{suite.command, suite.subject, shard, selectionOf(suite.names)};
  results.backend = suite.backend;
  results.madeFrom = suite.madeFrom;
  const bool mayBeMerged = shard.count > 1 && options.detail != Detail::problemsOnly;
  if (mayBeMerged) addFingerprints(suite, options.threads, results.madeFrom);
  keepShard(suite, shard);
  const std::size_t total = suite.names.size();
  const std::size_t threads = options.threads > 0 ? options.threads : std::thread::hardware_concurrency();
  // Whole cases share out best, so a case gets several threads only if there are some to spare.
  const int threadsPerCase = total > 0 && threads > total ? static_cast<int>(threads / total) : 1;
  ResultCollector collector(results, options, total);
  forEachInParallel(total, options.threads, [&](std::size_t index) {
    const Case subject{suite.names[index], threadsPerCase, options.detail == Detail::allCasesAndPictures};
    collector.receive(index, judgeSafely(suite, subject));
  });
  return results;
}

std::string selectionOf(const std::vector<std::string>& names) {
  XXH64_hash_t hash = 0;
  for (const std::string& name : names) hash = XXH64(name.data(), name.size(), hash);
  return fmt::format("{:016x}", hash);
}

std::string shellCommand(const std::vector<std::string>& words) {
  constexpr std::string_view kPlain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+,./:@=-";
  std::string command = "s3dref";
  for (const std::string& word : words) {
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) {
      command += " " + word;
      continue;
    }
    command += " '";
    for (const char letter : word)
      command += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    command += '\'';
  }
  return command;
}

}  // namespace s3dref::harness
