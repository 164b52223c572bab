#include <gmock/gmock.h>

#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

TEST(DroppedDraws, AreNamedWithEveryPictureAndTime) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "scene.json";
  writeFile(file, sceneOf(kQuadSetUp + kDrawQuad + useProgram("mov oc, v0") + kDrawQuad));
  const auto warns = testing::FieldsAre(0, testing::_, testing::HasSubstr("the draw was dropped"));
  EXPECT_THAT(runS3dref({"render", file, "--buffer", "depth"}), warns);
  EXPECT_THAT(runS3dref({"bench", file, "--repeat", "1"}), warns);

  writeFile(file, sceneOf(kQuadSetUp + kDrawQuad));
  EXPECT_THAT(runS3dref({"bench", file}),
              testing::FieldsAre(2, "", testing::HasSubstr("the only draw was dropped")));
}

TEST(ExportCommand, RefusesABitmapThatTheMovieWouldDarken) {
  const ScratchFolder folder;
  writeFile(folder / "scene.json", sceneOf(kQuadSetUp + R"(
    {"call": "createTexture", "args": [1, 1, "bgraPacked4444", false], "id": "glow"},
    {"on": "glow", "call": "uploadFromBitmapData",
     "args": [{"bitmap": {"base64": "////EA=="}, "width": 1, "height": 1}]},)"));
  EXPECT_THAT(runS3dref({"export", folder / "scene.json", "-o", folder / "out.swf"}),
              testing::FieldsAre(2, "", testing::HasSubstr("a colour above its alpha")));
}

}  // namespace
}  // namespace s3dref::test
