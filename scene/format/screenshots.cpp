#include "scene/format/screenshots.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/format/format_keys.h"

namespace s3dref::scene {

std::vector<Screenshot> readScreenshots(const JsonValue& list) {
  constexpr int kFarthest = 65536;
  const auto place = [](const JsonValue& value) {
    return static_cast<int>(value.integer(-kFarthest, kFarthest));
  };
  const auto side = [](const JsonValue& value) { return static_cast<int>(value.integer(0, kFarthest)); };
  std::vector<Screenshot> screenshots;
  for (const JsonValue& json : list.elements()) {
    json.allowKeys(kScreenshotKeys);
    Screenshot screenshot{side(json.at("width")), side(json.at("height")), place(json.at("x")),
                          place(json.at("y"))};
    for (const JsonValue& area : json.at("covered").elements()) {
      const std::vector<JsonValue> parts = area.elements();
      if (parts.size() != 4) area.failExpecting("a rectangle: [x, y, width, height]");
      screenshot.covered.push_back(
          raster::PixelRect::sized(place(parts[0]), place(parts[1]), side(parts[2]), side(parts[3])));
    }
    screenshots.push_back(std::move(screenshot));
  }
  return screenshots;
}

std::string spellScreenshots(const std::vector<Screenshot>& screenshots) {
  std::vector<std::string> lines;
  for (const auto& [width, height, x, y, covered] : screenshots) {
    std::vector<std::string> areas;
    areas.reserve(covered.size());
    for (const raster::PixelRect& area : covered)
      areas.push_back(fmt::format("[{}, {}, {}, {}]", area.left, area.top, area.width(), area.height()));
    lines.push_back(fmt::format(R"({{"width": {}, "height": {}, "x": {}, "y": {}, "covered": [{}]}})", width,
                                height, x, y, fmt::join(areas, ", ")));
  }
  return fmt::format("[\n    {}]", fmt::join(lines, ",\n    "));
}

}  // namespace s3dref::scene
