#include "oracle/check/gpu_search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "oracle/check/other_levels.h"
#include "oracle/gpu/sample_counts.h"
#include "oracle/verdict/frame_ranges.h"
#include "stage3d/state/render_targets.h"

namespace s3dref::oracle {
namespace {

constexpr int kCoarsestGrid = 4;

std::set<int> samplesAskedIn(const scene::Excerpt& frame) {
  std::set<int> asked;
  for (const scene::Call& call : frame.calls) {
    if (const auto* back = call.find<calls::ConfigureBackBuffer>())
      asked.insert(stage3d::sampleCount(back->antiAlias));
    if (const auto* target = call.find<calls::SetRenderToTexture>())
      asked.insert(stage3d::sampleCount(target->antiAlias));
  }
  asked.erase(1);
  return asked;
}

// A GPU must explain the pixels around the worst one before it gets the ranges of the whole frame.
class GpuSearch {
 public:
  GpuSearch(CheckBasis& basis, const scene::Script& script, Overlay overlay, const RangeVerdict& usual)
      : basis_(basis), script_(script), overlay_(std::move(overlay)), failed_(usual.failedPixels) {
    constexpr int kReach = 24;
    window_ = raster::PixelRect{usual.worstX - kReach, usual.worstY - kReach, usual.worstX + kReach,
                                usual.worstY + kReach}
                  .intersection(overlay_.area());
  }

  void run() {
    const GpuModel usual = basis_.options.gpu;
    std::vector<std::vector<int>> counts;
    if (!basis_.pinned.sampleCounts) counts = otherSampleCounts(*basis_.options.excerpt);
    if (!basis_.pinned.subPixelBits) counts.insert(counts.begin(), usual.sampleCounts);
    std::int64_t leastInWindow = failedInWindow(basis_.bounds);
    std::optional<GpuModel> nearest;
    for (const std::vector<int>& samples : counts) {
      const GpuModel coarse{usual.precision, basis_.pinned.subPixelBits.value_or(kCoarsestGrid), samples};
      const std::int64_t left = failedInWindow(boundsOf(coarse, true));
      if (left > 0) {
        if (isPlainlyFewer(left, leastInWindow)) std::tie(nearest, leastInWindow) = std::pair(coarse, left);
        continue;
      }
      // A coarse grid allows all that a fine one does, and can pass for more samples. The narrower is truer.
      const GpuModel fine{usual.precision, usual.subPixelBits,
                          samples == usual.sampleCounts && counts.size() > 1 ? counts[1] : samples};
      const bool triesFine =
          fine.subPixelBits != coarse.subPixelBits && fine.sampleCounts != usual.sampleCounts;
      if (triesFine && failedInWindow(boundsOf(fine, true)) == 0 && explains(fine)) return;
      if (explains(coarse)) return;
    }
    if (nearest) explains(*nearest);
  }

 private:
  static bool isPlainlyFewer(std::int64_t count, std::int64_t than) { return 10 * count < 9 * than; }

  FrameBounds boundsOf(const GpuModel& gpu, bool windowAlone) const {
    BoundsOptions options = basis_.options;
    options.gpu = gpu;
    if (windowAlone && isInPlace(script_, *options.excerpt)) options.filter = filterFor(onlyWithin(window_));
    return boundsOfFrame(script_, options);
  }

  std::int64_t failedInWindow(const FrameBounds& bounds) const { return overlay_.failedIn(bounds, window_); }

  // It also takes one that only comes nearer.
  bool explains(const GpuModel& gpu) {
    FrameBounds bounds = boundsOf(gpu, false);
    const std::int64_t failed = overlay_.failedIn(bounds, overlay_.area());
    if (!isPlainlyFewer(failed, failed_)) return false;
    basis_.options.gpu = gpu;
    basis_.bounds = std::move(bounds);
    return (failed_ = failed) == 0;
  }

  CheckBasis& basis_;
  const scene::Script& script_;
  Overlay overlay_;
  std::int64_t failed_;
  raster::PixelRect window_;
};

std::optional<GpuGuess> guessIn(const GpuModel& found, const GpuModel& usual) {
  GpuGuess guess;
  std::vector<std::string> traits;
  if (found.sampleCounts != usual.sampleCounts) {
    guess.lacksMultisampling = found.sampleCounts.size() == 1;
    traits.push_back(
        guess.lacksMultisampling
            ? "no multisampling"
            : fmt::format("{} samples", fmt::join(std::span(found.sampleCounts).subspan(1), " or ")));
  }
  if (found.subPixelBits != usual.subPixelBits)
    traits.push_back(fmt::format("{} sub-pixel bits", found.subPixelBits));
  guess.traits = fmt::to_string(fmt::join(traits, " and "));
  return traits.empty() ? std::nullopt : std::optional(guess);
}

}  // namespace

// Flash Player has given 8 for 4, and many devices stop at 4 or 8.
std::vector<std::vector<int>> otherSampleCounts(const scene::Excerpt& frame) {
  const std::set<int> asked = samplesAskedIn(frame);
  std::set<std::vector<int>> effects = {{asked.begin(), asked.end()}};
  std::vector<std::vector<int>> others;
  for (const std::vector<int>& stated : std::vector<std::vector<int>>{
           {8}, {4}, {16}, {2}, {2, 4}, {2, 4, 8}, {4, 8}, {4, 8, 16}, {8, 16}, {}}) {
    const GpuModel gpu{.sampleCounts = sampleCountsAmong(stated)};
    std::vector<int> given(asked.size());
    std::ranges::transform(asked, given.begin(), [&](int wanted) { return gpu.samplesFor(wanted); });
    if (effects.insert(given).second) others.push_back(gpu.sampleCounts);
  }
  return others;
}

Judgement judgeOnLikeliestGpu(CheckBasis& basis, const BitmapData& image, const RangeRules& rules,
                              bool triesSuspects) {
  RangeJudge judge{basis.script ? &*basis.script : nullptr, basis.options, rules, triesSuspects};
  const auto verdictOnBasis = [&] {
    return basis.script ? judgeAtAnyLevelOfDetail(*basis.script, basis.options, basis.bounds, image, rules)
                        : judgeByRanges(basis.bounds, image, rules);
  };
  RangeVerdict verdict = verdictOnBasis();
  if (basis.script && verdict.failedPixels > 0) {
    GpuSearch(basis, *basis.script, {basis.bounds, image, rules}, verdict).run();
    judge.guess = guessIn(basis.options.gpu, judge.options.gpu);
    judge.options = basis.options;
    if (judge.guess) verdict = verdictOnBasis();
  }
  RangeFindings findings = judge.findingsOf(verdict, basis.bounds, image);
  return {std::move(judge), std::move(findings)};
}

}  // namespace s3dref::oracle
