#include "oracle/verdict/doubts.h"

#include <fmt/format.h>

#include <map>

#include "agal_vm/text/disassembler.h"
#include "oracle/verdict/frame_ranges.h"

namespace s3dref::oracle {
namespace {

std::string_view wordsFor(Doubt doubt) {
  switch (doubt) {
    case Doubt::undefinedPosition:
      return "a vertex's position may be infinite or undefined, so its triangle may be anywhere";
    case Doubt::undefinedColour:
      return "its program may compute an undefined value, such as the root of a negative number";
    case Doubt::anisotropy: return "it filters anisotropically, for which no API fixes the result";
    case Doubt::renderedTexture:
      return "it reads a rendered texture, and magnifies the errors in that or in its own program";
    case Doubt::magnifiedError: return "its program or textures magnify legal errors";
    case Doubt::discard: return "its kil may go either way";
    case Doubt::depthOrStencil: return "its depth or stencil test may go either way";
    case Doubt::edge: return "samples are too near its triangles' edges to tell their side";
    case Doubt::vertexProgram: return "its varyings carry the vertex program's errors";
    case Doubt::snapping: return "snapping and clipping move its varyings";
    case Doubt::interpolation: return "its varyings are interpolated in floats";
    case Doubt::rounding: return "a result may be rounded either way";
    case Doubt::function: return "a division, root, power or sine may be inexact";
    case Doubt::levelOfDetail: return "the level of detail may be estimated in several ways";
    case Doubt::filtering: return "a filter may round its positions and its mixes";
    case Doubt::texels: return "compressed and 16-bit texels may be decoded in several ways";
    case Doubt::blending: break;
  }
  return "legal errors add up as it blends";
}

// The pixels with ranges over `widest` levels, by cause, since a game spreads one over hundreds of draws.
class Causes {
 public:
  Causes(const FrameBounds& bounds, int widest) {
    std::map<DoubtedDraw, std::int64_t> pixels;
    for (std::size_t at = 0; at < bounds.doubts.size(); ++at) {
      if (leadsByOver(bounds.high.pixels[at], bounds.low.pixels[at], widest)) ++pixels[bounds.doubts[at]];
    }
    for (const auto& [doubt, count] : pixels) {
      total += count;
      if (doubt.call != kNoCall) pixelsByCall_[causeOf(bounds, doubt)][doubt.call] += count;
    }
  }

  // For those with at least `least` of these pixels, the largest first. Shares are of `all` pixels.
  std::vector<std::string> describe(const scene::Script& script, std::string_view state, double least,
                                    std::size_t all) const {
    constexpr std::size_t kMostNamed = 3;
    std::multimap<std::int64_t, std::string, std::greater<>> lines;
    for (const auto& [cause, byCall] : pixelsByCall_) {
      std::multimap<std::int64_t, std::int32_t, std::greater<>> calls;
      std::int64_t count = 0;
      for (const auto& [call, pixels] : byCall) count += calls.emplace(pixels, call)->first;
      if (static_cast<double>(count) < least * static_cast<double>(total)) continue;
      std::string draws;
      std::size_t named = 0;
      for (auto entry = calls.begin(); entry != calls.end() && named < kMostNamed; ++entry, ++named)
        draws += fmt::format("{}call {} (line {})", named > 0 ? ", " : "", entry->second,
                             script.calls[entry->second].line);
      if (named < calls.size()) draws += fmt::format(" and {} more", calls.size() - named);
      lines.emplace(count,
                    fmt::format("{} is {} after the draw of {}: {}",
                                harness::asPercentage(static_cast<double>(count) / static_cast<double>(all)),
                                state, draws, cause));
    }
    std::vector<std::string> sorted;
    sorted.reserve(lines.size());
    for (auto& line : lines) sorted.push_back(std::move(line.second));
    return sorted;
  }

  std::int64_t total = 0;

 private:
  std::map<std::string, std::map<std::int32_t, std::int64_t>> pixelsByCall_;
};

}  // namespace

std::string causeOf(const FrameBounds& bounds, const DoubtedDraw& doubt) {
  const auto program = bounds.programs.find(doubt.call);
  if (doubt.token == 0 || program == bounds.programs.end() ||
      doubt.token > program->second->fragment.instructions.size())
    return std::string(wordsFor(doubt.doubt));
  return fmt::format(
      "{}, at token {} ({})", wordsFor(doubt.doubt), doubt.token,
      agal::textOf(program->second->fragment.instructions[doubt.token - 1], ProgramType::fragment));
}

std::vector<std::string> describeDoubts(const scene::Script& script, const FrameBounds& bounds) {
  constexpr double kMuch = 0.1;
  const Causes causes(bounds, kWidestJudgedRange);
  if (static_cast<double>(causes.total) < kMuch * static_cast<double>(bounds.doubts.size())) return {};
  return causes.describe(script, "unjudged", kMuch, bounds.doubts.size());
}

std::vector<std::string> describeWidths(const scene::Script& script, BoundsOptions options) {
  constexpr double kWorthNaming = 0.04;
  options.tracesErrors = true;
  const FrameBounds bounds = boundsOfFrame(script, options);
  return Causes(bounds, kWidestNarrowRange)
      .describe(script, fmt::format("wider than {} levels", kWidestNarrowRange), kWorthNaming,
                bounds.doubts.size());
}

}  // namespace s3dref::oracle
