#include <gmock/gmock.h>

#include <set>

#include "s3dref/png.h"
#include "s3dref/scene.h"
#include "tests/cli/program.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

TEST(Examples, EachProgramDrawsTheSamePixelsAsItsScene) {
  const ScratchFolder folder;
  for (const std::string name : {"brightness_quad", "textured_cube"}) {
    ASSERT_THAT(runProgram(name, {folder / "out.png"}), testing::FieldsAre(0, "", ""));
    EXPECT_TRUE(loadPng(folder / "out.png") == Scene::load("examples/" + name + ".json").render()) << name;
  }
}

TEST(Examples, TheQuadHasItsVertexColoursAtHalfBrightness) {
  const BitmapData image = Scene::load("examples/brightness_quad.json").render();
  // The pixel centres there are 1/512 from two edges: 0.5 * (1 - 1/256) * 255 rounds to 127.
  EXPECT_EQ(image.at(0, 0), 0xFF007F00);
  EXPECT_EQ(image.at(255, 0), 0xFF00007F);
  EXPECT_EQ(image.at(0, 255), 0xFF7F0000);
}

TEST(Examples, EverySceneDrawsAPictureWithNoWarning) {
  for (const std::string name : {"shadow_volumes", "post_effect", "stencil_mask", "texture_formats"}) {
    const auto complain = [](const std::string& warning) { ADD_FAILURE() << warning; };
    const BitmapData image = Scene::load("examples/" + name + ".json").render({.onWarning = complain});
    EXPECT_GT(std::set(image.pixels.begin(), image.pixels.end()).size(), 1000) << name;
  }
}

}  // namespace
}  // namespace s3dref::test
