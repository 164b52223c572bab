#include "conform/judge/trial.h"

#include <fmt/format.h>

#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"
#include "scene/play/idle_engine.h"

namespace s3dref::conform {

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
      computeBounds(script, bounds, [&](oracle::FrameBounds&& ranges) {
        const BitmapData actual =
            rendering.frame(ranges.index - (excerpt != nullptr ? excerpt->firstFrame : 0));
        const oracle::RangeVerdict& verdict =
            trial.verdicts.emplace_back(judgeByRanges(ranges, actual, rules));
        if (verdict.status < trial.status) {
          trial.status = verdict.status;
          trial.firstFailedFrame = ranges.index;
          trial.worst = verdict;
        }
        if (visit) visit(ranges, actual, verdict);
        if (stopsAtFailure && verdict.status == harness::Status::failed) throw Enough();
      });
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
