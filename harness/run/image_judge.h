#pragma once

#include <string>

#include "harness/diff/compare.h"
#include "harness/run/result.h"

namespace s3dref::harness {

enum class ShowPictures : std::uint8_t { never, ifFailedOrSmall, always };

struct ImageVerdict {
  bool passed = false;
  std::string message;
  Exhibit exhibit;
  BitmapData picture = {};  // of the difference; empty unless it was needed and the sizes are equal
};

struct ImageJudge {
  const DiffRules& rules;
  int threads = 1;
  ShowPictures show = ShowPictures::never;
  bool wantPicture = false;

  // compareImages, put as a report needs it. Images of different sizes fail.
  ImageVerdict operator()(const ExactImage& expected, const ExactImage& actual) const;
};

}  // namespace s3dref::harness
