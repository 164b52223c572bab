#include "oracle/verdict/doubts.h"

#include <fmt/format.h>

#include <map>

#include "oracle/verdict/verdict.h"

namespace s3dref::oracle {

std::string_view causeOf(Doubt doubt) {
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
    case Doubt::blending: break;
  }
  return "legal errors add up as it blends";
}

std::vector<std::string> describeDoubts(const scene::Script& script, const FrameBounds& bounds) {
  constexpr double kMuch = 0.1;
  constexpr std::size_t kMostNamed = 3;
  struct Tally {
    double share = 0;
    std::map<std::int32_t, std::int64_t> pixelsByCall;
  };
  // By cause, since a game spreads one cause over hundreds of draws.
  std::map<Doubt, Tally> tallies;
  double unjudged = 0;
  const double pixel = 1 / static_cast<double>(std::max<std::size_t>(bounds.doubts.size(), 1));
  for (std::size_t at = 0; at < bounds.doubts.size(); ++at) {
    if (isJudged(bounds, at)) continue;
    unjudged += pixel;
    const auto [call, doubt] = bounds.doubts[at];
    if (call == kNoCall) continue;
    tallies[doubt].share += pixel;
    ++tallies[doubt].pixelsByCall[call];
  }
  if (unjudged < kMuch) return {};

  std::multimap<double, std::string, std::greater<>> lines;
  for (const auto& [doubt, tally] : tallies) {
    if (tally.share < kMuch * unjudged) continue;
    std::multimap<std::int64_t, std::int32_t, std::greater<>> calls;
    for (const auto& [call, pixels] : tally.pixelsByCall) calls.emplace(pixels, call);
    std::string draws;
    std::size_t named = 0;
    for (auto entry = calls.begin(); entry != calls.end() && named < kMostNamed; ++entry, ++named)
      draws += fmt::format("{}call {} (line {})", named > 0 ? ", " : "", entry->second,
                           script.calls[entry->second].line);
    if (named < calls.size()) draws += fmt::format(" and {} more", calls.size() - named);
    lines.emplace(tally.share, fmt::format("{} is unjudged after the draw of {}: {}",
                                           harness::asPercentage(tally.share), draws, causeOf(doubt)));
  }
  std::vector<std::string> sorted;
  sorted.reserve(lines.size());
  for (auto& line : lines) sorted.push_back(std::move(line.second));
  return sorted;
}

}  // namespace s3dref::oracle
