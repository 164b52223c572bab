#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "s3dref/enum_names.h"
#include "scene/play/frame_hash.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::HasSubstr;

class SceneCommands : public testing::Test {
 protected:
  std::string save(const std::string& text) {
    writeFile(folder_ / "é scene/scene.json", text);
    return folder_ / "é scene/scene.json";
  }

  // Red, and then green.
  std::string saveTwoFrames() {
    return save(sceneOf(
        kQuadSetUp +
        R"({"call": "clear", "args": [1, 0, 0]}, {"call": "present"}, {"call": "clear", "args": [0, 1, 0]},)"));
  }

  static nlohmann::json jsonOf(const std::vector<std::string>& arguments) {
    return nlohmann::json::parse(runS3dref(arguments).out);
  }

  const ScratchFolder folder_;
  const BitmapData red_{32, 32, 0xFFFF0000};
  const BitmapData green_{32, 32, 0xFF00FF00};
};

TEST_F(SceneCommands, RenderWritesTheChosenFrames) {
  const std::string file = saveTwoFrames();
  const Outcome last = runS3dref({"render", file, "-o", folder_ / "last.png"});
  EXPECT_THAT(last, testing::FieldsAre(0, "", ""));
  EXPECT_EQ(readPng(folder_ / "last.png"), green_);

  const Outcome all = runS3dref(
      {"render", file, "--frame", "all", "--hash", "-o", folder_ / "f.png", "--engine", "reference"});
  EXPECT_EQ(all.out, "0 " + scene::colourHash(red_) + "\n1 " + scene::colourHash(green_) + "\n");
  EXPECT_EQ(readPng(folder_ / "f-0.png"), red_);
  EXPECT_EQ(readPng(folder_ / "f-1.png"), green_);

  const nlohmann::json first = jsonOf({"render", folder_ / "é scene", "--frame", "0", "--json", "--isa",
                                       "scalar", "--threads", "3"})["frames"];
  ASSERT_EQ(first.size(), 1);
  EXPECT_EQ(first[0]["hash"], scene::colourHash(red_));
  EXPECT_EQ(first[0]["depth_hash"], scene::depthHash(32, 32, std::vector<std::uint32_t>(1024, 0xFFFFFF00)));
}

TEST_F(SceneCommands, RenderSendsAllFramesDownOneStream) {
  std::filesystem::create_symlink("/dev/stdout", folder_ / "stream");
  std::string both;
  for (const BitmapData& image : {red_, green_}) {
    const std::vector<std::uint8_t> png = encodePng(image);
    both.append(png.begin(), png.end());
  }
  EXPECT_THAT(runS3dref({"render", saveTwoFrames(), "--frame", "all", "-o", folder_ / "stream"}),
              testing::FieldsAre(0, both, ""));
}

TEST_F(SceneCommands, RenderWarnsOfADroppedDrawAndKeepsTheOldFileOnAnError) {
  const Outcome dropped = runS3dref({"render", save(sceneOf(kQuadSetUp + kDrawQuad))});
  EXPECT_EQ(dropped.status, 0);
  EXPECT_THAT(dropped.err, HasSubstr("scene.json:8: call 7 (drawTriangles): the draw was dropped"));

  writeFile(folder_ / "out.png", "old");
  const std::string lateError = R"({"stage3d": 1, "calls": [)" + kQuadSetUp +
                                R"({"call": "present"}, {"call": "createIndexBuffer", "args": [0]}]})";
  const Outcome failed = runS3dref({"render", save(lateError), "-o", folder_ / "out.png"});
  EXPECT_EQ(failed.status, 2);
  EXPECT_THAT(failed.err, HasSubstr("call 8 (createIndexBuffer): ArgumentError #3671"));
  EXPECT_EQ(readTextFile(folder_ / "out.png"), "old");
  EXPECT_THAT(runS3dref({"render", save(sceneOf("")), "-o", folder_ / "out.png"}).err,
              HasSubstr("no back buffer was configured"));
}

