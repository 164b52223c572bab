#pragma once

#include <filesystem>
#include <vector>

#include "harness/diff/compare.h"

namespace s3dref::sharpness {

// The picture and tolerances that a recorded scene's meta.json gives.
class TunedLimits {
 public:
  explicit TunedLimits(const std::filesystem::path& folder);

  bool rejects(const BitmapData& frame) const;

 private:
  ExactImage expected_;
  std::vector<harness::DiffRules> checks_;
};

}  // namespace s3dref::sharpness
