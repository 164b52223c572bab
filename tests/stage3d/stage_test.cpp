#include "s3dref/stage.h"

#include <gmock/gmock.h>

#include "tests/support/rig.h"

namespace s3dref::test {
namespace {

void showColour(Stage3D viewport, double red, double green, double blue) {
  Context3D context = viewport.requestContext3D();
  context.configureBackBuffer(32, 32, 0);
  context.clear(red, green, blue, 0);
  context.present();
}

TEST(Stage, ARequestGivesTheHighestProfileAndThenTheSameContext) {
  Stage3D viewport = Stage().stage3D(2);
  EXPECT_FALSE(viewport.context3D());
  const Context3D context = viewport.requestContext3DMatchingProfiles(
      std::array{Profile::baseline, Profile::standard, Profile::baselineExtended});
  EXPECT_EQ(context.profile(), Profile::standard);
  EXPECT_TRUE(viewport.requestContext3D() == context);
}

TEST(Stage, ALostContextIsReplacedAndItsResourcesAreNot) {
  Stage3D viewport = Stage().stage3D(0);
  std::vector<Context3D> delivered;
  viewport.onContext3DCreate([&](const Context3D& context) { delivered.push_back(context); });
  IndexBuffer3D indices =
      viewport.requestContext3D(RenderMode::automatic, Profile::standard).createIndexBuffer(1);

  viewport.loseContext3D();
  ASSERT_EQ(delivered.size(), 2U);
  EXPECT_TRUE(delivered[0].isDisposed());
  EXPECT_EQ(delivered[1].profile(), Profile::standard);
  EXPECT_EQ(errorFrom([&] { indices.uploadFromVector({0}, 0, 1); }), 3694);

  delivered[1].dispose();
  ASSERT_EQ(delivered.size(), 3U);
  delivered[2].dispose(false);
  EXPECT_EQ(delivered.size(), 3U);
  EXPECT_FALSE(viewport.context3D());
}

TEST(Stage, LayersAreStackedFromVideoThroughViewportsToTheDisplayList) {
  Stage stage;
  stage.videos.push_back({{2, 1, 0x000000FF}, Rectangle{1, 0, 6, 1}});
  stage.videos[0].frame.at(1, 0) = kBlack;
  showColour(stage.stage3D(0), 1, 0, 0);
  showColour(stage.stage3D(1), 0, 1, 0);
  showColour(stage.stage3D(3), 1, 0, 1);
  stage.stage3D(0).setX(5);
  stage.stage3D(1).setX(6.5);
  stage.stage3D(1).setY(-31);
  stage.stage3D(3).setVisible(false);
  stage.displayList = BitmapData(9, 1);
  stage.displayList.at(8, 0) = 0x80800000;

  // Half-transparent red over green: 255 * (255 - 128) / 255 is left of the green.
  EXPECT_THAT(
      stage.composite(9, 2).pixels,
      testing::ElementsAreArray({kWhite, kBlue, kBlue, kBlue, kBlack, kRed, kRed, kGreen, 0xFF807F00,  //
                                 kWhite, kWhite, kWhite, kWhite, kWhite, kRed, kRed, kRed, kRed}));
}

TEST(Stage, AViewportShowsOnlyWhatWasPresented) {
  const Stage stage;
  showColour(stage.stage3D(0), 1, 0, 0);
  stage.stage3D(0).context3D()->clear(0, 0, 1);
  EXPECT_EQ(stage.composite(1, 1).at(0, 0), kRed);
  stage.stage3D(0).loseContext3D();
  EXPECT_EQ(stage.composite(1, 1).at(0, 0), kWhite);
}

}  // namespace
}  // namespace s3dref::test
