#include "oracle/check/range_judge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>

#include "harness/suites/discovery.h"
#include "oracle/gpu/gpu_words.h"
#include "oracle/verdict/doubts.h"
#include "oracle/verdict/frame_ranges.h"
#include "rasterizer/argb.h"
#include "scene/render.h"

namespace s3dref::oracle {
namespace {

std::string describeWorstPixel(const RangeVerdict& verdict, const FrameBounds& bounds, std::uint32_t colour) {
  const int x = verdict.worstX;
  const int y = verdict.worstY;
  return fmt::format("pixel {},{} is {}, and should be {}", x, y, colourRangeText(colour, colour),
                     colourRangeText(bounds.low.at(x, y), bounds.high.at(x, y)));
}

}  // namespace

std::string colourRangeText(std::uint32_t low, std::uint32_t high) {
  const auto channel = [&](int c) {
    const std::uint32_t least = argb::level(low, c);
    const std::uint32_t most = argb::level(high, c);
    return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
  };
  return fmt::format("rgba({}, {}, {}, {})", channel(0), channel(1), channel(2), channel(3));
}

RangeFindings RangeJudge::findingsOf(const RangeVerdict& verdict, const FrameBounds& bounds,
                                     const BitmapData& image) const {
  RangeFindings findings{verdict};
  findings.messages = {verdict.message};
  if (script != nullptr && verdict.likelyDraw != kNoCall)
    findings.likelyDraw = &script->calls.at(verdict.likelyDraw);
  if (guess) nameGpu(*guess, findings);
  if (verdict.failedPixels > 0) explainFailure(bounds, image, findings);
  if (verdict.unlikePixels > 0 && findings.likelyDraw != nullptr)
    findings.messages.push_back("the likely draw: " + describeCall(*script, *findings.likelyDraw));
  if (script != nullptr)
    std::ranges::move(describeDoubts(*script, bounds), std::back_inserter(findings.messages));
  return findings;
}

void RangeJudge::nameGpu(const GpuGuess& found, RangeFindings& findings) const {
  const std::string flags = fmt::to_string(fmt::join(wordsFor(options.gpu), " "));
  std::string& message = findings.messages.front();
  if (!findings.verdict.passed()) {
    findings.messages.push_back(
        fmt::format("that is for a GPU with {} ({}), which comes nearest", found.traits, flags));
  } else if (found.lacksMultisampling) {
    findings.verdict.status = harness::Status::inconclusive;
    message =
        fmt::format("only a GPU with {} draws this, which is legal but also a common fault; {} would pass it",
                    found.traits, flags);
  } else {
    message = fmt::format("as a GPU with {}: {}", found.traits, message);
    findings.messages.push_back("to pin that GPU: " + flags);
  }
}

void RangeJudge::explainFailure(const FrameBounds& bounds, const BitmapData& image,
                                RangeFindings& findings) const {
  const RangeVerdict& verdict = findings.verdict;
  const std::uint32_t worst = pixelOver(image, rules, verdict.worstX, verdict.worstY).value_or(0);
  findings.messages.push_back(describeWorstPixel(verdict, bounds, worst));
  if (script == nullptr) return;

  findings.messages.push_back(findings.likelyDraw != nullptr
                                  ? "the likely draw: " + describeCall(*script, *findings.likelyDraw)
                                  : "no draw should reach most of the failed pixels");
  if (!triesSuspects) return;
  findings.suspicion = findSuspect(*script, options, bounds, image, rules);
  findings.messages.push_back(findings.suspicion ? findings.suspicion->message
                                                 : "none of the usual suspects explains it");
}

harness::Exhibit RangeJudge::exhibitOf(const RangeVerdict& verdict, const FrameBounds& bounds,
                                       const BitmapData& image, harness::ShowPictures show) const {
  harness::Exhibit exhibit{"",
                           {{"failed_pixels", verdict.failedPixels},
                            {"unlike_pixels", verdict.unlikePixels},
                            {"judged_share", verdict.judgedShare},
                            {"narrow_share", verdict.narrowShare},
                            {"largest_excess", verdict.largestExcess}},
                           verdict.boundingBox};
  if (show == harness::ShowPictures::never || bounds.low.pixels.empty() ||
      (show != harness::ShowPictures::always && verdict.passed() &&
       !harness::isSmallEnoughToShow(bounds.low))) {
    return exhibit;
  }
  if (verdict.sizeDiffers) {
    exhibit.pictures = {{"expected", bounds.low}};
    if (!image.pixels.empty()) exhibit.pictures.emplace_back("actual", image);
    return exhibit;
  }
  const BitmapData actual = partOverFrame(bounds, image, rules);
  if (verdict.failedPixels > 0) exhibit.pictures.emplace_back("expected", nearestLegalImage(bounds, actual));
  if (verdict.unlikePixels > 0) exhibit.pictures.emplace_back("expected", bounds.references.front());
  exhibit.pictures.emplace_back("actual", actual);
  if (!verdict.passed()) exhibit.pictures.emplace_back("difference", pictureOfFailures(bounds, image, rules));
  exhibit.pictures.emplace_back("range widths", pictureOfWidths(bounds));
  return exhibit;
}

std::vector<std::string> RangeJudge::wordsToExplain(const RangeVerdict& verdict, int frame) const {
  std::vector<std::string> words = {"explain", harness::asArgument(script->name), "--pixel",
                                    fmt::format("{},{}", verdict.worstX, verdict.worstY)};
  if (frame != script->frameCount - 1) words.insert(words.end(), {"--frame", std::to_string(frame)});
  if (script->order != options.order)
    words.insert(words.end(), {"--order", std::string(nameOf(options.order))});
  return words;
}

std::optional<std::string> remarkOnOrder(const scene::Script& script, const BoundsOptions& options,
                                         const BitmapData* reference) {
  // The orders differ only in what a failed stencil test does.
  const auto testsStencil = [](const scene::Call& call) {
    const auto* actions = call.find<calls::SetStencilActions>();
    return actions != nullptr && actions->compareMode.value != CompareMode::always;
  };
  if (script.order == TestOrder::gpu ||
      std::ranges::none_of(options.excerpt ? options.excerpt->calls : script.calls, testsStencil)) {
    return std::nullopt;
  }

  const auto pixelsIn = [&](TestOrder order) {
    const scene::ReplayOptions replay{
        .engine = filterFor(withSamplesOf(options.gpu))(raster::makeEngine({.threads = options.threads})),
        .order = order,
        .excerpt = options.excerpt.get()};
    return scene::renderFrame(script, replay, options.onlyFrame).image.pixels;
  };
  const std::vector<std::uint32_t> documented = pixelsIn(TestOrder::documented);
  const std::vector<std::uint32_t> gpu = reference != nullptr ? reference->pixels : pixelsIn(TestOrder::gpu);
  const auto differing = std::transform_reduce(gpu.begin(), gpu.end(), documented.begin(), std::int64_t{0},
                                               std::plus(), std::not_equal_to());
  if (differing == 0) return std::nullopt;
  return fmt::format(
      "the scene tests depth and stencil in the documented order, which no GPU can; the ranges are those of "
      "--order gpu, in which {} of frame {}'s pixels are different",
      differing, options.onlyFrame.value_or(script.frameCount - 1));
}

}  // namespace s3dref::oracle
