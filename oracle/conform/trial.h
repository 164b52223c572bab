#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/conform/backend.h"
#include "oracle/conform/call_errors.h"
#include "oracle/range/verdict.h"

// One scene on one backend.
namespace s3dref::oracle {

struct Trial {
  Status status = Status::passed;
  std::string cause;  // if the backend gave no frames, or the wrong number
  std::vector<ErrorMismatch> mismatches;
  std::vector<RangeVerdict> verdicts;   // one for each frame that was judged
  std::optional<int> firstFailedFrame;  // or, if none fails, the first that is inconclusive
};

struct Examiner {
  using FrameVisitor = std::function<void(const FrameBounds&, const BitmapData& actual, const RangeVerdict&)>;

  Backend& backend;
  BoundsOptions bounds = {};
  RangeRules rules = {};

  // Throws SceneError for a scene that fails on s3dref itself.
  Trial examine(const scene::Script& script, const FrameVisitor& visit = nullptr) const;
};

}  // namespace s3dref::oracle
