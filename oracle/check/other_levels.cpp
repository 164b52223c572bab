#include "oracle/check/other_levels.h"

#include "oracle/suspects/tampering.h"
#include "scene/render.h"

namespace s3dref::oracle {

void addOtherLevelsOfDetail(const scene::Script& script, BoundsOptions options, FrameBounds& bounds) {
  options.onlyFrame = bounds.index;
  options = forOneFrame(script, std::move(options));
  const auto addIfUnlike = [&](int eighths) {
    Tampering biased = withLevelOfDetailBiased(eighths);
    biased.target = withSamplesOf(options.gpu).target;
    const scene::ReplayOptions replay{
        .engine = filterFor(std::move(biased))(raster::makeEngine({.threads = options.threads})),
        .order = options.order,
        .excerpt = options.excerpt.get()};
    BitmapData frame = nearestLegalImage(bounds, scene::renderFrame(script, replay).image);
    if (judgeByRanges(bounds, frame).unlikePixels == 0) return false;
    bounds.references.push_back(std::move(frame));
    return true;
  };
  // An estimate may be off by a factor of the root of 2, which is half a level.
  for (const int halfALevel : {-4, 4}) {
    if (addIfUnlike(halfALevel)) addIfUnlike(halfALevel / 2);
  }
}

RangeVerdict judgeAtAnyLevelOfDetail(const scene::Script& script, const BoundsOptions& options,
                                     FrameBounds& bounds, const BitmapData& image, const RangeRules& rules) {
  RangeVerdict verdict = judgeByRanges(bounds, image, rules);
  if (verdict.unlikePixels == 0) return verdict;
  addOtherLevelsOfDetail(script, options, bounds);
  return judgeByRanges(bounds, image, rules);
}

}  // namespace s3dref::oracle
