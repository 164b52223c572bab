#include <gmock/gmock.h>

#include <random>

#include "base/image/image_file.h"
#include "harness/suites/discovery.h"
#include "oracle/verdict/verdict.h"
#include "tests/support/paths.h"

namespace s3dref::oracle {
namespace {

constexpr std::uint32_t kBlack = 0xFF000000;
constexpr std::uint32_t kWhite = 0xFFFFFFFF;

template <class Colour>
BitmapData painted(int width, int height, const Colour& colourAt) {
  BitmapData image(width, height);
  for (int i = 0; i < width * height; ++i) image.pixels[i] = colourAt(i % width, i / width);
  return image;
}

std::uint32_t greyOf(int level) { return kBlack + 0x010101 * level; }

// Nothing of the frame is judged.
harness::Status statusAgainst(const std::vector<BitmapData>& references, const BitmapData& image,
                              const RangeRules& rules = {}) {
  const FrameBounds bounds{0,
                           BitmapData(image.width, image.height, kBlack),
                           BitmapData(image.width, image.height, kWhite),
                           std::vector(image.pixels.size(), kNoCall),
                           {},
                           references};
  return judgeByRanges(bounds, image, rules).status;
}

TEST(Likeness, ForgivesMovedEdgesAndSmallShifts) {
  const auto stripes = [](int shift, int base) {
    return painted(200, 150, [=](int x, int /*y*/) { return greyOf(base + (x + shift) / 3 % 2 * 200); });
  };
  EXPECT_EQ(statusAgainst({stripes(0, 20)}, stripes(1, 20)), harness::Status::passed);
  EXPECT_EQ(statusAgainst({stripes(0, 20)}, stripes(0, 34)), harness::Status::passed);
  EXPECT_EQ(statusAgainst({stripes(0, 20)}, stripes(0, 40)), harness::Status::inconclusive);
}

TEST(Likeness, SeesASmallPatchNoiseAPatternAndMissingLines) {
  const BitmapData grey(400, 300, greyOf(128));
  const BitmapData patched =
      painted(400, 300, [](int x, int y) { return x / 17 == 5 && y / 17 == 3 ? kWhite : greyOf(128); });
  const BitmapData chequered =
      painted(400, 300, [](int x, int y) { return (x + y) % 2 != 0 ? kWhite : kBlack; });
  std::minstd_rand random(1);
  const BitmapData speckled = painted(400, 300, [&](int, int) {
    return greyOf(random() % 10 != 0 ? 128 : random() % 2 != 0 ? 90 : 166);
  });
  const BitmapData ruled =
      painted(400, 300, [](int x, int /*y*/) { return x % 20 == 0 ? kWhite : greyOf(128); });
  for (const BitmapData& other : {patched, chequered, speckled, ruled}) {
    EXPECT_EQ(statusAgainst({grey}, other), harness::Status::inconclusive);
    EXPECT_EQ(statusAgainst({other}, grey), harness::Status::inconclusive);
    EXPECT_EQ(statusAgainst({grey, other}, other), harness::Status::passed);
  }
  EXPECT_EQ(statusAgainst({grey}, patched, {.ignored = {{{85, 51, 102, 68}}, std::nullopt}}),
            harness::Status::passed);
}

TEST(Likeness, TakesNoMixOfReadingsPixelByPixel) {
  const BitmapData chequered =
      painted(32, 32, [](int x, int y) { return (x / 4 + y / 4) % 2 != 0 ? kWhite : kBlack; });
  EXPECT_EQ(statusAgainst({BitmapData(32, 32, kBlack), BitmapData(32, 32, kWhite)}, chequered),
            harness::Status::inconclusive);
}

TEST(RangeVerdict, NeedsHalfOfTheFrameJudgedWhereThereIsNoReference) {
  const auto status = [](int judgedRows) {
    const BitmapData black(10, 10, kBlack);
    const BitmapData high =
        painted(10, 10, [=](int /*x*/, int y) { return y < judgedRows ? kBlack : kWhite; });
    return judgeByRanges({0, black, high, std::vector(100, kNoCall)}, black).status;
  };
  EXPECT_EQ(status(5), harness::Status::passed);
  EXPECT_EQ(status(4), harness::Status::inconclusive);
}

TEST(RangeVerdict, IsNoPassIfACropOrMaskLeavesNextToNothing) {
  const BitmapData black(100, 100, kBlack);
  FrameBounds bounds{0, black, black, std::vector(black.pixels.size(), kNoCall), {}, {black}};
  const auto without = [&](raster::PixelRect area) {
    return judgeByRanges(bounds, black, {.ignored = {{area}, std::nullopt}}).status;
  };
  EXPECT_EQ(without({0, 0, 100, 90}), harness::Status::passed);
  EXPECT_EQ(without({0, 0, 100, 98}), harness::Status::inconclusive);
  EXPECT_EQ(judgeByRanges(bounds, black, {.originX = 90, .originY = 90, .allowOtherSize = true}).status,
            harness::Status::inconclusive);
  std::fill_n(bounds.lastDraw.begin(), 1000, 7);
  EXPECT_EQ(without({0, 0, 100, 5}), harness::Status::passed);
  EXPECT_EQ(without({0, 0, 100, 10}), harness::Status::inconclusive);
}

FrameBounds lastBoundsOf(const scene::Script& script) {
  FrameBounds last;
  computeBounds(script, {.threads = 1, .onlyFrame = script.frameCount - 1},
                [&](FrameBounds&& bounds) { last = std::move(bounds); });
  return last;
}

TEST(Suite, PassesItsReadingsButNoChequerboardOrMagenta) {
  const harness::SceneList suite = harness::findScenes("reference_images");
  ASSERT_GT(suite.names.size(), 500);
  for (const std::string& name : suite.names) {
    const scene::Script script = scene::loadScript(suite.folder / name);
    if (script.frameCount == 0) continue;
    const FrameBounds bounds = lastBoundsOf(script);
    const auto isAccepted = [&](const BitmapData& image) {
      const RangeVerdict verdict = judgeByRanges(bounds, image);
      return verdict.passed() || (verdict.failedPixels > 0 && script.description.starts_with("[open") &&
                                  isOpenReading(bounds, image));
    };
    for (const BitmapData& reading : bounds.references) EXPECT_TRUE(isAccepted(reading)) << name;
    for (const int cell : {1, 2, 4, 8, 16, 1000}) {
      for (const auto& colours : {std::array{0xFFFF00FFU, kBlack}, std::array{kWhite, kBlack},
                                  std::array{0xFFFF00FFU, 0xFF00FF00U}}) {
        if (cell == 1000 && colours[0] == kWhite) continue;  // some frames are white
        const BitmapData wrong = painted(bounds.low.width, bounds.low.height,
                                         [&](int x, int y) { return colours[(x / cell + y / cell) % 2]; });
        EXPECT_FALSE(isAccepted(wrong))
            << name << " with cells of " << cell << " in " << std::hex << colours[0];
      }
    }
  }
}

TEST(RecordedScenes, DoNotPassWithTheirUnjudgedPixelsAtTheFarEnd) {
  SKIP_WITHOUT_SHARED_DATA();
  const FrameBounds bounds = lastBoundsOf(scene::loadScript(test::sharedData() / "scenes/ruffle-raytrace"));
  BitmapData far = bounds.references.front();
  EXPECT_TRUE(judgeByRanges(bounds, far).passed());
  for (std::size_t at = 0; at < far.pixels.size(); ++at) {
    if (!isJudged(bounds, at))
      far.pixels[at] = (far.pixels[at] & 0x8000) != 0 ? bounds.low.pixels[at] : bounds.high.pixels[at];
  }
  EXPECT_EQ(judgeByRanges(bounds, far).status, harness::Status::inconclusive);
}

TEST(RecordedScenes, AreJudgedDespiteAParticleAtNan) {
  SKIP_WITHOUT_SHARED_DATA();
  const FrameBounds bounds = lastBoundsOf(scene::loadScript(test::sharedData() / "games/citrus-particles"));
  const RangeVerdict verdict =
      judgeByRanges(bounds, readPng(test::sharedData() / "inputs/verdicts/citrus-wrong-texture.png"));
  EXPECT_EQ(verdict.status, harness::Status::failed);
  EXPECT_GT(verdict.judgedShare, 0.99);
}

}  // namespace
}  // namespace s3dref::oracle
