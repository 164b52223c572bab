#pragma once

#include <filesystem>
#include <vector>

#include "oracle/diff/compare.h"

namespace s3dref::sharpness {

// The picture and tolerances that a recorded scene's meta.json gives.
class TunedLimits {
 public:
  explicit TunedLimits(const std::filesystem::path& folder);

  bool rejects(const BitmapData& frame) const;

 private:
  scene::ExactImage expected_;
  std::vector<oracle::DiffRules> checks_;
};

}  // namespace s3dref::sharpness
