#include "oracle/check/screenshot_rules.h"

#include <fmt/format.h>

#include <utility>

namespace s3dref::oracle {

RangeRules rulesForScreenshot(RangeRules rules, CheckBasis& basis, const BitmapData& image) {
  const FrameBounds& bounds = basis.bounds;
  if (rules.allowOtherSize || !basis.script ||
      std::cmp_not_equal(basis.script->screenshots.size(), basis.script->frameCount))
    return rules;
  const scene::Screenshot& shot = basis.script->screenshots[bounds.index];
  if (image.width != shot.width || image.height != shot.height) return rules;

  RangeRules placed = rules;
  placed.originX = shot.x;
  placed.originY = shot.y;
  placed.allowOtherSize = true;
  for (const raster::PixelRect& area : shot.covered) {
    placed.ignored.rectangles.push_back(
        raster::PixelRect::sized(area.left - shot.x, area.top - shot.y, area.width(), area.height()));
  }
  // A picture of both sizes may as well be the bare frame, of which more can be judged.
  if (image.width == bounds.low.width && image.height == bounds.low.height) {
    const auto failures = [&](const RangeRules& reading) {
      const Overlay overlay(bounds, image, reading);
      return overlay.failedIn(bounds, overlay.area());
    };
    if (failures(rules) <= failures(placed)) return rules;
  }
  if (!shot.covered.empty()) {
    basis.remarks.push_back(
        fmt::format("the picture is taken for the whole stage, less what the display list covers; "
                    "--origin={},{} judges that too",
                    shot.x, shot.y));
  }
  return placed;
}

}  // namespace s3dref::oracle
