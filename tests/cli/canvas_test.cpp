#include <gmock/gmock.h>

#include "base/os/files.h"
#include "s3dref/png.h"
#include "tests/cli/program.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

TEST(CanvasExamples, MatchTheirGoldens) {
  const ScratchFolder folder;
  for (const std::string name : {"rotating_cube", "xml_cube", "lightmap_room"}) {
    ASSERT_THAT(runProgram("canvas_examples", {name, folder / "out.png"}), testing::FieldsAre(0, "", ""));
    const std::string golden = name.ends_with("cube") ? "cube" : name;
    EXPECT_TRUE(loadPng(folder / "out.png") == loadPng("examples/canvas/" + golden + ".png")) << name;
  }
}

TEST(ModelCommand, FramesAModelWhateverItsSizeAndPlace) {
  const ScratchFolder folder;
  const auto render = [&](const std::string& vertices) {
    writeFile(folder / "m.obj", vertices + "f 1 2 3");
    EXPECT_THAT(runS3dref({"model", folder / "m.obj", "-o", folder / "m.png", "--width", "40", "--height",
                           "80", "--yaw", "0", "--pitch", "0"}),
                testing::FieldsAre(0, "", ""));
    return loadPng(folder / "m.png");
  };
  const BitmapData small = render("v -1 0 0\nv 1 0 0\nv 0 0.25 0\n");
  EXPECT_TRUE(small == render("v 1000 8 64\nv 3048 8 64\nv 2024 264 64\n"));
  const std::uint32_t background = small.at(0, 0);
  EXPECT_THAT((std::array{small.at(0, 41), small.at(39, 41)}), testing::Each(background));
  EXPECT_THAT((std::array{small.at(5, 41), small.at(34, 41)}), testing::Each(testing::Ne(background)));
}

TEST(ModelCommand, UsesATextureAndNamesTheFileThatIsWrong) {
  const ScratchFolder folder;
  const auto run = [&](const std::string& model, const BitmapData& texture) {
    savePng(folder / "t.png", texture);
    return runS3dref({"model", model, "--texture", folder / "t.png", "-o", folder / "m.png"});
  };
  writeFile(folder / "empty.obj", "");
  EXPECT_THAT(run(folder / "empty.obj", {4, 4}),
              testing::FieldsAre(2, "", testing::HasSubstr("empty.obj: ")));
  writeFile(folder / "bare.obj", "v 0 0 0\nf 1/1 1 1");
  EXPECT_THAT(run(folder / "bare.obj", {4, 4}),
              testing::FieldsAre(2, "", testing::HasSubstr("bare.obj:2: there is no texture vertex 1")));
  ASSERT_EQ(run("examples/canvas/cube.xml", {4100, 3, 0xFF00FF00}).status, 0);
  const std::uint32_t middle = loadPng(folder / "m.png").at(256, 256);
  EXPECT_EQ(middle & 0xFF00FF, 0);
  EXPECT_GE(middle >> 8 & 255, 80);
}

}  // namespace
}  // namespace s3dref::test
