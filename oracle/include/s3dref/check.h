#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "s3dref/bitmap_data.h"

// The comparison of `s3dref diff`, for a program's own tests.
namespace s3dref {

struct CheckOptions {
  int tolerance = 0;           // a channel may be this many levels of 255 away
  std::int64_t maxPixels = 0;  // and this many pixels may be further
  // A failure writes PICTURES.actual.png, PICTURES.expected.png and PICTURES.difference.png. Empty: none.
  std::filesystem::path pictures = {};
};

struct CheckResult {
  bool passed = false;
  std::string message;  // what differs, where the pictures are, and a command that shows more
};

CheckResult checkImage(const BitmapData& expected, const BitmapData& actual,
                       const CheckOptions& options = {});

// `golden` is a PNG file as savePng writes it. A missing one is a failure, and a damaged one an exception.
CheckResult checkGolden(const std::filesystem::path& golden, const BitmapData& actual,
                        const CheckOptions& options = {});

// What `s3dref render --hash` prints for a frame.
std::string frameHash(const BitmapData& frame);

}  // namespace s3dref
