#include "oracle/suspects/suspects.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/suspects/rehearsal.h"
#include "oracle/verdict/frame_ranges.h"
#include "oracle/verdict/likeness.h"

namespace s3dref::oracle {
namespace {

constexpr std::size_t kMostMissingDraws = 24;
constexpr std::size_t kMostFinalists = 5;
constexpr std::size_t kMostConfirmations = 2;

struct Candidate {
  Suspect suspect;
  double misfit = 0;                // as a share of our own frame's
  raster::PixelRect doubtful = {};  // outside it, its frame shows that no pixel would fail
};

void keepBest(std::vector<Candidate>& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, {}, &Candidate::misfit);
  candidates.resize(std::min(candidates.size(), count));
}

class Investigation {
 public:
  Investigation(const scene::Script& script, const BoundsOptions& options, const FrameBounds& bounds,
                const BitmapData& image, const RangeRules& rules)
      : script_(script), options_(options), bounds_(bounds), overlay_(bounds, image, rules) {
    for (std::size_t at = 0; at < overlay_.cover.size(); ++at) {
      if (overlay_.fails(bounds, at)) failed_.push_back(at);
    }
  }

  std::optional<Suspicion> run() {
    if (failed_.empty()) return std::nullopt;
    for (const Suspect& suspect : suspectsOfTheFrame()) confirm(suspect, overlay_.area());
    if (isSolved()) return best_;
    const std::vector<Candidate> candidates = shortlist();
    for (const Candidate& candidate : candidates) {
      // One that fits plainly worse than the first is worth its ranges only if nothing has been found.
      if (isSolved() || (best_ && candidate.misfit > 1.25 * candidates.front().misfit)) break;
      confirm(candidate.suspect, isInPlace() ? candidate.doubtful : overlay_.area());
    }
    return best_;
  }

  bool isExplainedBy(const Suspect& suspect) {
    confirm(suspect, overlay_.area());
    return best_.has_value();
  }

 private:
  bool isSolved() const { return best_ && best_->failedPixels == 0; }
  bool isInPlace() const { return oracle::isInPlace(script_, *options_.excerpt); }

  // Ranges are costly, so only the suspects whose own frames come nearest to the image get them.
  std::vector<Candidate> shortlist() const {
    Rehearsal rehearsal(script_, options_);
    const BitmapData own = rehearsal.frameWith({});
    std::vector<Candidate> candidates = finalists(rehearsal, own);
    const double ownMisfit = misfit(own, own, overlay_.area());
    for (Candidate& candidate : candidates) {
      const BitmapData frame = rehearsal.frameWith(candidate.suspect.tampering);
      candidate.misfit = misfit(frame, own, overlay_.area()) / ownMisfit;
      candidate.doubtful = doubtfulPart(frame, own);
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.misfit >= 0.75; });
    keepBest(candidates, kMostConfirmations);
    return candidates;
  }

  // Those that do most good in the windows. Harm in one does not count, since it may show another fault.
  std::vector<Candidate> finalists(Rehearsal& rehearsal, const BitmapData& own) const {
    std::vector<Suspect> suspects = suspectsOfTheCommands(rehearsal.survey());
    for (const std::size_t ordinal : drawsWorthTrying(rehearsal.survey()))
      suspects.push_back(missingDraw(script_, rehearsal.survey(), ordinal));
    const std::vector<raster::PixelRect> windows = windowsOnFailures();
    std::vector<Candidate> candidates;
    for (Suspect& suspect : suspects) {
      const BitmapData frame = rehearsal.frameWith(suspect.tampering, windows);
      double left = 0;
      for (const raster::PixelRect& window : windows)
        left += std::min(misfit(frame, own, window) / misfit(own, own, window), 1.0);
      left /= static_cast<double>(windows.size());
      if (left < 0.95) candidates.push_back({std::move(suspect), left});
    }
    keepBest(candidates, kMostFinalists);
    return candidates;
  }

