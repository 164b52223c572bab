#include "bench/sharpness/tuned_limits.h"

#include <algorithm>
#include <climits>

#include "base/json/json.h"
#include "base/os/files.h"

namespace s3dref::sharpness {

TunedLimits::TunedLimits(const std::filesystem::path& folder) {
  const JsonTape tape = parseJson(readTextFile(folder / "meta.json"));
  const JsonValue meta(tape);
  const auto whole = [](const JsonValue& value) { return static_cast<int>(value.integer(INT_MIN, INT_MAX)); };
  harness::DiffRules rules;

  // Where Ruffle's picture lacks the mipmaps, the scenes' README has llvmpipe's stand in, with these limits.
  if (const auto flag = meta.find("expected_ignores_mipmaps"); flag && flag->boolean()) {
    expected_ = {readPng(folder / "llvmpipe.png")};
    const double share = folder.filename() == "away3d-starling-layers" ? 0.025 : 0.01;
    rules.tolerance = 16;
    rules.maxOutliers = static_cast<std::int64_t>(share * 3 * expected_.rounded.pixels.size());
    checks_ = {rules};
    return;
  }

  expected_ = {readPng(folder / "expected.png")};
  for (const JsonValue& rectangle : meta.at("ignore").elements()) {
    const std::vector<JsonValue> fields = rectangle.elements();
    rules.ignored.rectangles.push_back(raster::PixelRect::sized(whole(fields.at(0)), whole(fields.at(1)),
                                                                whole(fields.at(2)), whole(fields.at(3))));
  }
  const auto further = meta.find("further_checks");
  std::vector<JsonValue> limits = further ? further->elements() : std::vector<JsonValue>();
  limits.push_back(meta);
  for (const JsonValue& limit : limits) {
    rules.tolerance = whole(limit.at("tolerance"));
    rules.maxOutliers = whole(limit.at("max_outliers"));
    checks_.push_back(rules);
  }
}

bool TunedLimits::rejects(const BitmapData& frame) const {
  const ExactImage actual{frame};
  return std::ranges::any_of(checks_, [&](const harness::DiffRules& rules) {
    return !harness::compareImages(expected_, actual, rules).passed;
  });
}

}  // namespace s3dref::sharpness
