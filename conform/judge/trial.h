#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "backends/common/backend.h"
#include "conform/judge/call_errors.h"
#include "oracle/verdict/verdict.h"

// One scene on one backend.
namespace s3dref::conform {

struct Trial {
  harness::Status status = harness::Status::passed;
  std::string cause;  // if the backend gave no frames, or the wrong number
  int framesGiven = 0;
  std::vector<ErrorMismatch> mismatches;
  std::vector<oracle::RangeVerdict> verdicts;  // one for each frame that was judged
  std::optional<int> firstFailedFrame;         // or, if none fails, the first that is inconclusive
  oracle::RangeVerdict worst;                  // that frame's
  std::vector<std::string> warnings;
};

struct Examiner {
  using FrameVisitor =
      std::function<void(const oracle::FrameBounds&, const BitmapData& actual, const oracle::RangeVerdict&)>;

  backends::Backend& backend;
  oracle::BoundsOptions bounds = {};
  oracle::RangeRules rules = {};
  bool stopsAtFailure = false;
  bool judgesPassByPass = true;  // the last frame that it judges, if that has wide ranges

  // One that judges only this frame, by default the last, and hands the backend only the calls that it needs.
  Examiner ofFrame(const scene::Script& script, std::optional<int> frame) const;
  // One that hands over all calls of another scene, and judges only its last frame.
  Examiner ofLastFrame(const scene::Script& script) const;

  // Throws SceneError for a scene that fails on s3dref itself.
  Trial examine(const scene::Script& script, const FrameVisitor& visit = nullptr) const;
};

}  // namespace s3dref::conform
