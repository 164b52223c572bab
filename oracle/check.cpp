#include "s3dref/check.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/os/files.h"
#include "harness/run/image_judge.h"
#include "harness/run/runner.h"
#include "oracle/check/check_pictures.h"
#include "oracle/verdict/verdict.h"
#include "scene/play/frame_hash.h"

namespace s3dref {
namespace oracle {
namespace {

// The command that tells the story of the pixel that differs most. The images must have one size.
std::string commandToExplain(const BitmapData& expected, const BitmapData& actual,
                             const CheckOptions& options) {
  const RangeVerdict worst =
      judgeByRanges({0, expected, expected, std::vector(expected.pixels.size(), kNoCall)}, actual);
  std::vector<std::string> words = {"explain", absolute(options.scene).string(), "--pixel",
                                    fmt::format("{},{}", worst.worstX, worst.worstY)};
  if (options.frame) words.insert(words.end(), {"--frame", std::to_string(*options.frame)});
  return harness::shellCommand(words);
}

CheckResult checkExactImage(const ExactImage& expected, const BitmapData& actual,
                            const CheckOptions& options) {
  requireCheckable(expected.rounded);
  requireCheckable(actual);
  if (options.tolerance < 0 || options.tolerance > 255 || options.maxPixels < 0) {
    throw std::invalid_argument("the tolerance must be from 0 to 255, and the number of pixels at least 0");
  }
  harness::DiffRules rules;
  rules.tolerance = options.tolerance;
  rules.maxPixels = options.maxPixels;
  const bool keepsPictures = !options.pictures.empty();
  const harness::ImageVerdict verdict =
      harness::ImageJudge{.rules = rules, .wantPicture = keepsPictures}(expected, {actual});
  CheckResult result{verdict.passed, verdict.message};
  if (!result.passed && !options.scene.empty() && verdict.exhibit.boundingBox) {
    result.message += "\nThe worst pixel's story: " + commandToExplain(expected.rounded, actual, options);
  }
  if (result.passed || !keepsPictures) return result;

  const std::string expectedFile = keepPicture(result, options.pictures, "expected", expected.rounded);
  const std::string actualFile = keepPicture(result, options.pictures, "actual", actual);
  keepPicture(result, options.pictures, "difference", verdict.picture);
  if (expectedFile.empty() || actualFile.empty()) return result;
  result.message +=
      "\nFor a closer look: " + harness::shellCommand({"diff", expectedFile, actualFile, "--tolerance",
                                                       std::to_string(options.tolerance), "--max-pixels",
                                                       std::to_string(options.maxPixels), "--report",
                                                       absolute(options.pictures).string() + ".html"});
  return result;
}

}  // namespace
}  // namespace oracle

CheckResult checkImage(const BitmapData& expected, const BitmapData& actual, const CheckOptions& options) {
  return oracle::checkExactImage({expected}, actual, options);
}

CheckResult checkGolden(const std::filesystem::path& golden, const BitmapData& actual,
                        const CheckOptions& options) {
  if (exists(golden)) {
    return oracle::checkExactImage(decodePngExactly(readFile(golden), golden), actual, options);
  }
  oracle::requireCheckable(actual);
  CheckResult result{false, fmt::format("there is no golden {}", absolute(golden).string())};
  if (!options.pictures.empty() && !oracle::keepPicture(result, options.pictures, "actual", actual).empty()) {
    result.message += "\nIf that picture is right, copy it to the golden's place.";
  }
  return result;
}

std::string frameHash(const BitmapData& frame) { return scene::colourHash(frame); }

}  // namespace s3dref
