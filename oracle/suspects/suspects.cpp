#include "oracle/suspects/suspects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "oracle/suspects/lineup.h"
#include "oracle/verdict/frame_ranges.h"
#include "oracle/verdict/likeness.h"
#include "scene/play/idle_engine.h"
#include "scene/render.h"

namespace s3dref::oracle {
namespace {

constexpr std::size_t kMostConfirmations = 2;
constexpr std::size_t kMostMissingDraws = 24;

// A pixel that is in the image and is not ignored.
struct Clue {
  std::uint32_t at;  // in the frame
  std::uint32_t colour;
  bool failed;
};

std::vector<Clue> cluesIn(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  const std::vector<std::uint8_t> ignored = rules.ignored.flags(bounds.low.width, bounds.low.height);
  std::vector<Clue> clues;
  std::uint32_t at = 0;
  for (int y = 0; y < bounds.low.height; ++y) {
    for (int x = 0; x < bounds.low.width; ++x, ++at) {
      const std::optional<std::uint32_t> colour = pixelOver(image, rules, x, y);
      if (!colour || (!ignored.empty() && ignored[at] != 0)) continue;
      clues.push_back({at, *colour, *colour != nearestInRange(bounds, at, *colour)});
    }
  }
  return clues;
}

SceneSurvey surveyOf(const scene::Script& script, const BoundsOptions& options) {
  struct Follower : scene::ReplayListener {
    void beforeCall(const scene::Call& call, scene::Session& /*session*/) override { index = call.index; }
    std::size_t index = 0;
  } follower;
  SceneSurvey survey;
  const EngineFilter surveyor = filterFor({.draw = [&](raster::Draw& draw, const DrawPlace& place) {
    survey.note(draw, place);
    survey.drawCalls.push_back(follower.index);
  }});
  const std::shared_ptr<raster::Engine> engine = surveyor(std::make_shared<scene::IdleEngine>());
  scene::replay(script, {.engine = engine, .order = options.order, .excerpt = options.excerpt.get()},
                follower);
  return survey;
}

class Investigation {
 public:
  Investigation(const scene::Script& script, const BoundsOptions& options, const FrameBounds& bounds,
                const BitmapData& image, const RangeRules& rules)
      : script_(script),
        options_(options),
        bounds_(bounds),
        image_(image),
        rules_(rules),
        clues_(cluesIn(bounds, image, rules)),
        failedPixels_(std::ranges::count_if(clues_, &Clue::failed)) {}

  std::optional<Suspicion> run() {
    if (failedPixels_ == 0) return std::nullopt;
    for (const Suspect& suspect : suspectsOfTheFrame()) confirm(suspect);
    if (isSolved()) return best_;
    for (const Suspect& suspect : shortlist()) {
      if (!isSolved()) confirm(suspect);
    }
    return best_;
  }

  bool isExplainedBy(const Suspect& suspect) {
    confirm(suspect);
    return best_.has_value();
  }

 private:
  bool isSolved() const { return best_ && best_->failedPixels == 0; }

  // Ranges are costly, so only the suspects whose own frames come nearest to the image get them.
  std::vector<Suspect> shortlist() const {
    const SceneSurvey survey = surveyOf(script_, options_);
    std::vector<Suspect> suspects = suspectsOfTheCommands(survey);
    for (const std::size_t ordinal : drawsWorthTrying(survey)) {
      suspects.push_back(missingDraw(script_, survey, ordinal));
    }

    const std::shared_ptr<raster::Engine> engine = raster::makeEngine({.threads = options_.threads});
    const BitmapData own = frameWith({}, engine);
    const std::int64_t ownMisfit = misfit(own, own);
    std::multimap<std::int64_t, Suspect> byMisfit;
    for (Suspect& suspect : suspects) {
      const std::int64_t left = misfit(frameWith(suspect.tampering, engine), own);
      if (4 * left < 3 * ownMisfit) byMisfit.emplace(left, std::move(suspect));
    }
    suspects.clear();
    for (auto& entry : byMisfit) {
      if (suspects.size() < kMostConfirmations) suspects.push_back(std::move(entry.second));
    }
    return suspects;
  }

