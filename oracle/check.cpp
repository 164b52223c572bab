#include "s3dref/check.h"

#include <fmt/core.h>

#include <stdexcept>

#include "oracle/diff/image_judge.h"
#include "oracle/suite/runner.h"
#include "scene/files.h"
#include "scene/frame_hash.h"

namespace s3dref {
namespace oracle {
namespace {

void requireCheckable(const BitmapData& image) {
  if (image.width >= 0 && image.height >= 0 &&
      image.pixels.size() == static_cast<std::size_t>(image.width) * image.height) {
    return;
  }
  throw std::invalid_argument(
      fmt::format("a {}x{} image cannot have {} pixels", image.width, image.height, image.pixels.size()));
}

// Gives the file's path, and names it in the message.
std::string keepPicture(CheckResult& result, const CheckOptions& options, const char* role,
                        const BitmapData& image) {
  if (image.pixels.empty()) return "";
  const std::filesystem::path file = absolute(options.pictures) += fmt::format(".{}.png", role);
  scene::writePng(file, image);
  result.message += fmt::format("\n{:>12}: {}", role, file.string());
  return file.string();
}

CheckResult checkExactImage(const scene::ExactImage& expected, const BitmapData& actual,
                            const CheckOptions& options) {
  requireCheckable(expected.rounded);
  requireCheckable(actual);
  if (options.tolerance < 0 || options.tolerance > 255 || options.maxPixels < 0) {
    throw std::invalid_argument("the tolerance must be from 0 to 255, and the number of pixels at least 0");
  }
  DiffRules rules;
  rules.tolerance = options.tolerance;
  rules.maxPixels = options.maxPixels;
  const bool keepsPictures = !options.pictures.empty();
  const ImageVerdict verdict = ImageJudge{.rules = rules, .wantPicture = keepsPictures}(expected, {actual});
  CheckResult result{verdict.passed, verdict.message};
  if (result.passed || !keepsPictures) return result;

  const std::string expectedFile = keepPicture(result, options, "expected", expected.rounded);
  const std::string actualFile = keepPicture(result, options, "actual", actual);
  keepPicture(result, options, "difference", verdict.picture);
  if (expectedFile.empty() || actualFile.empty()) return result;
  result.message += "\nFor a closer look: " + shellCommand({"diff", expectedFile, actualFile, "--tolerance",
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
    return oracle::checkExactImage(scene::decodePngExactly(scene::readFile(golden), golden), actual, options);
  }
  oracle::requireCheckable(actual);
  CheckResult result{false, fmt::format("there is no golden {}", absolute(golden).string())};
  if (!options.pictures.empty() && !oracle::keepPicture(result, options, "actual", actual).empty()) {
    result.message += "\nIf that picture is right, copy it to the golden's place.";
  }
  return result;
}

std::string frameHash(const BitmapData& frame) { return scene::colourHash(frame); }

}  // namespace s3dref
