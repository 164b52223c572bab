#include "conform/bench/bench_suite.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "conform/bench/statistics.h"
#include "conform/bench/workloads.h"
#include "conform/judge_options.h"
#include "harness/report/json_report.h"
#include "harness/suites/discovery.h"
#include "scene/cut/warnings.h"
#include "scene/format/script_hash.h"
#include "scene/render.h"

namespace s3dref::conform {
namespace {

bool isRight(const harness::CaseResult& result) {
  return result.status == harness::Status::passed || result.status == harness::Status::open;
}

// Our own frames are right, and finding them costs a thousandth of the ranges.
bool drawsOurFrames(const SceneJudge& judge, const scene::Script& script) {
  const backends::Rendering rendering = judge.examiner.backend.render(script);
  if (rendering.frameCount != script.frameCount || !compareErrors(script, rendering).empty()) return false;
  bool areSame = true;
  scene::renderFrames(
      script, {.engineOptions = {.threads = judge.examiner.bounds.threads}, .order = TestOrder::gpu},
      [&](scene::Frame&& frame) { areSame = areSame && frame.image == rendering.frame(frame.index); });
  return areSame;
}

// One scene's turn.
struct Heat {
  harness::CaseResult run() {
    result = judged(judge, subject.wantPictures);
    result.judged = result.status != harness::Status::unsupported;
    // Without frames there is nothing to time, and the backend may hang or crash again.
    if (!isRight(result) && result.exhibits.empty()) return result;
    result.judgedShare = result.narrowShare = std::nullopt;
    const bool counts = isRight(result);
    if (counts && other) admitOther();
    if (counts && options.baseline) findStored();
    try {
      result.timing = timed(counts);
    } catch (const backends::BackendFailure& failure) {
      result.status = std::min(result.status, failure.status);
      result.judged = result.status != harness::Status::unsupported;
      result.messages.push_back(fmt::format("while it was timed: {}", failure.what()));
      return result;
    }
    tell(*result.timing);
    return result;
  }

  harness::CaseResult judged(const SceneJudge& side, bool wantPictures) const try {
    if (drawsOurFrames(side, script)) return {.description = script.description};
    return side(script, {subject.name, side.examiner.bounds.threads, wantPictures});
  } catch (const backends::BackendFailure& failure) {
    return {failure.status, {failure.what()}};
  }

  void leaveUncompared(const std::string& cause) {
    result.warnings.push_back("not compared: " + cause);
    result.judged = false;
  }

  void admitOther() {
    const harness::CaseResult theirs = judged(*other, false);
    racesOther = isRight(theirs);
    if (racesOther) return;
    leaveUncompared(fmt::format("the other side's verdict is '{}'{}", nameOf(theirs.status),
                                theirs.messages.empty() ? "" : ": " + theirs.messages.front()));
  }

  void findStored() {
    const std::vector<harness::CaseResult>& rows = options.baseline->cases;
    const auto row = std::ranges::find(rows, subject.name, &harness::CaseResult::name);
    if (row == rows.end() || !row->timing || !row->timing->counts) {
      leaveUncompared("the baseline has no time for it that counts");
    } else if (row->timing->sceneHash != hash) {
      leaveUncompared("the scene has changed since the baseline");
    } else {
      stored = &*row->timing;
    }
  }

  // None if that clock cannot time the scene. Finding that out also warms the backend up.
  Lap lapOf(const SceneJudge& side, backends::Clock clock) const {
    const backends::Timer timer = side.examiner.backend.timerOf(script, clock);
    if (!timer()) return nullptr;
    return [timer] {
      if (const std::optional<double> time = timer()) return *time;
      throw backends::BackendFailure(harness::Status::garbled,
                                     "the backend no longer gives the frame's time");
    };
  }

  // Times are compared only if one kind of clock took both.
  harness::Timing timed(bool counts) const {
    using enum backends::Clock;
    Lap ours = stored != nullptr && stored->isFromOutside ? nullptr : lapOf(judge, own);
    Lap theirs = ours && racesOther ? lapOf(*other, own) : nullptr;
    const bool isFromOutside = !ours || (racesOther && !theirs);
    if (isFromOutside) ours = lapOf(judge, outside);
    if (isFromOutside && racesOther) theirs = lapOf(*other, outside);
    harness::Timing timing = race(ours, theirs, counts ? options.rules : RaceRules{kFewestRounds});
    timing.sceneHash = hash;
    timing.isFromOutside = isFromOutside;
    timing.counts = counts;
    if (stored != nullptr && stored->isFromOutside == isFromOutside)
      timing.speed = speedOfRuns(timing.rounds, stored->rounds);
    return timing;
  }

