#include "oracle/verdict/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <span>

#include "oracle/verdict/likeness.h"
#include "rasterizer/argb.h"

namespace s3dref::oracle {
namespace {

// The most by which a channel of `first` is above that of `second`, or 0.
int largestLead(std::uint32_t first, std::uint32_t second) {
  const auto lead = [&](int c) { return static_cast<int>(argb::level(first, c) - argb::level(second, c)); };
  return std::max({0, lead(0), lead(1), lead(2), lead(3)});
}

// With no reference frame, nothing else says whether the rest is right.
constexpr double kLeastJudgedShareAlone = 0.5;

std::uint32_t byChannel(std::uint32_t one, std::uint32_t other, const auto& choose) {
  return argb::packEach([&](int c) { return choose(argb::level(one, c), argb::level(other, c)); });
}

int excessOf(const FrameBounds& bounds, std::size_t at, std::uint32_t colour) {
  return std::max(largestLead(bounds.low.pixels[at], colour), largestLead(colour, bounds.high.pixels[at]));
}

std::vector<PixelRole> rolesOf(const FrameBounds& bounds, const Overlay& overlay) {
  std::vector<PixelRole> roles(overlay.cover.size(), PixelRole::leftOut);
  for (std::size_t at = 0; at < roles.size(); ++at) {
    if (overlay.isCompared(at)) roles[at] = isJudged(bounds, at) ? PixelRole::judged : PixelRole::unjudged;
  }
  return roles;
}

// Each with its distance from the reference.
std::map<std::size_t, int> unlikePixelsOf(const FrameBounds& bounds, Overlay overlay) {
  if (bounds.references.empty()) return {};
  std::vector<PixelRole> roles = rolesOf(bounds, overlay);
  const Likeness likeness(bounds.references, std::move(overlay.picture), std::move(roles));
  std::map<std::size_t, int> unlike;
  for (const auto& found : {likeness.inShiftedSquares(), likeness.strayOrMissing()}) {
    for (const std::size_t at : found) unlike.emplace_hint(unlike.end(), at, likeness.distanceAt(at));
  }
  return unlike;
}

// Counts of a frame's pixels, each among those before it.
struct Census {
  std::int64_t all = 0;
  std::int64_t heeded = 0;  // not ignored
  std::int64_t compared = 0;
  std::int64_t tight = 0;  // with a range of at most `widest` levels
  int widest;

  void add(Overlay::Cover cover, std::uint32_t low, std::uint32_t high) {
    ++all;
    heeded += cover != Overlay::Cover::ignored ? 1 : 0;
    if (cover != Overlay::Cover::compared) return;
    ++compared;
    tight += leadsByOver(high, low, widest) ? 0 : 1;
  }

  static double share(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
  }
  double comparedShare() const { return share(compared, all); }
  double tightShare() const { return heeded == 0 && all > 0 ? 0 : share(tight, heeded); }
};

// Sums up the pixels that are wrong in one way.
struct WrongPixels {
  void add(std::size_t at, int levels, std::int32_t draw) {
    const auto x = static_cast<int>(at % width);
    const auto y = static_cast<int>(at / width);
    ++count;
    if (const std::int64_t ofDraw = ++byDraw[draw]; ofDraw > mostOfADraw) {
      mostOfADraw = ofDraw;
      verdict.likelyDraw = draw;
    }
    verdict.boundingBox = verdict.boundingBox.value_or(raster::PixelRect{}).hull({x, y, x + 1, y + 1});
    if (levels <= worst) return;
    worst = levels;
    verdict.worstX = x;
    verdict.worstY = y;
  }

  std::string describe(std::string_view how) const {
    return fmt::format("{} {} {}, by up to {} {} at {},{}", count, count == 1 ? "pixel is" : "pixels are",
                       how, worst, worst == 1 ? "level" : "levels", verdict.worstX, verdict.worstY);
  }