TEST_F(SceneCommands, BadUsageGivesTheCauseAndStatus2) {
  const std::string file = saveTwoFrames();
  const std::vector<std::pair<std::vector<std::string>, std::string>> rows = {
      {{}, "Usage"},
      {{"rendr"}, "did you mean 'render'?"},
      {{"render"}, "SCENE is required"},
      {{"render", file, "--hsah"}, "unknown option '--hsah'; did you mean '--hash'?"},
      {{"render", file, "extra"}, "extra"},
      {{"render", file, "--", "extra"}, "extra"},
      {{"render", file, "--threads=", "2"}, "--threads: nothing follows the ="},
      {{"render", file, "--engine", "slow"}, "'slow' is not one of fast, reference"},
      {{"render", file, "--threads", "2x"}, "'2x' is not a whole number"},
      {{"render", file, "--frame", "first"}, "'first' is not a frame's number, 'last' or 'all'"},
      {{"render", file, "--frame", "2"}, "there is no frame 2"},
      {{"render", file, "--isa",
        availableInstructionSets().front() == InstructionSet::neon ? "avx2" : "neon"},
       "is not available here"},
      {{"render", file, "--backend", "vulkan"}, "vulkan"},
      {{"render", file, "--backend", "gl", "--order", "documented"}, "gpu order"},
      {{"render", file, "-o", file + "/out.png"}, "out.png"},
      {{"render", file, "-o", folder_ / "out.JPG"}, "out.JPG: this is written only as PNG"},
      {{"render", file, "--frame", "all", "-o", folder_ / "frames/"}, "a file and not a folder"},
      {{"render", folder_ / "absent.json"}, "absent.json"},
      {{"bench", file, "--repeat", "0"}, "--repeat"},
  };
  for (const auto& [arguments, cause] : rows)
    EXPECT_THAT(runS3dref(arguments), testing::FieldsAre(2, "", HasSubstr(cause)));
  EXPECT_THAT(runProgram("s3dref", {"render", file}, "/dev/full"),
              testing::FieldsAre(2, "", HasSubstr("cannot write to standard output")));
}

TEST_F(SceneCommands, HelpListsCommandsAndOptions) {
  EXPECT_THAT(runS3dref({"--help"}), testing::FieldsAre(0, HasSubstr("render"), ""));
  EXPECT_THAT(runS3dref({"help", "--help"}), testing::FieldsAre(0, HasSubstr("render"), ""));
  EXPECT_THAT(runS3dref({"help", "render"}), testing::FieldsAre(0, HasSubstr("--frame N|last|all"), ""));
}

TEST_F(SceneCommands, LimitsBoundMemoryAndTime) {
  std::string calls = kQuadSetUp + useProgram("mov oc, v0") +
                      R"({"call": "configureBackBuffer", "args": [1024, 1024, 0]}, {"call": "clear"},)";
  for (int draw = 0; draw < 5000; ++draw) calls += kDrawQuad;
  const std::string file = save(sceneOf(calls));
  EXPECT_THAT(runS3dref({"render", file, "--max-memory", "8"}),
              testing::FieldsAre(2, "", HasSubstr("past the limit of 8 MiB")));
  EXPECT_THAT(runS3dref({"render", file, "--engine", "reference", "--timeout", "0.1"}),
              testing::FieldsAre(2, "", HasSubstr("--timeout")));
}