  // First those that are on top in the most failed pixels, and then the latest.
  std::vector<std::size_t> drawsWorthTrying(const SceneSurvey& survey) const {
    std::map<std::size_t, std::int64_t> failures;
    for (const Clue& clue : clues_) {
      if (clue.failed && bounds_.lastDraw[clue.at] != kNoCall) ++failures[bounds_.lastDraw[clue.at]];
    }
    std::vector<std::size_t> ordinals;
    for (std::size_t ordinal = survey.drawCalls.size(); ordinal-- > 0;) ordinals.push_back(ordinal);
    std::ranges::stable_sort(ordinals, std::greater(),
                             [&](std::size_t ordinal) { return failures[survey.drawCalls[ordinal]]; });
    ordinals.resize(std::min(ordinals.size(), kMostMissingDraws));
    return ordinals;
  }

  BitmapData frameWith(Tampering tampering, const std::shared_ptr<raster::Engine>& engine) const {
    tampering.target = withSamplesOf(options_.gpu).target;
    const scene::ReplayOptions replay{.engine = filterFor(std::move(tampering))(engine),
                                      .order = options_.order,
                                      .excerpt = options_.excerpt.get(),
                                      .timeLimit = options_.timeLimit};
    return scene::renderFrame(script_, replay).image;
  }

  // How far `frame` is from the image in the failed pixels, plus what it spoils in the others. Differences
  // that are legal must not count, or they would drown a small fault.
  std::int64_t misfit(const BitmapData& frame, const BitmapData& own) const {
    std::int64_t sum = 0;
    for (const auto& [at, colour, failed] : clues_) {
      if (!failed && frame.pixels[at] == own.pixels[at]) continue;
      const int legal = failed ? 0 : channelDistance(bounds_.low.pixels[at], bounds_.high.pixels[at]);
      sum += std::max(0, channelDistance(frame.pixels[at], colour) - legal);
    }
    return sum;
  }

  FrameBounds boundsWith(const Suspect& suspect) const {
    if (suspect.ofFrame) {
      return {bounds_.index, suspect.ofFrame(bounds_.low), suspect.ofFrame(bounds_.high), bounds_.lastDraw};
    }
    BoundsOptions options = options_;
    options.filter = filterFor(suspect.tampering);
    return boundsOfFrame(script_, options);
  }

  void confirm(const Suspect& suspect) {
    const std::int64_t left = judgeByRanges(boundsWith(suspect), image_, rules_).failedPixels;
    if (2 * left > failedPixels_ || (best_ && best_->failedPixels <= left)) return;
    const std::string extent =
        left == 0 ? "all of it" : fmt::format("most of it, leaving {} of {} pixels", left, failedPixels_);
    best_ = {suspect, fmt::format("this explains {}: {}", extent, suspect.charge), left};
  }

  const scene::Script& script_;
  const BoundsOptions& options_;
  const FrameBounds& bounds_;
  const BitmapData& image_;
  const RangeRules& rules_;
  std::vector<Clue> clues_;
  std::int64_t failedPixels_;
  std::optional<Suspicion> best_;
};

}  // namespace

std::optional<Suspicion> findSuspect(const scene::Script& script, const BoundsOptions& options,
                                     const FrameBounds& bounds, const BitmapData& image,
                                     const RangeRules& rules) {
  BoundsOptions ofFrame = options;
  ofFrame.onlyFrame = bounds.index;
  return Investigation(script, forOneFrame(script, ofFrame), bounds, image, rules).run();
}

bool explainsMost(const Suspect& suspect, const scene::Script& script, const BoundsOptions& options,
                  const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  return Investigation(script, options, bounds, image, rules).isExplainedBy(suspect);
}

}  // namespace s3dref::oracle