  void tell(const harness::Timing& timing) {
    std::string line = describe(timing.milliseconds, "ms a frame");
    if (timing.isFromOutside) line += ", timed from outside";
    if (!timing.counts) line = "a wrong frame, so this does not count: " + line;
    if (stored != nullptr && !timing.speed) leaveUncompared("the baseline has the backend's own times");
    if (timing.speed) {
      line += "; " + describe(*timing.speed, "times as fast");
      const Pace pace = paceOf(*timing.speed, options.rules);
      if (pace == Pace::slower) {
        result.status = harness::Status::failed;
        line = fmt::format("takes {:.0f}% longer: {}", 100 / timing.speed->value - 100, line);
      } else if (pace == Pace::unsure) {
        result.warnings.push_back(
            fmt::format("the noise could hide a slowdown of {:.0f}%; raise --seconds or --repeat",
                        100 / timing.speed->low - 100));
      }
    }
    if (timing.counts) result.messages.clear();  // the oracle's remarks on a right frame
    result.messages.insert(result.messages.begin(), line);
  }

  const BenchOptions& options;
  const SceneJudge& judge;
  const std::optional<SceneJudge>& other;
  const harness::Case& subject;
  const scene::Script& script;
  std::string hash = hashOfScript(script);
  harness::CaseResult result = {};
  bool racesOther = false;
  const harness::Timing* stored = nullptr;
};

}  // namespace

harness::SuiteResults readBaseline(const std::filesystem::path& file, Limits limits) {
  harness::SuiteResults results = harness::readResults(file, limits);
  if (results.command != "bench") throw FileError(file, "these are not results of 'bench'");
  for (harness::CaseResult& row : results.cases) {
    row.exhibits.clear();
    if (row.timing && (row.timing->rounds.size() < kFewestRounds || row.timing->rounds.size() > kMostRounds))
      throw FileError(file, fmt::format("a scene must have {} to {} rounds", kFewestRounds, kMostRounds));
  }
  return results;
}

harness::Suite benchSuite(BenchOptions options, const std::optional<SceneJudge>& judge,
                          const std::optional<SceneJudge>& other) {
  const bool areWorkloads = options.path.empty();
  const harness::SceneList scenes = areWorkloads
                                        ? harness::SceneList{{}, workloadNames()}
                                        : harness::findScenes(options.path, Limits{options.load.limitFactor});
  harness::Suite suite{"bench",      areWorkloads ? "the workloads" : withForwardSlashes(options.path),
                       scenes.names, {},
                       nullptr,      nullptr};
  if (!judge) return suite;
  suite.backend = describe(judge->examiner.backend.facts());
  suite.madeFrom["options"] = fmt::format("{} --tolerance {:g}", decidingOptions(*judge, options.optionWords),
                                          100 * options.rules.tolerance);
  if (other) suite.madeFrom[harness::kComparedWith] = describe(other->examiner.backend.facts());
  if (options.baseline)
    suite.madeFrom[harness::kComparedWith] = "the baseline of " + options.baseline->backend;

  const auto scriptOf = [areWorkloads, folder = scenes.folder, load = options.load](const std::string& name) {
    return areWorkloads ? workloadScript(name) : scene::loadScript(folder / name, load);
  };
  suite.fingerprints["scenes"] = [scriptOf](const std::string& name) { return hashOfScript(scriptOf(name)); };
  suite.reproduce = [path = options.path, given = options.optionWords](const std::string& name) {
    std::vector<std::string> words = {"bench", "--filter=" + name};
    if (!path.empty()) words.insert(words.begin() + 1, harness::asArgument(path));
    words.insert(words.end(), given.begin(), given.end());
    return words;
  };
  suite.judge = [scriptOf, options = std::move(options), judge = *judge,
                 other](const harness::Case& subject) {
    const scene::Script script = scriptOf(subject.name);
    std::optional<std::string> cause =
        script.frameCount == 0 ? "it has no frame" : scene::whyNoDrawShows(script);
    if (cause) throw SceneError(script.name + ": nothing is timed: " + *cause);
    if (judge.onlyFrame) scene::callOfFrame(script, *judge.onlyFrame);  // throws if there is none
    return Heat{options, judge, other, subject, script}.run();
  };
  return suite;
}

}  // namespace s3dref::conform