TEST_F(SceneCommands, AFlagRaisesTheLimitsOnSize) {
  writePng(folder_ / "wide.png", BitmapData(kMaxImageSide + 1, 1));
  writeFile(folder_ / "long.bin", std::string((1 << 20) + 1, ' '));
  writeFile(folder_ / "flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string wide = folder_ / "wide.json";
  writeFile(
      wide,
      R"({"stage3d": 1, "stage": {"width": 8, "height": 8, "displayList": {"image": "wide.png"}}, "calls": []})");
  const std::string deep = save(std::string(33, '[') + std::string(33, ']'));
  const std::vector<std::string> commands[] = {
      {"diff", folder_ / "wide.png", folder_ / "wide.png"},
      {"check", deep, folder_ / "wide.png", "--mask", folder_ / "wide.png"},
      {"disasm", folder_ / "long.bin"},
      {"check", deep, folder_ / "wide.png"},
      {"render", wide},
      {"model", folder_ / "flat.obj", "--texture", folder_ / "wide.png", "-o", folder_ / "out.png"},
      {"bounds", deep, "-o", folder_ / "out"},
      {"export", deep, "-o", folder_ / "out.swf"},
      {"record", deep, "-o", folder_ / "out"},
      {"explain", deep, "--pixel", "0,0"},
      {"bench", deep},
      {"info", deep},
      {"lint", deep},
      {"test", deep},
      {"render", deep}};
  for (std::vector<std::string> words : commands) {
    const auto refused = runS3dref(words);
    EXPECT_EQ(refused.status, words[0] == "test" ? 1 : 2) << words[0];  // a suite has a case in error
    EXPECT_THAT(refused.out + refused.err, HasSubstr("(--raise-limits raises it)")) << words[0];
    words.insert(words.end(), {"--raise-limits", "2"});
    const auto raised = runS3dref(words);
    EXPECT_THAT(raised.out + raised.err, testing::Not(HasSubstr("the limit of"))) << words[0];
  }
}

TEST_F(SceneCommands, BenchTimesEachFrame) {
  const nlohmann::json result = jsonOf({"bench", saveTwoFrames(), "--repeat", "3", "--json"});
  EXPECT_GT(result["min_ms"], 0);
  EXPECT_GE(result["median_ms"], result["min_ms"]);
  EXPECT_EQ(result["frames"].size(), 2);
}

TEST_F(SceneCommands, InfoDescribesTheProgramOrAScene) {
  const nlohmann::json program = jsonOf({"info", "--json"});
  EXPECT_EQ(program["rules_revision"], kRulesRevision);
  EXPECT_EQ(program["instruction_sets"].back(), "scalar");
  std::vector<std::string> backends;
  for (const auto& backend : program["backends"]) backends.push_back(backend["name"]);
  EXPECT_THAT(backends, testing::ElementsAre("gl", "openfl", "ruffle", "s3dref"));

  const std::string file = save(
      sceneOf(kQuadSetUp + R"({"call": "createTexture", "args": [16, 16, "bgra", false], "id": "wall"},)"));
  EXPECT_THAT(runS3dref({"info", file}).out,
              testing::ContainsRegex("wall +Texture +bgra +16x16 +1024 +512 +896\n"));
  EXPECT_EQ(jsonOf({"info", file, "--json"})["total_bytes"], 4 * 2 * 4 + 6 * 2 + 1024);
}

TEST_F(SceneCommands, LintGivesAVerdict) {
  EXPECT_THAT(runS3dref({"lint", saveTwoFrames()}),
              testing::FieldsAre(0, HasSubstr("baselineConstrained"), ""));
  const Outcome outcome =
      runS3dref({"lint", "--json",
                 save(sceneOf(kQuadSetUp + useProgram("mov ft0, v0 | pow oc, ft0.x, ft0.w") + kDrawQuad))});
  const nlohmann::json finding = nlohmann::json::parse(outcome.out)["findings"][0];
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(finding["rule"], "undefined-value");
  EXPECT_EQ(finding["call"], 10);
  EXPECT_EQ(finding["token"], 2);

  const std::string empty = save(R"({"stage3d": 1, "calls": []})");
  EXPECT_THAT(runS3dref({"lint", empty}), testing::FieldsAre(1, HasSubstr("the scene has no frame"), ""));
  EXPECT_EQ(jsonOf({"lint", empty, "--json"})["findings"][0]["rule"], "no-frame");
}

}  // namespace
}  // namespace s3dref::test
