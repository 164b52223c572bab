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

// An image laid over the frame.
struct Overlay {
  Overlay(const FrameBounds& frame, const BitmapData& image, const RangeRules& rules)
      : bounds(frame), picture(partOverFrame(frame, image, rules)) {
    const std::vector<std::uint8_t> flags = rules.ignored.flags(picture.width, picture.height);
    ignored = std::ranges::count(flags, 1);
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const std::size_t at = roles.size();
        const bool isLeftOut = !pixelOver(image, rules, x, y) || (!flags.empty() && flags[at] != 0);
        roles.push_back(isLeftOut              ? PixelRole::leftOut
                        : isJudged(bounds, at) ? PixelRole::judged
                                               : PixelRole::unjudged);
      }
    }
  }

  int excessAt(std::size_t at) const {
    if (roles[at] == PixelRole::leftOut) return 0;
    return std::max(largestLead(bounds.low.pixels[at], picture.pixels[at]),
                    largestLead(picture.pixels[at], bounds.high.pixels[at]));
  }

  // Each with its distance from the reference.
  std::map<std::size_t, int> unlikePixels() const {
    if (bounds.references.empty() || std::ranges::count(roles, PixelRole::unjudged) == 0) return {};
    const Likeness likeness(bounds.references, picture, roles);
    std::map<std::size_t, int> unlike;
    for (const auto& found : {likeness.inShiftedSquares(), likeness.strayOrMissing()}) {
      for (const std::size_t at : found) unlike.emplace_hint(unlike.end(), at, likeness.distanceAt(at));
    }
    return unlike;
  }

  // Of the frame or, if that is less, of its drawn pixels.
  double comparedShare() const {
    std::array<double, 2> all{};
    std::array<double, 2> compared{};
    for (std::size_t at = 0; at < roles.size(); ++at) {
      const int drawn = bounds.lastDraw[at] != kNoCall ? 1 : 0;
      ++all[drawn];
      compared[drawn] += roles[at] != PixelRole::leftOut ? 1 : 0;
    }
    if (roles.empty()) return 1;
    return std::min((compared[0] + compared[1]) / (all[0] + all[1]), all[1] > 0 ? compared[1] / all[1] : 1);
  }

  const FrameBounds& bounds;
  BitmapData picture;
  std::vector<PixelRole> roles;
  std::int64_t ignored = 0;
};

// Sums up the pixels that are wrong in one way.
struct WrongPixels {
  void add(std::size_t at, int levels, std::int32_t draw) {
    const auto x = static_cast<int>(at % width);
    const auto y = static_cast<int>(at / width);
    ++count;
    if (++byDraw[draw] > byDraw[verdict.likelyDraw]) verdict.likelyDraw = draw;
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
};

// Why an image that has no failed pixel still does not pass.
std::optional<std::string> reservationAbout(const Overlay& overlay, double leastJudgedShare,
                                            RangeVerdict& verdict) {
  const FrameBounds& bounds = overlay.bounds;
  if (const double share = overlay.comparedShare(); share < harness::kLeastComparedShare) {
    return fmt::format(
        "the crop or mask leaves only {} of the frame or of what is drawn in it, and a pass needs {}",
        harness::asPercentage(share), harness::asPercentage(harness::kLeastComparedShare));
  }
  WrongPixels unlike{verdict, bounds.low.width};
  for (const auto& [at, levels] : overlay.unlikePixels())
    unlike.add(at, levels, bounds.doubts.empty() ? kNoCall : bounds.doubts[at].call);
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

  const Overlay overlay(bounds, image, rules);
  const auto judged = static_cast<double>(std::ranges::count(overlay.roles, PixelRole::judged));
  const auto counted = static_cast<double>(std::ssize(overlay.roles) - overlay.ignored);
  verdict.judgedShare = overlay.roles.empty() ? 1 : judged / std::max(counted, 1.0);

  WrongPixels failed{verdict, bounds.low.width};
  for (std::size_t at = 0; at < overlay.roles.size(); ++at) {
    if (const int excess = overlay.excessAt(at); excess > 0) failed.add(at, excess, bounds.lastDraw[at]);
  }
  verdict.failedPixels = failed.count;
  verdict.largestExcess = failed.worst;
  if (failed.count > 0) {
    verdict.message = failed.describe("out of range");
  } else if (const auto reservation = reservationAbout(overlay, rules.minJudgedShare, verdict)) {
    verdict.status = harness::Status::inconclusive;
    verdict.message = "no pixel is out of range, but " + *reservation;
  } else {
    verdict.status = harness::Status::passed;
    verdict.message = "every pixel is in its range";
  }
  verdict.message += fmt::format("; {} judged", harness::asPercentage(verdict.judgedShare));
  return verdict;
}

bool isOpenReading(const FrameBounds& bounds, const BitmapData& image) {
  const FrameBounds wide = widenedByReadings(bounds);
  if (nearestLegalImage(wide, image) != image ||
      !Likeness(bounds.references, image, Overlay(wide, image, {}).roles).inShiftedSquares().empty()) {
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

BitmapData partOverFrame(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  BitmapData part(bounds.low.width, bounds.low.height);
  for (int y = 0; y < part.height; ++y) {
    for (int x = 0; x < part.width; ++x) part.at(x, y) = pixelOver(image, rules, x, y).value_or(0);
  }
  return part;
}

bool isJudged(const FrameBounds& bounds, std::size_t at) {
  return largestLead(bounds.high.pixels[at], bounds.low.pixels[at]) <= kWidestJudgedRange;
}

double narrowShareOf(const FrameBounds& bounds) {
  double drawn = 0;
  double narrow = 0;
  for (std::size_t at = 0; at < bounds.lastDraw.size(); ++at) {
    if (bounds.lastDraw[at] == kNoCall) continue;
    ++drawn;
    narrow += largestLead(bounds.high.pixels[at], bounds.low.pixels[at]) <= kWidestNarrowRange ? 1 : 0;
  }
  return drawn == 0 ? 1 : narrow / drawn;
}

BitmapData pictureOfFailures(const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  const Overlay overlay(bounds, image, rules);
  BitmapData picture(bounds.low.width, bounds.low.height);
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    const std::uint32_t pale =
        argb::packEach([&](int c) { return c < 3 ? 192 + argb::level(bounds.low.pixels[at], c) / 4 : 255; });
    picture.pixels[at] = overlay.roles[at] == PixelRole::judged ? pale : 0xFF6090E0;
  }
  for (const auto& unlike : overlay.unlikePixels()) picture.pixels[unlike.first] = 0xFFFFA000;
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    if (overlay.excessAt(at) > 0) picture.pixels[at] = 0xFFFF0000;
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
