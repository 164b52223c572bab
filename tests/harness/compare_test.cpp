#include "harness/diff/compare.h"

#include <gmock/gmock.h>

#include <cmath>

#include "harness/diff/perception.h"

namespace s3dref::harness {
namespace {

// 10 by 200, so that the changes lie in different bands of rows. Red and green are 3 and 10 off in one
// pixel, and blue is 4 off in another.
class TwoChangedPixels : public testing::Test {
 protected:
  TwoChangedPixels() {
    actual.rounded.at(2, 5) = 0xFF837680;
    actual.rounded.at(7, 150) = 0xFF808084;
  }

  ImageDifference compare(BitmapData* picture = nullptr) const {
    return compareImages(expected, actual, rules, 3, picture);
  }

  ExactImage expected{BitmapData(10, 200, 0xFF808080)};
  ExactImage actual = expected;
  DiffRules rules;
};

TEST_F(TwoChangedPixels, AreMeasured) {
  EXPECT_FALSE(compare().passed);
  // 10 log10(255^2 * 6000 / (9 + 100 + 16)) = 64.943
  EXPECT_EQ(describe(compare()),
            "2 of 2000 pixels differ (0.1%), outliers 3, largest difference 10, PSNR 64.94 dB, bounding box "
            "6x146 at 2,5");
}

TEST_F(TwoChangedPixels, PassJustWithinEachLimit) {
  const struct {
    int tolerance;
    std::optional<std::int64_t> maxOutliers;
    std::optional<std::int64_t> maxPixels;
    std::optional<double> maxRatio;
    bool passes;
  } cases[] = {{10, {}, {}, {}, true},      {9, {}, {}, {}, false}, {0, 3, {}, {}, true},
               {0, 2, {}, {}, false},       {3, 2, {}, {}, true},   {3, 1, {}, {}, false},
               {0, {}, 2, {}, true},        {0, {}, 1, {}, false},  {0, {}, {}, 0.001, true},
               {0, {}, {}, 0.00099, false}, {4, {}, 1, {}, true},   {0, 3, 1, 1.0, false}};
  for (const auto& limits : cases) {
    rules.tolerance = limits.tolerance;
    rules.maxOutliers = limits.maxOutliers;
    rules.maxPixels = limits.maxPixels;
    rules.maxRatio = limits.maxRatio;
    EXPECT_EQ(compare().passed, limits.passes) << "case " << &limits - cases;
  }
}

TEST_F(TwoChangedPixels, AreLeftOutByRectanglesAndMasks) {
  rules.ignored.rectangles = {{-5, -5, 3, 6}, {8, 0, 1'000'000'000, 200}};
  EXPECT_EQ(compare().ignoredPixels, 3 * 6 + 2 * 200);
  EXPECT_EQ(compare().maxDifference, 4);
  EXPECT_EQ(compare().boundingBox, (raster::PixelRect{7, 150, 8, 151}));

  for (const auto& [ground, paint] : {std::pair{0xFF000000, 0xFFFFFFFF}, {0x00FFFFFFU, 0xFF000000}}) {
    rules.ignored.mask = BitmapData(10, 200, ground);
    EXPECT_FALSE(compare().passed);
    rules.ignored.mask->at(7, 150) = paint;
    EXPECT_TRUE(compare().passed);
  }
  rules.ignored.mask = BitmapData(200, 10);
  EXPECT_THROW(compare(), std::invalid_argument);
}

TEST_F(TwoChangedPixels, AreColouredInThePicture) {
  rules.tolerance = 4;
  rules.ignored.rectangles = {{0, 0, 1, 1}};
  BitmapData picture;
  compare(&picture);
  EXPECT_EQ(picture.at(2, 5), 0xFFFF0000);
  EXPECT_EQ(picture.at(7, 150), 0xFFFFC800);
  EXPECT_EQ(picture.at(0, 0), 0xFF90B8FF);
  EXPECT_EQ(picture.at(1, 0), 0xFFEAEAEA);
}

TEST(CompareImages, SeesAlphaAndHiddenColour) {
  const ExactImage clear{BitmapData(1, 1, 0)};
  EXPECT_TRUE(std::isinf(compareImages(clear, clear, {}).psnr));
  EXPECT_FALSE(compareImages(clear, {BitmapData(1, 1, 0x00000001)}, {}).passed);
  EXPECT_NEAR(compareImages(clear, {BitmapData(1, 1, 0xFF000000)}, {}).psnr, 6.0206, 1e-4);  // 10 log10(4)
}

TEST(CompareImages, FailsImagesWithRowsButNoColumns) {
  const ExactImage empty{BitmapData(0, 3)};
  EXPECT_FALSE(compareImages(empty, empty, {}).passed);
}

TEST(CompareImages, SeesAChangeSmallerThanALevel) {
  const ExactImage shallow{BitmapData(1, 1, 0xFF010101)};
  const ExactImage deep{shallow.rounded, {257, 258, 257, 0xFFFF}};
  DiffRules rules;
  EXPECT_TRUE(compareImages(deep, deep, rules).passed);
  EXPECT_EQ(compareImages(shallow, deep, rules).outliers, 1);
  rules.tolerance = 1;
  EXPECT_TRUE(compareImages(shallow, deep, rules).passed);
}

TEST(Perception, MeasuresInOklab) {
  EXPECT_NEAR(perceptualDistance(0xFF000000, 0xFFFFFFFF), 1, 1e-4);
  // CSS Color 4 has red as oklch(0.62796 0.25768 29.23). The toe makes that lightness 0.56808.
  EXPECT_NEAR(perceptualDistance(0xFF000000, 0xFFFF0000), 0.56808 + 0.25768, 1e-4);
  EXPECT_EQ(perceptualDistance(0x00FF0000, 0x0000FF00), 0);
  EXPECT_NEAR(perceptualDistance(0x00FFFFFF, 0xFFFFFFFF), 1, 1e-4);
}

TEST(Perception, ForgivesASoftenedEdgeButNoSpeckOrMovedEdge) {
  ExactImage hard{BitmapData(8, 8, 0xFFFFFFFF)};
  std::fill_n(hard.rounded.pixels.begin(), 32, 0xFF000000);
  const auto withRow = [&](int y, int length, std::uint32_t colour) {
    ExactImage image = hard;
    std::fill_n(&image.rounded.at(1, y), length, colour);
    return image;
  };
  DiffRules rules;
  EXPECT_FALSE(compareImages(hard, withRow(4, 6, 0xFF808080), rules).passed);
  rules.forgiveAntiAliasing = true;
  EXPECT_TRUE(compareImages(hard, withRow(4, 6, 0xFF808080), rules).passed);
  EXPECT_EQ(compareImages(hard, withRow(6, 1, 0xFF808080), rules).differingPixels, 1);
  EXPECT_EQ(compareImages(hard, withRow(4, 6, 0xFF000000), rules).differingPixels, 6);
  rules.threshold = 0.1;
  EXPECT_TRUE(compareImages(hard, withRow(6, 1, 0xFFF0F0F0), rules).passed);
  EXPECT_FALSE(compareImages(hard, withRow(6, 1, 0xFFD0D0D0), rules).passed);
}

TEST(Compare, PassesNothingIfNextToNothingIsLeft) {
  const ExactImage image{BitmapData(100, 100)};
  DiffRules rules;
  rules.ignored.rectangles = {{0, 0, 100, 95}};
  EXPECT_TRUE(compareImages(image, image, rules).passed);
  rules.ignored.rectangles = {{0, 0, 100, 96}};
  EXPECT_FALSE(compareImages(image, image, rules).passed);
}

}  // namespace
}  // namespace s3dref::harness
