#include "oracle/verdict/frame_ranges.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "scene/render.h"

namespace s3dref::oracle {

void requirePixels(const scene::Script& script, const FrameBounds& bounds) {
  if (!bounds.low.pixels.empty()) return;
  throw SceneError(
      fmt::format("{}: frame {} is empty, because no back buffer was configured", script.name, bounds.index));
}

FrameBounds boundsOfFrame(const scene::Script& script, BoundsOptions options) {
  if (!options.onlyFrame) options.onlyFrame = scene::lastFrameOf(script);
  FrameBounds bounds;
  computeBounds(script, options, [&](FrameBounds&& taken) { bounds = std::move(taken); });
  requirePixels(script, bounds);
  return bounds;
}

bool isInPlace(const scene::Script& script, const scene::Excerpt& frame) {
  const auto* copy = frame.calls.back().find<calls::DrawToBitmapData>();
  return !script.stage && (copy == nullptr || (!copy->srcRect && copy->destX == 0 && copy->destY == 0));
}

RangeRules fittedToImage(RangeRules rules, const FrameBounds& bounds, const BitmapData& image) {
  const raster::PixelRect place{rules.originX, rules.originY, rules.originX + bounds.low.width,
                                rules.originY + bounds.low.height};
  if (place.intersection({0, 0, image.width, image.height}).empty()) {
    throw std::invalid_argument(fmt::format("at {},{} the frame lies outside the image, which is {}x{}",
                                            rules.originX, rules.originY, image.width, image.height));
  }
  std::optional<BitmapData>& mask = rules.ignored.mask;
  if (!mask || mask->width != image.width || mask->height != image.height) return rules;
  const std::vector<std::uint8_t> painted = harness::IgnoredArea{{}, mask}.flags(image.width, image.height);
  std::ranges::transform(painted, mask->pixels.begin(),
                         [](std::uint8_t flag) { return flag != 0 ? ~0U : 0U; });
  mask = partOverFrame(bounds, *mask, rules);
  return rules;
}

}  // namespace s3dref::oracle
