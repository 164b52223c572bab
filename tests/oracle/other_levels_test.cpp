#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/base64.h"
#include "oracle/check/stored_bounds.h"
#include "s3dref/check.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

constexpr std::uint32_t kBlack = 0xFF000000;
constexpr std::uint32_t kWhite = 0xFFFFFFFF;

// Level 0 is black, 1 is white and 2 is red. The texture lies at 45 degrees, where estimates differ most, and
// its true level of detail is 0.4.
std::string sceneBetweenTwoLevels() {
  std::string calls = kQuadSetUp + R"({"call": "createTexture", "args": [4, 4, "bgra", false], "id": "t"},)";
  const std::array<std::vector<std::uint8_t>, 3> texels{
      {{0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 255, 255}}};
  for (int level = 0; level < 3; ++level) {
    std::vector<std::uint8_t> bytes;
    for (int i = 0; i < 16 >> 2 * level; ++i)
      bytes.insert(bytes.end(), texels[level].begin(), texels[level].end());
    calls +=
        fmt::format(R"({{"on": "t", "call": "uploadFromByteArray", "args": [{{"base64": "{}"}}, 0, {}]}},)",
                    encodeBase64(bytes), level);
  }
  return sceneOf(calls + R"({"call": "setTextureAt", "args": [0, {"ref": "t"}]},)" +
                 useProgram("mov ft0, v0 | dp3 ft0.x, v0, fc0.xxz | dp3 ft0.y, v0, fc0.xyz | "
                            "tex oc, ft0, fs0 <2d,nearest,mipnearest,repeat>") +
                 fragmentConstants("3.73, -3.73, 0, 0") + kDrawQuad);
}

TEST(OtherLevelsOfDetail, AreLikeTheReferenceButTheirMixturesAreNot) {
  const ScratchFolder folder;
  const Scene scene = Scene::parse(sceneBetweenTwoLevels());
  ASSERT_EQ(scene.render().at(9, 9), kBlack);
  oracle::storeBounds(scene::parseScript(sceneBetweenTwoLevels(), "scene"), {.onlyFrame = 0}, folder.path());
  const auto expect = [&](const BitmapData& picture, Verdict verdict) {
    EXPECT_EQ(checkRanges(scene, picture).verdict, verdict);
    EXPECT_EQ(checkRanges(folder.path(), picture).verdict, verdict);
  };
  expect(BitmapData(32, 32, kBlack), Verdict::passed);
  expect(BitmapData(32, 32, kWhite), Verdict::passed);
  expect(BitmapData(32, 32, 0xFF808080), Verdict::inconclusive);
  expect(BitmapData(32, 32, 0xFFFF0000), Verdict::inconclusive);
  BitmapData stripes(32, 32, kBlack);
  for (std::size_t at = 0; at < stripes.pixels.size(); at += 2) stripes.pixels[at] = kWhite;
  expect(stripes, Verdict::inconclusive);
}

}  // namespace
}  // namespace s3dref::test