  RangeVerdict& verdict;
  int width;
  std::int64_t count = 0;
  int worst = 0;
  std::map<std::int32_t, std::int64_t> byDraw = {};
  std::int64_t mostOfADraw = 0;
};

// Why an image that has no failed pixel still does not pass.
std::optional<std::string> reservationAbout(const FrameBounds& bounds, Overlay overlay, const Census& frame,
                                            const Census& drawn, double leastJudgedShare,
                                            RangeVerdict& verdict) {
  if (const double share = std::min(frame.comparedShare(), drawn.comparedShare());
      share < harness::kLeastComparedShare) {
    return fmt::format(
        "the crop or mask leaves only {} of the frame or of what is drawn in it, and a pass needs {}",
        harness::asPercentage(share), harness::asPercentage(harness::kLeastComparedShare));
  }
  WrongPixels unlike{verdict, bounds.low.width};
  if (frame.tight < frame.compared) {
    for (const auto& [at, levels] : unlikePixelsOf(bounds, std::move(overlay)))
      unlike.add(at, levels, bounds.doubts.empty() ? kNoCall : bounds.doubts[at].call);
  }
  verdict.unlikePixels = unlike.count;
  if (unlike.count > 0)
    return "where the ranges are too wide to tell, " + unlike.describe("plainly unlike the reference frame");
  if (verdict.judgedShare < leastJudgedShare)
    return fmt::format("less is judged than the {} demanded", harness::asPercentage(leastJudgedShare));
  if (bounds.references.empty() && verdict.judgedShare < kLeastJudgedShareAlone)
    return "less than half is judged, and these bounds have no reference frame; run 's3dref bounds' again";
  return std::nullopt;
}

// Each pixel may also be what a neighbour may be, or what a reading has there.
FrameBounds widenedByReadings(const FrameBounds& bounds) {
  FrameBounds wide = bounds;
  const auto takeIn = [&](int x, int y, std::uint32_t low, std::uint32_t high) {
    wide.low.at(x, y) = byChannel(wide.low.at(x, y), low, std::ranges::min);
    wide.high.at(x, y) = byChannel(wide.high.at(x, y), high, std::ranges::max);
  };
  for (int y = 0; y < wide.low.height; ++y) {
    for (int x = 0; x < wide.low.width; ++x) {
      for (int i = 0; i < 9; ++i) {
        const int column = std::clamp(x + i % 3 - 1, 0, wide.low.width - 1);
        const int row = std::clamp(y + i / 3 - 1, 0, wide.low.height - 1);
        takeIn(x, y, bounds.low.at(column, row), bounds.high.at(column, row));
      }
      for (const BitmapData& reading : std::span(bounds.references).subspan(1)) {
        // A reading is one picture, and a GPU rounds it in its own way.
        const auto step = [&](int levels) {
          return argb::packEach([&](int c) {
            return std::clamp(static_cast<int>(argb::level(reading.at(x, y), c)) + levels, 0, 255);
          });
        };
        takeIn(x, y, step(-2), step(2));
      }
    }
  }
  return wide;
}

}  // namespace

RangeVerdict judgeByRanges(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  RangeVerdict verdict;
  if (!rules.allowOtherSize && (image.width != bounds.low.width || image.height != bounds.low.height)) {
    verdict.sizeDiffers = true;
    verdict.message = fmt::format("the image is {}x{}, but the frame is {}x{}", image.width, image.height,
                                  bounds.low.width, bounds.low.height);
    return verdict;
  }

  Overlay overlay(bounds, image, rules);
  Census frame{.widest = kWidestJudgedRange};
  Census drawn{.widest = kWidestNarrowRange};
  WrongPixels failed{verdict, bounds.low.width};
  for (std::size_t at = 0; at < overlay.cover.size(); ++at) {
    frame.add(overlay.cover[at], bounds.low.pixels[at], bounds.high.pixels[at]);
    if (bounds.lastDraw[at] != kNoCall)
      drawn.add(overlay.cover[at], bounds.low.pixels[at], bounds.high.pixels[at]);
    if (overlay.fails(bounds, at))
      failed.add(at, excessOf(bounds, at, overlay.picture.pixels[at]), bounds.lastDraw[at]);
  }
  verdict.judgedShare = frame.tightShare();
  verdict.narrowShare = drawn.tightShare();
  verdict.failedPixels = failed.count;
  verdict.largestExcess = failed.worst;
  if (failed.count > 0) {
    verdict.message = failed.describe("out of range");
  } else if (const auto reservation =
                 reservationAbout(bounds, std::move(overlay), frame, drawn, rules.minJudgedShare, verdict)) {
    verdict.status = harness::Status::inconclusive;
    verdict.message = "no pixel is out of range, but " + *reservation;
  } else {
    verdict.status = harness::Status::passed;
    verdict.message = "every pixel is in its range";
  }
  verdict.message += "; " + describeShares(verdict.judgedShare, verdict.narrowShare);
  return verdict;
}

bool isOpenReading(const FrameBounds& bounds, const BitmapData& image) {
  const FrameBounds wide = widenedByReadings(bounds);
  if (nearestLegalImage(wide, image) != image ||
      !Likeness(bounds.references, image, rolesOf(wide, {wide, image, {}})).inShiftedSquares().empty()) {
    return false;
  }
  FrameBounds legal = bounds;
  for (BitmapData& reading : legal.references) reading = nearestLegalImage(bounds, reading);
  return judgeByRanges(legal, nearestLegalImage(bounds, image)).passed();
}

std::uint32_t nearestInRange(const FrameBounds& bounds, std::size_t at, std::uint32_t colour) {
  return byChannel(byChannel(colour, bounds.low.pixels[at], std::ranges::max), bounds.high.pixels[at],
                   std::ranges::min);
}

BitmapData nearestLegalImage(const FrameBounds& bounds, BitmapData image) {
  for (std::size_t at = 0; at < image.pixels.size(); ++at) {
    image.pixels[at] = nearestInRange(bounds, at, image.pixels[at]);
  }
  return image;
}

std::string describeShares(double judged, double narrow) {
  return fmt::format("{} judged, {} narrow", harness::asPercentage(judged), harness::asPercentage(narrow));
}

BitmapData pictureOfFailures(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  const Overlay overlay(bounds, image, rules);
  BitmapData picture(bounds.low.width, bounds.low.height);
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    const std::uint32_t pale =
        argb::packEach([&](int c) { return c < 3 ? 192 + argb::level(bounds.low.pixels[at], c) / 4 : 255; });
    picture.pixels[at] = overlay.isCompared(at) && isJudged(bounds, at) ? pale : 0xFF6090E0;
  }
  for (const auto& unlike : unlikePixelsOf(bounds, overlay)) picture.pixels[unlike.first] = 0xFFFFA000;
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    if (overlay.fails(bounds, at)) picture.pixels[at] = 0xFFFF0000;
  }
  return picture;
}

BitmapData pictureOfWidths(const FrameBounds& bounds) {
  // Indexed by the number of bits in the width: 0, 1, 2 to 3, 4 to 7 and so on.
  constexpr std::array<std::uint32_t, 9> kRamp = {0xFF000000, 0xFF1B0C41, 0xFF4A0C6B, 0xFF781C6D, 0xFFA52C60,
                                                  0xFFCF4446, 0xFFED6925, 0xFFFB9B06, 0xFFFCFFA4};
  BitmapData picture(bounds.low.width, bounds.low.height);
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    const int width = largestLead(bounds.high.pixels[at], bounds.low.pixels[at]);
    picture.pixels[at] = kRamp[std::bit_width(static_cast<unsigned>(width))];
  }
  return picture;
}

}  // namespace s3dref::oracle
