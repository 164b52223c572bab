#include "conform/conform_suite.h"

#include <algorithm>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "conform/judge_options.h"
#include "harness/run/fingerprint.h"
#include "harness/suites/discovery.h"

namespace s3dref::conform {

ConformSuite::ConformSuite(ConformOptions options) : options_(std::move(options)) {
  harness::SceneList scenes = harness::findScenes(options_.path, Limits{options_.load.limitFactor});
  folder_ = std::move(scenes.folder);
  names_ = std::move(scenes.names);
  if (options_.knownFailures.empty() || (options_.update && !exists(options_.knownFailures))) return;
  known_ = KnownFailures(options_.knownFailures, Limits{options_.load.limitFactor});
  if (is_directory(options_.path) && !names_.empty())
    std::ranges::set_difference(known_.names(), names_, std::back_inserter(missing_));
}

harness::Suite ConformSuite::judgedBy(const std::optional<SceneJudge>& judge) {
  harness::Suite suite{"conform", withForwardSlashes(options_.path), names_, missing_, nullptr, nullptr};
  if (!judge) return suite;
  suite.backend = describe(judge->examiner.backend.facts());
  suite.madeFrom["options"] =
      decidingOptions(*judge, options_.optionWords) + (options_.update ? " --update" : "");
  // Shards that update the list each find it as the last one left it.
  if (!options_.knownFailures.empty() && !options_.update)
    suite.madeFrom["known failures"] = known_.fingerprint();
  suite.fingerprints["scenes"] = [this](const std::string& name) {
    return harness::fingerprintOfScene(folder_ / name, options_.load);
  };
  suite.judge = [this, judge = *judge](const harness::Case& subject) { return judgeCase(judge, subject); };
  suite.reproduce = [this](const std::string& name) {
    std::vector<std::string> words = {"conform", harness::asArgument(folder_ / name)};
    words.insert(words.end(), options_.optionWords.begin(), options_.optionWords.end());
    return words;
  };
  return suite;
}

harness::CaseResult ConformSuite::judgeCase(SceneJudge judge, const harness::Case& subject) {
  std::unique_lock lock(mutex_);
  judge.diagnoses = judge.diagnoses && !options_.update && !known_.expects(subject.name);
  lock.unlock();
  judge.examiner.bounds.timeLimit = options_.timeLimit;

  harness::CaseResult result{harness::Status::stale, {std::string(harness::kListedButAbsent)}};
  if (!std::ranges::binary_search(missing_, subject.name)) {
    const scene::Script script = scene::loadScript(
        folder_ / subject.name, {options_.load.maxMemory, subject.threads, options_.load.limitFactor});
    if (scene::showsNothing(script))
      throw FileError(script.name, "tests nothing: it has no frame and no \"throws\"");
    result = judge(script, subject);
  }
  result.judged = result.status != harness::Status::unsupported && result.status != harness::Status::stale;
  if (options_.knownFailures.empty()) return result;
  lock.lock();
  if (options_.update) {
    known_.learn(subject.name, result);
  } else {
    known_.compare(subject.name, result);
  }
  return result;
}

void ConformSuite::finish() const {
  if (options_.update) updateFile(options_.knownFailures, known_.text());
}

}  // namespace s3dref::conform
