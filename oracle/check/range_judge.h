#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/run/image_judge.h"
#include "oracle/suspects/suspects.h"

// A verdict by ranges, with all that can be said about a failure.
namespace s3dref::oracle {

struct RangeFindings {
  RangeVerdict verdict;
  const scene::Call* likelyDraw = nullptr;
  std::optional<Suspicion> suspicion = std::nullopt;
  // The verdict's, and then a line each on the worst pixel, the likely draw, the suspect and what is
  // unjudged.
  std::vector<std::string> messages = {};
};

// How a GPU that was searched for differs from the usual one.
struct GpuGuess {
  std::string traits;  // "8 samples and 4 sub-pixel bits"
  bool lacksMultisampling = false;
};

struct RangeJudge {
  const scene::Script* script = nullptr;  // without it, no draw and no suspect is named
  BoundsOptions options = {};             // with which the bounds were computed
  RangeRules rules = {};
  bool triesSuspects = true;
  std::optional<GpuGuess> guess = std::nullopt;

  // `verdict` is what judgeByRanges gave with `rules`.
  RangeFindings findingsOf(const RangeVerdict& verdict, const FrameBounds& bounds,
                           const BitmapData& image) const;

  // For a report. Its "expected" picture is the legal image that is nearest to the actual one, or the
  // reference frame that it is unlike.
  harness::Exhibit exhibitOf(const RangeVerdict& verdict, const FrameBounds& bounds, const BitmapData& image,
                             harness::ShowPictures show) const;
  // The words after "s3dref" that tell the story of the worst pixel. It needs the script.
  std::vector<std::string> wordsToExplain(const RangeVerdict& verdict, int frame) const;

 private:
  void nameGpu(const GpuGuess& found, RangeFindings& findings) const;
  void explainFailure(const FrameBounds& bounds, const BitmapData& image, RangeFindings& findings) const;
};

// "rgba(10, 20..22, 30, 255)"
std::string colourRangeText(std::uint32_t low, std::uint32_t high);

// A remark, if the scene asks for the documented order and `options.onlyFrame` would be another in that
// order. `reference` saves a render: it is our own frame, from the bounds that these options gave.
std::optional<std::string> remarkOnOrder(const scene::Script& script, const BoundsOptions& options,
                                         const BitmapData* reference = nullptr);

}  // namespace s3dref::oracle
