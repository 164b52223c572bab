#include "conform/judge/trial.h"

#include <fmt/format.h>

#include "conform/judge/own_targets.h"
#include "oracle/check/other_levels.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"
#include "scene/play/idle_engine.h"

namespace s3dref::conform {
namespace {

bool isWorthACloserLook(const oracle::RangeVerdict& verdict) {
  return verdict.status != harness::Status::failed && verdict.narrowShare < 0.99;
}

// A proof stands. But a frame that is unlike our own must not pass for being like one made of its own
// targets.
bool supersedes(const oracle::RangeVerdict& closer, const oracle::RangeVerdict& first) {
  return closer.failedPixels > 0 || (closer.passed() && first.unlikePixels == 0);
}

}  // namespace

Examiner Examiner::ofFrame(const scene::Script& script, std::optional<int> frame) const {
  Examiner narrowed = *this;
  narrowed.bounds.onlyFrame = frame;
  narrowed.bounds.excerpt = nullptr;
  narrowed.bounds = forOneFrame(script, narrowed.bounds);
  return narrowed;
}

Examiner Examiner::ofLastFrame(const scene::Script& script) const {
  Examiner narrowed = *this;
  narrowed.bounds.onlyFrame = script.frameCount - 1;
  narrowed.bounds.excerpt = nullptr;
  return narrowed;
}

Trial Examiner::examine(const scene::Script& script, const FrameVisitor& visit) const {
  struct Enough {};
  const scene::Excerpt* excerpt = bounds.excerpt.get();
  Trial trial;
  if (excerpt != nullptr) {
    trial.warnings = excerpt->warnings;
  } else {
    scene::WarningLog log(script);
    replay(script, {.engine = std::make_shared<scene::IdleEngine>()}, log);
    trial.warnings = log.warnings();
  }
  const scene::Script cut = excerpt != nullptr ? withCalls(script, excerpt->calls) : scene::Script();
  const scene::Script& played = excerpt != nullptr ? cut : script;
  try {
    const backends::Rendering rendering = backend.render(played);
    trial.framesGiven = rendering.frameCount;
    trial.mismatches = compareErrors(played, rendering);
    for (ErrorMismatch& mismatch : trial.mismatches) {
      if (excerpt != nullptr) mismatch.call = excerpt->calls[mismatch.call].index;
    }
    if (rendering.frameCount != played.frameCount) {
      trial.cause =
          fmt::format("the backend gave {} frames instead of {}", rendering.frameCount, played.frameCount);
    } else if (script.frameCount > 0) {
      const auto enter = [&](const JudgedPicture& judged) {
        trial.verdicts.push_back(judged.verdict);
        if (judged.verdict.status < trial.status) {
          trial.status = judged.verdict.status;
          trial.firstFailedFrame = judged.bounds.index;
          trial.worst = judged.verdict;
        }
        if (visit) visit(judged.bounds, judged.actual, judged.verdict);
        if (stopsAtFailure && judged.verdict.status == harness::Status::failed) throw Enough();
      };
      const int lastFrame = bounds.onlyFrame.value_or(script.frameCount - 1);
      JudgedPicture judged;
      computeBounds(script, bounds, [&](oracle::FrameBounds&& ranges) {
        judged.actual = rendering.frame(ranges.index - (excerpt != nullptr ? excerpt->firstFrame : 0));
        judged.verdict = judgeAtAnyLevelOfDetail(script, bounds, ranges, judged.actual, rules);
        judged.bounds = std::move(ranges);
        if (judged.bounds.index != lastFrame) enter(judged);
      });
      if (judgesPassByPass && trial.status != harness::Status::failed && trial.mismatches.empty() &&
          isWorthACloserLook(judged.verdict)) {
        std::optional<JudgedPicture> closer = judgePassByPass(*this, script, lastFrame);
        if (closer && supersedes(closer->verdict, judged.verdict)) judged = std::move(*closer);
      }
      enter(judged);
    }
  } catch (const backends::BackendFailure& failure) {
    Trial broken;
    broken.status = failure.status;
    broken.cause = failure.what();
    broken.warnings = std::move(trial.warnings);
    return broken;
  } catch (const Enough&) {
  }
  if (!trial.cause.empty() || !trial.mismatches.empty()) trial.status = harness::Status::failed;
  return trial;
}

}  // namespace s3dref::conform
