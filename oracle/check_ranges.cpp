#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "harness/run/runner.h"
#include "oracle/check/check_pictures.h"
#include "oracle/check/gpu_search.h"
#include "oracle/gpu/sample_counts.h"
#include "oracle/verdict/frame_ranges.h"
#include "s3dref/check.h"

namespace s3dref {
namespace oracle {
namespace {

GpuChoice gpuChosenBy(const RangeOptions& options) {
  if ((options.subPixelBits < 4 && options.subPixelBits != 0) ||
      !std::ranges::all_of(options.sampleCounts, isSampleCount) || options.precision > Precision::mobile) {
    throw std::invalid_argument(
        "a GPU has one of the three precisions, at least 4 sub-pixel bits, and sample counts of 1, 2, 4, 8 "
        "or 16");
  }
  GpuChoice gpu;
  if (options.precision != Precision::desktop) gpu.precision = options.precision;
  if (options.subPixelBits != 0) gpu.subPixelBits = std::min(options.subPixelBits, 8);
  if (!options.sampleCounts.empty()) gpu.sampleCounts = sampleCountsAmong(options.sampleCounts);
  return gpu;
}

RangeResult checkOnBasis(CheckBasis basis, const BitmapData& actual, const RangeOptions& options) {
  requireCheckable(actual);
  const FrameBounds& bounds = basis.bounds;
  const auto [judge, findings] =
      judgeOnLikeliestGpu(basis, actual, {.minJudgedShare = options.minJudgedShare}, options.triesSuspects);
  const RangeVerdict& verdict = findings.verdict;
  RangeResult result{{verdict.passed(), fmt::format("{}", fmt::join(findings.messages, "\n"))},
                     verdict.failedPixels,
                     verdict.judgedShare,
                     verdict.passed() ? Verdict::passed : Verdict::failed,
                     basis.remarks,
                     verdict.narrowShare};
  if (verdict.status == harness::Status::inconclusive) {
    result.verdict = Verdict::inconclusive;
    result.message.insert(0, "inconclusive: ");
  }
  for (const std::string& remark : basis.remarks) result.message += "\nwarning: " + remark;
  if (result.passed) return result;

  if (!options.pictures.empty()) {
    keepPicture(result, options.pictures, "actual", actual);
    if (!bounds.references.empty())
      keepPicture(result, options.pictures, "reference", bounds.references.front());
    keepPicture(result, options.pictures, "low", bounds.low);
    keepPicture(result, options.pictures, "high", bounds.high);
    keepPicture(result, options.pictures, "failures", pictureOfFailures(bounds, actual));
    keepPicture(result, options.pictures, "widths", pictureOfWidths(bounds));
  }
  std::error_code notAFile;  // as with a scene that was parsed from memory
  if (verdict.boundingBox && basis.script && std::filesystem::is_regular_file(basis.script->name, notAFile)) {
    result.message +=
        "\nThe pixel's story: " + harness::shellCommand(judge.wordsToExplain(verdict, bounds.index));
  }
  return result;
}

}  // namespace
}  // namespace oracle

RangeResult checkRanges(const std::filesystem::path& source, const BitmapData& actual,
                        const RangeOptions& options) {
  return oracle::checkOnBasis(
      oracle::loadBasis(
          {absolute(source), options.frame, oracle::gpuChosenBy(options), {}, options.timeLimit}),
      actual, options);
}

RangeResult checkRanges(const Scene& scene, const BitmapData& actual, const RangeOptions& options) {
  return oracle::checkOnBasis(
      oracle::basisOf(scriptOf(scene),
                      {{}, options.frame, oracle::gpuChosenBy(options), {}, options.timeLimit}),
      actual, options);
}

}  // namespace s3dref
