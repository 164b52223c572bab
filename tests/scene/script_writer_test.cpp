#include "scene/format/script_writer.h"

#include <gtest/gtest.h>

#include <bit>

#include "base/json/json_text.h"
#include "scene/model/script_edit.h"
#include "scene/play/frame_hash.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::scene {
namespace {

std::vector<std::string> frameHashesOf(const Script& script) {
  std::vector<std::string> hashes;
  renderFrames(script, {}, [&](Frame&& frame) { hashes.push_back(colourHash(frame.image)); });
  return hashes;
}

void expectToSurviveWriting(const Script& script) {
  const test::ScratchFolder folder;
  for (const SceneStyle style : {SceneStyle::plain, SceneStyle::readable}) {
    saveScript(script, style, folder / "copy.json");
    const Script copy = loadScript(folder / "copy.json");
    EXPECT_EQ(frameHashesOf(copy), frameHashesOf(script)) << script.name;
    EXPECT_EQ(writeScript(copy, SceneStyle::plain).json, writeScript(script, SceneStyle::plain).json);
  }
}

TEST(ScriptWriter, KeepsTheFramesAndErrorsOfTheSuite) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator("reference_images")) {
    if (entry.path().extension() == ".json") expectToSurviveWriting(loadScript(entry.path()));
  }
  expectToSurviveWriting(loadScript("examples/textured_cube.json"));
}

TEST(ScriptWriter, KeepsLayersAndOddNames) {
  const std::string pixel = R"({"bitmap": {"base64": "ECAwQA=="}, "width": 1, "height": 1})";
  const std::string stage = R"("stage": {"width": 48, "height": 40, "color": 255, "displayList": )" + pixel +
                            R"(, "videos": [{"rect": [0, 0, 9, 40], "frame": )" + pixel +
                            R"(}], "viewports": [{"x": 12}, {"visible": false}]},)";
  const std::string calls = R"(
    {"call": "createProgram", "id": "a\"\n", "viewport": 1}, {"on": "a\"\n", "call": "dispose"},
    {"call": "createProgram", "id": "a\"\n"}, {"call": "setCulling", "args": ["\\up"], "throws": 2008},)";
  expectToSurviveWriting(parseScript(test::sceneOf(test::kQuadSetUp + calls, stage), "layers"));
}

TEST(ScriptWriter, OnlyTheReadableStyleNeedsAnAssemblerOrDefaults) {
  const Script script = loadScript("examples/textured_cube.json");
  const WrittenScene plain = writeScript(script, SceneStyle::plain);
  EXPECT_EQ(plain.json.find("\"agal\""), std::string::npos);
  EXPECT_EQ(plain.json.find("\"image\""), std::string::npos);
  EXPECT_NE(plain.json.find(R"({"call": "present", "args": []})"), std::string::npos);
  EXPECT_EQ(plain.sideFiles.size(), 1U);
  EXPECT_NE(writeScript(script, SceneStyle::readable).json.find("\"m44 op, va0, vc0\""), std::string::npos);
}

TEST(ScriptWriter, SpellsAFloatThatRoundingTwiceWouldSpoil) {
  const auto value = std::bit_cast<float>(0x15AE43FD);
  EXPECT_EQ(static_cast<float>(std::stod(numberAsJson(value))), value);
  EXPECT_EQ(numberAsJson(0.1F), "0.1");
}

TEST(ScriptEdit, DropsTheUsersOfADroppedResource) {
  const Script script =
      parseScript(test::sceneOf(test::kQuadSetUp + test::useProgram("mov oc, v0") + test::kDrawQuad), "quad");
  const Script edited = withoutCalls(script, [](const Call& call) { return call.index == 3; });
  ASSERT_EQ(edited.calls.size(), script.calls.size() - 3);  // the indices, their upload and the draw
  EXPECT_EQ(edited.calls.back().index, edited.calls.size() - 1);
  EXPECT_EQ(edited.frameCount, 1);
  EXPECT_EQ(firstCalls(script, 5).frameCount, 0);
  expectToSurviveWriting(edited);
}

}  // namespace
}  // namespace s3dref::scene
