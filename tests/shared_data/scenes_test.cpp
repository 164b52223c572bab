#include <gtest/gtest.h>

#include <cstdlib>

#include "base/image/image_file.h"
#include "base/json/json.h"
#include "base/os/files.h"
#include "tests/shared_data/renderings.h"
#include "tests/support/paths.h"

// Call streams recorded from other people's movies, judged as the folder's README says.
namespace s3dref::test {
namespace {

// Red, green and blue count separately.
std::int64_t countOutliers(const BitmapData& expected, const BitmapData& actual, int tolerance) {
  std::int64_t outliers = 0;
  for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
    if (expected.pixels[i] == actual.pixels[i]) continue;
    for (const int shift : {0, 8, 16}) {
      const auto channel = [&](const BitmapData& image) {
        return static_cast<int>(image.pixels[i] >> shift & 255);
      };
      if (std::abs(channel(expected) - channel(actual)) > tolerance) ++outliers;
    }
  }
  return outliers;
}

void blankOut(BitmapData& image, const JsonValue& rectangle) {
  const std::vector<JsonValue> fields = rectangle.elements();
  const auto field = [&](int at) { return static_cast<int>(fields.at(at).number()); };
  for (int y = std::max(0, field(1)); y < std::min(image.height, field(1) + field(3)); ++y) {
    for (int x = std::max(0, field(0)); x < std::min(image.width, field(0) + field(2)); ++x)
      image.at(x, y) = 0;
  }
}

void expectWithinLimits(BitmapData expected, BitmapData actual, const JsonValue& meta) {
  for (const JsonValue& rectangle : meta.at("ignore").elements()) {
    blankOut(expected, rectangle);
    blankOut(actual, rectangle);
  }
  std::vector<JsonValue> checks =
      meta.find("further_checks") ? meta.at("further_checks").elements() : std::vector<JsonValue>();
  checks.push_back(meta);
  for (const JsonValue& check : checks) {
    const auto tolerance = static_cast<int>(check.at("tolerance").number());
    EXPECT_LE(countOutliers(expected, actual, tolerance), check.at("max_outliers").number())
        << "at tolerance " << tolerance;
  }
}

// One picture shows a fault of Ruffle's: unpacking ATF format 4, it takes each block's second alpha endpoint
// from the wrong row. That scene's twin has the same DXT5 blocks in a raw file, which Ruffle reads correctly.
std::filesystem::path expectedImageOf(const std::string& name) {
  const bool showsFault = name == "ruffle-texture-bytearray-compressed-alpha";
  return sharedData() / "scenes" / (showsFault ? "ruffle-texture-bytearray-compressed-raw-alpha" : name) /
         "expected.png";
}

class SharedScene : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }

  const std::filesystem::path folder_ = sharedData() / "scenes" / GetParam();
};

TEST_P(SharedScene, MeetsItsLimits) {
  const JsonTape tape = parseJson(readTextFile(folder_ / "meta.json"));
  const JsonValue meta(tape);
  const BitmapData actual = Scene::load(folder_).renderFrame(static_cast<int>(meta.at("frame").number()));

  // Ruffle's picture is no use where it ignored the scene's mipmaps; llvmpipe's stands in.
  const bool byLlvmpipe =
      meta.find("expected_ignores_mipmaps") && meta.at("expected_ignores_mipmaps").boolean();
  const BitmapData expected = readPng(byLlvmpipe ? folder_ / "llvmpipe.png" : expectedImageOf(GetParam()));
  ASSERT_EQ(actual.width, expected.width);
  ASSERT_EQ(actual.height, expected.height);
  if (!byLlvmpipe) return expectWithinLimits(expected, actual, meta);
  const double share =
      GetParam() == "away3d-starling-layers" ? 0.025 : 0.01;  // it asks for more samples than llvmpipe has
  EXPECT_LE(countOutliers(expected, actual, 16), share * 3 * actual.width * actual.height);
}

TEST_P(SharedScene, HasTheSameBitsInBothEngines) {
  const scene::Script script = scene::loadScript(folder_ / "scene.json");
  expectFastEngineToGive(framesOf(script, {EngineKind::reference}), script);
}

INSTANTIATE_TEST_SUITE_P(All, SharedScene, testing::ValuesIn(sharedNames("scenes", "/meta.json")),
                         testNameFor);

}  // namespace
}  // namespace s3dref::test
