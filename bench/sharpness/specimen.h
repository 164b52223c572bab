#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "oracle/check/check_basis.h"
#include "oracle/verdict/verdict.h"

namespace s3dref::sharpness {

// A scene on the gl backend, with its ranges, which are computed once.
class Specimen {
 public:
  // Of one frame, or of all. Throws backends::Unsupported.
  Specimen(scene::Script script, std::optional<int> onlyFrame);

  const std::vector<BitmapData>& faultless() const { return faultless_; }
  std::vector<BitmapData> render(const oracle::EngineFilter& fault) const;

  // The pixels that are out of range with no fault. The other calls leave them out, as they prove nothing.
  std::int64_t falseAlarms() const { return falseAlarms_; }
  bool rejects(const std::vector<BitmapData>& frames) const;
  // What `check` says of the one frame, when it is told the driver's GPU and when it is not.
  harness::Status pinnedVerdict(const BitmapData& frame) const;
  harness::Status unpinnedVerdict(const BitmapData& frame);
  double judgedShare() const;  // of the last frame

  // From `conform`'s own judge, which computes the ranges again. It needs all the frames.
  harness::Status resultOfConform(std::vector<BitmapData> frames) const;

 private:
  scene::Script script_;
  std::optional<int> onlyFrame_;
  std::vector<BitmapData> faultless_;
  std::vector<oracle::FrameBounds> bounds_;
  std::vector<oracle::RangeRules> rules_;
  std::optional<oracle::CheckBasis> unpinned_;
  std::vector<oracle::FrameBounds> widest_;
  std::int64_t falseAlarms_ = 0;
};

}  // namespace s3dref::sharpness