  // Round the middle one of each third of the failed pixels, as a suspect need explain only half of them.
  std::vector<raster::PixelRect> windowsOnFailures() const {
    constexpr int kReach = 32;
    if (!isInPlace()) return {overlay_.area()};
    std::vector<raster::PixelRect> windows;
    for (const std::size_t sixths : {1, 3, 5}) {
      const std::size_t at = failed_[failed_.size() * sixths / 6];
      const auto x = static_cast<int>(at % bounds_.low.width);
      const auto y = static_cast<int>(at / bounds_.low.width);
      raster::PixelRect window =
          overlay_.area().intersection({x - kReach, y - kReach, x + kReach, y + kReach});
      const auto overlaps = [&](const raster::PixelRect& other) {
        return !other.intersection(window).empty();
      };
      for (auto other = windows.end(); (other = std::ranges::find_if(windows, overlaps)) != windows.end();) {
        window = window.hull(*other);
        windows.erase(other);
      }
      windows.push_back(window);
    }
    return windows;
  }

  // First those that are on top in the most failed pixels, and then the latest.
  std::vector<std::size_t> drawsWorthTrying(const SceneSurvey& survey) const {
    std::vector<std::int64_t> failures(script_.calls.size());
    for (const std::size_t at : failed_) {
      if (bounds_.lastDraw[at] != kNoCall) ++failures[bounds_.lastDraw[at]];
    }
    std::vector<std::size_t> ordinals;
    for (std::size_t ordinal = survey.drawCalls.size(); ordinal-- > 0;) ordinals.push_back(ordinal);
    std::ranges::stable_sort(ordinals, std::greater(),
                             [&](std::size_t ordinal) { return failures[survey.drawCalls[ordinal]]; });
    ordinals.resize(std::min(ordinals.size(), kMostMissingDraws));
    return ordinals;
  }

  // Visits the pixels that failed or that a suspect's frame changes, unless it has the image's colour there.
  void forEachDoubt(const BitmapData& frame, const BitmapData& own, const raster::PixelRect& area,
                    const auto& visit) const {
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) {
        const std::size_t at = static_cast<std::size_t>(y) * own.width + x;
        if (frame.pixels[at] == overlay_.picture.pixels[at] || !overlay_.isCompared(at)) continue;
        if (frame.pixels[at] != own.pixels[at] || overlay_.fails(bounds_, at)) visit(x, y, at);
      }
    }
  }

  // How far `frame` is from the image in the failed pixels, plus what it spoils in the others. Differences
  // that are legal must not count, or they would drown a small fault.
  double misfit(const BitmapData& frame, const BitmapData& own, const raster::PixelRect& area) const {
    std::int64_t sum = 0;
    forEachDoubt(frame, own, area, [&](int /*x*/, int /*y*/, std::size_t at) {
      const int legal =
          overlay_.fails(bounds_, at) ? 0 : channelDistance(bounds_.low.pixels[at], bounds_.high.pixels[at]);
      sum += std::max(0, channelDistance(frame.pixels[at], overlay_.picture.pixels[at]) - legal);
    });
    return static_cast<double>(sum);
  }

  raster::PixelRect doubtfulPart(const BitmapData& frame, const BitmapData& own) const {
    raster::PixelRect part;
    forEachDoubt(frame, own, overlay_.area(), [&](int x, int y, std::size_t /*at*/) {
      part = part.hull({x, y, x + 1, y + 1});
    });
    return part;
  }

  FrameBounds boundsWith(const Suspect& suspect, const raster::PixelRect& area) const {
    if (suspect.ofFrame)
      return {bounds_.index, suspect.ofFrame(bounds_.low), suspect.ofFrame(bounds_.high), {}};
    BoundsOptions options = options_;
    options.filter = [&](std::shared_ptr<raster::Engine> engine) {
      if (area != overlay_.area()) engine = filterFor(onlyWithin(area))(std::move(engine));
      return filterFor(suspect.tampering)(std::move(engine));
    };
    return boundsOfFrame(script_, options);
  }

  void confirm(const Suspect& suspect, const raster::PixelRect& area) {
    const std::int64_t left = area.empty() ? 0 : overlay_.failedIn(boundsWith(suspect, area), area);
    if (2 * left > std::ssize(failed_) || (best_ && best_->failedPixels <= left)) return;
    const std::string extent =
        left == 0 ? "all of it" : fmt::format("most of it, leaving {} of {} pixels", left, failed_.size());
    best_ = {suspect, fmt::format("this explains {}: {}", extent, suspect.charge), left};
  }

  const scene::Script& script_;
  const BoundsOptions& options_;
  const FrameBounds& bounds_;
  Overlay overlay_;
  std::vector<std::size_t> failed_;  // offsets in the frame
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
