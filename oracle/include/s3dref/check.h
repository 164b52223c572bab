#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "s3dref/bitmap_data.h"
#include "s3dref/precision.h"
#include "s3dref/scene.h"

// The judgements of `s3dref diff` and `s3dref check`, for a program's own tests.
namespace s3dref {

struct CheckOptions {
  int tolerance = 0;           // a channel may be this many levels of 255 away
  std::int64_t maxPixels = 0;  // and this many pixels may be further
  // A failure writes PICTURES.actual.png, PICTURES.expected.png and PICTURES.difference.png. Empty: none.
  std::filesystem::path pictures = {};
  // Where the image comes from, if that is known. A failure then gives the `s3dref explain` command.
  std::filesystem::path scene = {};
  std::optional<int> frame = std::nullopt;  // by default the last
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

struct RangeOptions {
  std::optional<int> frame = std::nullopt;  // by default the last
  // What is known of the GPU that drew the image. A legal grid and sample counts that are not given are
  // searched for. Stored ranges bring their own values, and those that are given must agree with them.
  Precision precision = Precision::desktop;
  int subPixelBits = 0;                // 8 on most GPUs
  std::vector<int> sampleCounts = {};  // such as {1, 4}

  double minJudgedShare = 0;  // from 0 to 1
  bool triesSuspects = true;  // on a failure, which takes some time
  // A failure writes PICTURES.actual.png, and likewise reference, low, high, failures and widths. Empty:
  // none.
  std::filesystem::path pictures = {};
  std::optional<std::chrono::duration<double>> timeLimit =
      std::nullopt;  // for each replay; past it, a SceneError
};

enum class Verdict : std::uint8_t {
  passed,
  failed,        // no conformant GPU draws this
  inconclusive,  // nothing is out of range, but too little is known to pass it
};

struct RangeResult : CheckResult {
  std::int64_t failedPixels = 0;
  double judgedShare = 0;
  Verdict verdict = Verdict::failed;
  std::vector<std::string> warnings = {};  // such as a dropped draw; the message has them too
  double narrowShare = 0;                  // of the drawn pixels, those whose ranges span at most 8 levels
};

// Whether a conformant GPU could have drawn `actual`. `source` is a scene file, or a folder that
// `s3dref bounds` wrote. A bad one is an exception.
RangeResult checkRanges(const std::filesystem::path& source, const BitmapData& actual,
                        const RangeOptions& options = {});
RangeResult checkRanges(const Scene& scene, const BitmapData& actual, const RangeOptions& options = {});

// What `s3dref render --hash` prints for a frame.
std::string frameHash(const BitmapData& frame);

}  // namespace s3dref
