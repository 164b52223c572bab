#include "conform/reduce/symptom.h"

#include <algorithm>

#include "conform/judge/first_fault.h"
#include "conform/judge/stopped_scene.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

bool isSameSuspect(const std::optional<oracle::Suspicion>& one,
                   const std::optional<oracle::Suspicion>& other) {
  if (!one || !other) return !one && !other;
  return one->suspect.name == other->suspect.name &&
         (one->suspect.isOfOneScene || one->suspect.charge == other->suspect.charge);
}

}  // namespace

// As shares of their frames, which shrink.
bool Symptom::WrongPixels::overlaps(const WrongPixels& other) const {
  if (!verdict.boundingBox || !other.verdict.boundingBox)
    return !verdict.boundingBox && !other.verdict.boundingBox;
  const auto scaled = [](const raster::PixelRect& box, int across, int down) {
    return raster::PixelRect{(box.left - 1) * across, (box.top - 1) * down, (box.right + 1) * across,
                             (box.bottom + 1) * down};
  };
  return !scaled(*verdict.boundingBox, other.width, other.height)
              .intersection(scaled(*other.verdict.boundingBox, width, height))
              .empty();
}

Symptom::Symptom(const Examiner& examiner, const scene::Script& script) : examiner_(examiner) {
  examiner_.stopsAtFailure = true;
  const Trial trial =
      examiner_.examine(script, [&](const auto& bounds, const BitmapData& actual, const auto& verdict) {
        if (verdict.passed() || (pixels_ && pixels_->verdict.status <= verdict.status)) return;
        pixels_ = {verdict, bounds.low.width, bounds.low.height};
        if (verdict.failedPixels > 0 && !verdict.restsOnOwnTargets)
          pixels_->suspicion = findSuspect(script, examiner.bounds, bounds, actual, examiner.rules);
      });
  examiner_.judgesPassByPass = trial.worst.restsOnOwnTargets;
  status_ = trial.status;
  description_ = trial.cause;
  if (status_ == harness::Status::unsupported) throw backends::BackendFailure(status_, trial.cause);
  std::vector<scene::Call> calls = examiner.bounds.excerpt ? examiner.bounds.excerpt->calls : script.calls;
  if (!trial.mismatches.empty()) {
    mismatch_ = trial.mismatches.front();
    method_ = &script.calls[mismatch_.call].method();
    description_ = describe(script, mismatch_);
  }
  if (pixels_ && trial.firstFailedFrame && trial.mismatches.empty()) {
    description_ = pixels_->description();
    const std::size_t end = callOfFrame(script, *trial.firstFailedFrame).index;
    std::erase_if(calls, [&](const scene::Call& call) { return call.index > end; });
    const scene::Call* fault =
        pixels_->verdict.failedPixels > 0
            ? findFirstFault(examiner_, script, *trial.firstFailedFrame, pixels_->suspicion)
            : nullptr;
    if (fault != nullptr) blamed_ = static_cast<int>(fault->index) + 1;
    if (fault == nullptr && pixels_->verdict.likelyDraw != oracle::kNoCall)
      blamed_ = pixels_->verdict.likelyDraw + 1;
  } else {
    pixels_.reset();
  }
  for (scene::Call& call : calls) call.line = static_cast<int>(call.index) + 1;
  start_ = withCalls(script, std::move(calls));
  start_.order = TestOrder::gpu;
}

bool Symptom::showsIn(const scene::Script& candidate) {
  if (pixels_) return showsPixelsIn(candidate);
  const Trial trial = examiner_.ofLastFrame(candidate).examine(candidate);
  if (trial.status != status_) return false;
  const auto same = std::ranges::find_if(trial.mismatches, [&](const ErrorMismatch& found) {
    return &candidate.calls[found.call].method() == method_ && found.expected == mismatch_.expected &&
           found.thrown == mismatch_.thrown;
  });
  if (method_ != nullptr ? same == trial.mismatches.end() : !trial.mismatches.empty() || trial.cause.empty())
    return false;
  description_ = method_ != nullptr ? describe(candidate, *same) : trial.cause;
  return true;
}

bool Symptom::showsPixelsIn(const scene::Script& candidate) {
  // A fault should stay plain to see, and not fade into a matter of rounding or a stray pixel.
  constexpr int kPlainExcess = 8;
  constexpr std::int64_t kPlainPixels = 16;
  const WrongPixels& whole = pixels_.value();
  const auto blamed = std::ranges::find(candidate.calls, blamed_.value_or(-1), &scene::Call::line);
  if (blamed_ && blamed == candidate.calls.end()) return false;
  const Examiner examiner = examiner_.ofLastFrame(candidate);
  std::optional<WrongPixels> found;
  const Trial trial = examiner.examine(candidate, [&](const auto& bounds, const BitmapData& actual,
                                                      const auto& verdict) {
    WrongPixels pixels{verdict, bounds.low.width, bounds.low.height};
    if (verdict.status != whole.verdict.status ||
        verdict.largestExcess < std::min(whole.verdict.largestExcess, kPlainExcess) ||
        verdict.failedPixels < std::min(whole.verdict.failedPixels, kPlainPixels) || !pixels.overlaps(whole))
      return;
    if (verdict.failedPixels > 0 && !verdict.restsOnOwnTargets)
      pixels.suspicion = findSuspect(candidate, examiner.bounds, bounds, actual, examiner.rules);
    if (isSameSuspect(pixels.suspicion, whole.suspicion)) found = std::move(pixels);
  });
  if (!found || !trial.mismatches.empty()) return false;
  if (blamed_ && blamed->role() == scene::Role::draw) {
    const bool passes =
        examiner.examine(withDrawEmptied(candidate, blamed->index)).status == harness::Status::passed;
    if (passesWithoutBlamed_ && !passes) return false;
    passesWithoutBlamed_ = passes;
  }
  description_ = found->description();
  return true;
}

}  // namespace s3dref::conform
