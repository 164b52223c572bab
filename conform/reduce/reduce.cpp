#include "conform/reduce/reduce.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conform/reduce/stages.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

struct ReductionStage {
  std::string_view name;
  void (*run)(Shrinker&);
};

// These are repeated until none gains anything; the others make the result easy to read, and run once.
constexpr auto kShrinkingStages = std::to_array<ReductionStage>({{"draws", dropDraws},
                                                                 {"resources", dropResources},
                                                                 {"calls", dropCalls},
                                                                 {"sizes", shrinkBackBuffer},
                                                                 {"triangles", dropTriangles},
                                                                 {"instructions", dropInstructions},
                                                                 {"textures", shrinkTextures}});
constexpr auto kPolishingStages = std::to_array<ReductionStage>({{"vertices", dropVertices},
                                                                 {"constants", dropConstants},
                                                                 {"resources", dropResources},
                                                                 {"calls", dropCalls},
                                                                 {"numbers", roundNumbers}});

// What a smaller scene has to show as well: the first thing that was wrong with the first one.
class Symptom {
 public:
  Symptom(const scene::Script& script, const Trial& trial) : status_(trial.status) {
    // A fault should stay plain to see, and not fade into a matter of rounding.
    constexpr int kPlainExcess = 8;
    if (!trial.mismatches.empty()) {
      mismatch_ = trial.mismatches.front();
      method_ = &script.calls[mismatch_.call].method();
    } else if (trial.firstFailedFrame) {
      excess_ = std::min(trial.worst.largestExcess, kPlainExcess);
    }
  }

  // What is wrong, if it is the same thing.
  std::optional<std::string> findIn(const scene::Script& script, const Trial& trial) const {
    if (trial.status != status_) return std::nullopt;
    if (method_ != nullptr) {
      for (const ErrorMismatch& found : trial.mismatches) {
        if (&script.calls[found.call].method() == method_ && found.expected == mismatch_.expected &&
            found.thrown == mismatch_.thrown) {
          return describe(script, found);
        }
      }
      return std::nullopt;
    }
    if (!trial.mismatches.empty() || trial.cause.empty() != excess_.has_value()) return std::nullopt;
    if (!excess_) return trial.cause;
    const oracle::RangeVerdict& last = trial.verdicts.back();
    return !last.passed() && last.largestExcess >= *excess_ ? std::optional(last.message) : std::nullopt;
  }

 private:
  harness::Status status_;
  const calls::Method* method_ = nullptr;
  ErrorMismatch mismatch_;
  std::optional<int> excess_;
};

}  // namespace

std::optional<Reduction> reduce(const Examiner& examiner, const scene::Script& script,
                                const ReduceOptions& options) {
  Examiner hasty = examiner;
  hasty.stopsAtFailure = true;
  const Trial first = hasty.examine(script);
  if (first.status == harness::Status::unsupported) throw backends::BackendFailure(first.status, first.cause);
  if (first.status == harness::Status::passed) return std::nullopt;

  const Symptom symptom(script, first);
  const bool isInPixels = first.firstFailedFrame && first.mismatches.empty();
  scene::Script start = examiner.bounds.excerpt ? withCalls(script, examiner.bounds.excerpt->calls)
                        : isInPixels ? withCalls(script, upToFrame(script, *first.firstFailedFrame).calls)
                                     : script;
  start.order = TestOrder::gpu;
  std::string failure = first.cause;
  if (first.firstFailedFrame) failure = first.worst.message;
  if (!first.mismatches.empty()) failure = describe(script, first.mismatches.front());

  Shrinker shrinker(std::move(start), options.maxRuns, [&](const scene::Script& candidate) {
    Examiner ofLastFrame = examiner;
    ofLastFrame.bounds.onlyFrame = candidate.frameCount - 1;
    ofLastFrame.bounds.excerpt = nullptr;
    const std::optional<std::string> found = symptom.findIn(candidate, ofLastFrame.examine(candidate));
    failure = found.value_or(failure);
    return found.has_value();
  });
  if (const scene::Script& whole = shrinker.best(); isInPixels && whole.frameCount > 1)
    shrinker.attempt(withCalls(whole, surveyFrame(whole, whole.frameCount - 1).calls));
  const auto runAll = [&](std::span<const ReductionStage> stages) {
    const int atStart = shrinker.gains();
    for (const ReductionStage& stage : stages) {
      const int before = shrinker.gains();
      stage.run(shrinker);
      if (shrinker.gains() > before && options.onProgress) options.onProgress(stage.name, shrinker.best());
    }
    return shrinker.gains() > atStart;
  };
  while (runAll(kShrinkingStages)) {
  }
  runAll(kPolishingStages);

  Reduction reduction{shrinker.best(), failure, shrinker.runs(), shrinker.isExhausted()};
  reduction.script.description = fmt::format("On {}: {}", describe(examiner.backend.facts()), failure);
  return reduction;
}

}  // namespace s3dref::conform
