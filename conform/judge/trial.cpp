#include "conform/judge/trial.h"

#include <fmt/format.h>

#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"

namespace s3dref::conform {

Trial Examiner::examine(const scene::Script& script, const FrameVisitor& visit) const {
  scene::ReplayListener nobody;
  scene::replay(script, {.engine = std::make_shared<scene::IdleEngine>()}, nobody);

  Trial trial;
  backends::Rendering rendering;
  try {
    rendering = backend.render(script);
  } catch (const backends::BackendFailure& failure) {
    trial.status = failure.status;
    trial.cause = failure.what();
    return trial;
  }
  trial.mismatches = compareErrors(script, rendering);
  if (std::ssize(rendering.frames) != script.frameCount) {
    trial.cause =
        fmt::format("the backend gave {} frames instead of {}", rendering.frames.size(), script.frameCount);
  } else if (script.frameCount > 0) {
    oracle::computeBounds(script, bounds, [&](oracle::FrameBounds&& ranges) {
      const BitmapData actual = std::move(rendering.frames[ranges.index]);
      const oracle::RangeVerdict& verdict =
          trial.verdicts.emplace_back(oracle::judgeByRanges(ranges, actual, rules));
      if (verdict.status < trial.status) trial.firstFailedFrame = ranges.index;
      trial.status = std::min(trial.status, verdict.status);
      if (visit) visit(ranges, actual, verdict);
    });
  }
  if (!trial.cause.empty() || !trial.mismatches.empty()) trial.status = harness::Status::failed;
  return trial;
}

}  // namespace s3dref::conform
