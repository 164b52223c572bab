#pragma once

#include <optional>
#include <string>

#include "conform/judge/trial.h"
#include "oracle/suspects/suspects.h"

namespace s3dref::conform {

// What a smaller scene has to show as well: the first thing that is wrong with the whole one. For wrong
// pixels that is their place, the draw that is to blame and the usual suspect, or a reduction would slide to
// whichever of the backend's faults needs the fewest calls.
class Symptom {
 public:
  // Throws as `reduce` does.
  Symptom(const Examiner& examiner, const scene::Script& script);

  bool exists() const { return status_ != harness::Status::passed; }
  // The calls up to the failure. Each has its number in the whole scene as its line, to be known by.
  const scene::Script& start() const { return start_; }

  bool showsIn(const scene::Script& candidate);
  // What is wrong with the last scene that showed it.
  const std::string& description() const { return description_; }

 private:
  struct WrongPixels {
    oracle::RangeVerdict verdict;
    int width = 0;
    int height = 0;
    std::optional<oracle::Suspicion> suspicion = std::nullopt;

    std::string description() const { return verdict.message + (suspicion ? "; " + suspicion->message : ""); }
    bool overlaps(const WrongPixels& other) const;
  };

  bool showsPixelsIn(const scene::Script& candidate);

  Examiner examiner_;
  scene::Script start_;
  harness::Status status_;
  std::string description_;
  const calls::Method* method_ = nullptr;
  ErrorMismatch mismatch_;
  std::optional<WrongPixels> pixels_;
  std::optional<int> blamed_;
  bool passesWithoutBlamed_ = false;  // once it does, it must go on doing so
};

}  // namespace s3dref::conform
