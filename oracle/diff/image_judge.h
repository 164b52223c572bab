#pragma once

#include <string>

#include "oracle/diff/compare.h"
#include "oracle/suite/result.h"

namespace s3dref::oracle {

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
  ImageVerdict operator()(const scene::ExactImage& expected, const scene::ExactImage& actual) const;
};

}  // namespace s3dref::oracle
