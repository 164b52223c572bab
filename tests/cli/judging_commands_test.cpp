#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::HasSubstr;

class Judging : public testing::Test {
 protected:
  std::string at(const std::string& name) const { return folder_ / name; }
  bool has(const std::string& name) const { return exists(folder_ / name); }

  // Its output, after checking its exit status.
  static Outcome run(int status, const std::vector<std::string>& words) {
    Outcome outcome = runS3dref(words);
    EXPECT_EQ(outcome.status, status) << testing::PrintToString(words) << '\n' << outcome.out << outcome.err;
    return outcome;
  }

  // Black, but for one pixel.
  std::string image(const std::string& name, std::uint32_t colour = 0xFF000000, int width = 4) const {
    BitmapData pixels(width, 3, 0xFF000000);
    pixels.at(2, 1) = colour;
    writePng(at(name), pixels);
    return at(name);
  }

  // A frame for each list of arguments to clear().
  void clears(const std::string& name, const std::vector<std::string>& frames) const {
    std::string calls = R"({"call": "configureBackBuffer", "args": [32, 32, 0, true]})";
    for (const std::string& values : frames)
      calls += fmt::format(R"(, {{"call": "clear", "args": [{}]}}, {{"call": "present"}})", values);
    writeFile(at(name), fmt::format(R"({{"stage3d": 1, "calls": [{}]}})", calls));
  }

  void replaceText(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = readTextFile(at(name));
    writeFile(at(name), text.replace(text.find(from), from.size(), to));
  }

  std::string test(int status, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"test", folder_.path()});
    return run(status, options).out;
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Judging, DiffMeasuresTwoImages) {
  const std::string one = image("one.png");
  const std::string two = image("two.png", 0xFF330000);
  EXPECT_THAT(run(0, {"diff", one, one}).out, HasSubstr("passed: 0 of 12 pixels differ"));
  const auto json = nlohmann::json::parse(run(1, {"diff", one, two, "--json", "-o", at("out.png")}).out);
  EXPECT_EQ(json["passed"], false);
  EXPECT_EQ(json["differing_pixels"], 1);
  EXPECT_EQ(json["max_difference"], 0x33);
  EXPECT_NEAR(json["psnr"].get<double>(), 29.5424, 1e-4);  // 10 log10(25 * 36)
  EXPECT_EQ(json["bounding_box"].dump(), R"({"height":1,"width":1,"x":2,"y":1})");
  EXPECT_EQ(readPng(at("out.png")).at(2, 1), 0xFFFF0000);

  const std::pair<const char*, std::string> forgiving[] = {
      {"--tolerance", "51"},  {"--max-outliers", "1"}, {"--max-pixels", "1"}, {"--max-ratio", "0.09"},
      {"--threshold", "0.3"}, {"--ignore", "2,1,1,1"}, {"--mask", two}};
  for (const auto& [option, value] : forgiving) run(0, {"diff", one, two, option, value});
  EXPECT_THAT(run(1, {"diff", one, image("wide.png", 0, 5)}).out, HasSubstr("expected 4x3, actual 5x3"));
}

TEST_F(Judging, DiffRefusesBadInput) {
  const std::string good = image("good.png");
  writeFile(at("text.png"), "text, not an image, though as long as the header of one");
  const std::pair<std::vector<std::string>, const char*> refusals[] = {
      {{"diff", at("text.png"), at("text.png")}, "text.png: not a PNG, JPEG or WebP file"},
      {{"diff", good, at("absent.png")}, "absent.png: cannot read"},
      {{"diff", good, at("")}, "two images or two folders"},
      {{"diff", good, good, "-o", good}, "may not be an input"},
      {{"diff", good, good, "--ignore", "1,2,3"}, "is not X,Y,WIDTH,HEIGHT"},
      {{"diff", at(""), at(""), "--shard", "0/2"}, "from 1 to 2"}};
  for (const auto& [words, cause] : refusals) EXPECT_THAT(run(2, words).err, HasSubstr(cause));
}

TEST_F(Judging, DiffFailsIfEveryPixelIsIgnored) {
  const std::string one = image("one.png");
  EXPECT_THAT(run(1, {"diff", one, one, "--ignore", "0,0,4,3"}).out, HasSubstr("nothing was compared"));
  run(0, {"diff", one, one, "--ignore", "0,0,4,2"});
}

TEST_F(Judging, NoOutputReplacesAnInput) {
  const std::string png = image("one.png");
  const std::string mask = image("mask.png", 0xFFFFFFFF);
  clears("a.json", {"0"});
  replaceText("a.json", R"("calls")",
              R"("stage": {"width": 4, "height": 3, "displayList": {"image": "one.png"}}, "calls")");
  test(0, {"--update", "--results", at("results.json")});
  writeFile(at("a.agal"), "mov op, va0");
  run(0, {"asm", at("a.agal"), "-o", at("a.bin")});
  writeFile(at("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  writeFile(at("a.atf"), std::string("ATF\0\0\x0F\3\2\2\1\0\0\x08pixels!!", 21));
  std::filesystem::create_symlink(png, at("link.png"));

  const std::vector<std::string> commands[] = {{"diff", png, mask, "--report", png},
                                               {"diff", png, png, "--junit", at("link.png")},
                                               {"diff", png, png, "--mask", mask, "-o", mask},
                                               {"test", at(""), "--report", at("a.json")},
                                               {"test", at(""), "--update", "--junit", at("a.golden.png")},
                                               {"merge", at("results.json"), "--junit", at("results.json")},
                                               {"render", at("a.json"), "-o", at("./a.json")},
                                               {"render", at("a.json"), "-o", png},
                                               {"asm", at("a.agal"), "-o", at("a.agal")},
                                               {"disasm", at("a.bin"), "-o", at("a.bin")},
                                               {"atf", at("a.atf"), "-o", at("a.atf")},
                                               {"model", at("a.obj"), "--width", "32", "-o", at("a.obj")}};
  for (std::vector<std::string> words : commands) {
    const std::string input = words.back();
    const auto before = readFile(input);
    run(2, words);
    // By a name with no extension, which is not refused for its format.
    words.back() = at("link");
    std::filesystem::remove(at("link"));
    std::filesystem::create_symlink(input, at("link"));
    EXPECT_THAT(run(2, words).err, HasSubstr("this file is an input"));
    EXPECT_EQ(readFile(input), before);
  }
  test(0,
       {"--results", at("results.json")});  // an earlier output is no input, though it lies among the scenes
}

TEST_F(Judging, NoOutputReplacesAnother) {
  const std::string png = image("one.png");
  EXPECT_THAT(run(2, {"diff", png, png, "-o", at("out"), "--junit", at("./out")}).err,
              HasSubstr("is also the file of --output"));
  EXPECT_FALSE(has("out"));
  run(0, {"diff", png, png, "--junit", "/dev/null", "--report", "/dev/null"});
}

TEST_F(Judging, DiffComparesFolders) {
  for (const char* name :
       {"old/same.PNG", "new/same.PNG", "old/gone.png", "new/added.png", "old/a/changed.png", "old/cut.png"})
    image(name);
  image("new/a/changed.png", 0xFF000009);
  writeFile(at("new/cut.png"), "");
  const Outcome outcome =
      run(1, {"diff", at("old"), at("new"), "--tolerance", "2", "-o", at("out"), "--junit", at("junit.xml")});
  EXPECT_THAT(outcome.out, HasSubstr("added.png\n        only the actual folder"));
  EXPECT_THAT(outcome.out, HasSubstr("gone.png\n        only the expected folder"));
  EXPECT_THAT(outcome.out, HasSubstr(at("new/a/changed.png") + " --tolerance 2\n"));
  EXPECT_THAT(outcome.out, testing::EndsWith("2 failed, 1 new, 1 error, 1 passed\n"));
  EXPECT_THAT(outcome.err, testing::EndsWith("[5/5] passed same.PNG\n"));
  EXPECT_THAT(readTextFile(at("junit.xml")), HasSubstr(R"(tests="5" failures="3" errors="1")"));
  EXPECT_TRUE(has("out/a/changed.png"));
  EXPECT_FALSE(has("out/same.PNG"));
}

TEST_F(Judging, TestStoresGoldensAndNoticesEachBuffer) {
  clears("a.json", {"1, 0, 0, 1", "0, 0, 1, 1, 1, 0"});
  EXPECT_THAT(test(1), HasSubstr("a.golden.1.png is missing"));
  EXPECT_THAT(test(0, {"--update"}), HasSubstr("created a.golden.png"));
  EXPECT_EQ(readPng(at("a.golden.png")), BitmapData(32, 32, 0xFFFF0000));
  EXPECT_EQ(readPng(at("a.golden.1.png")), BitmapData(32, 32, 0xFF0000FF));
  EXPECT_EQ(test(0, {"--engine", "reference"}), "1 passed\n");
  EXPECT_EQ(test(0, {"--update"}), "1 passed\n");

  const std::pair<const char*, const char*> changes[] = {
      {"0, 1, 1, 1, 1, 0", "frame 1: 1024 of 1024 pixels differ"},
      {"0, 0, 1, 1, 0.5, 0", "frame 1: the depth buffer differs"},
      {"0, 0, 1, 1, 1, 7", "frame 1: the stencil buffer differs"}};
  for (const auto& [values, message] : changes) {
    clears("a.json", {"1, 0, 0, 1", values});
    const auto json = nlohmann::json::parse(test(1, {"--json", "--engine", "reference"}));
    EXPECT_THAT(json["results"][0]["messages"].get<std::vector<std::string>>(),
                testing::ElementsAre(HasSubstr(message)));
    EXPECT_EQ(json["results"][0]["command"], "s3dref test " + at("a.json") + " --engine reference");
  }
  run(1, {"test", at("a.json")});
}

TEST_F(Judging, ANameSelectsExactlyThatScene) {
  for (const char* name : {"a/screen_1.json", "a/screen_10.json", "b/screen_2.json", "bb/screen_2.json"})
    clears(name, {"0"});
  EXPECT_THAT(test(0, {"--update", "--filter", "screen_1"}), testing::EndsWith("1 updated, 0 passed\n"));
  EXPECT_FALSE(has("a/screen_10.golden.png"));
  EXPECT_EQ(test(0, {"--list", "--filter", "b"}), "b/screen_2.json\n");
  EXPECT_EQ(test(0, {"--list", "--filter", "en_1"}), "a/screen_1.json\na/screen_10.json\n");
  clears("bb/b/screen_2.json", {"0"});
  EXPECT_EQ(test(0, {"--list", "--filter", "b/screen_2"}), "b/screen_2.json\n");
  std::filesystem::remove_all(at("bb/b"));

  run(0, {"test", at("b"), at("a/screen_10.json"), at("b/screen_2.json"), "--update"});
  EXPECT_THAT(test(1), testing::AllOf(HasSubstr("new     bb/screen_2.json"), HasSubstr("1 new, 3 passed")));
  create_directory(std::filesystem::path(at("empty")));
  run(2, {"test", at("a"), at("empty")});
}

TEST_F(Judging, UpdateMissingStoresNoChange) {
  clears("changed.json", {"0", "0"});
  clears("gone.json", {"0"});
  test(0, {"--update"});
  clears("changed.json", {"1", "0"});
  clears("added.json", {"1"});
  for (const char* name : {"gone.json", "changed.golden.1.png"}) std::filesystem::remove(at(name));
  const std::string out = test(1, {"--update-missing"});
  EXPECT_THAT(out, HasSubstr("3 failed, 1 updated"));
  EXPECT_THAT(out, HasSubstr("to accept it: s3dref test " + at("changed.json") + " --update\n"));
  EXPECT_EQ(readPng(at("changed.golden.png")), BitmapData(32, 32, 0xFF000000));
  EXPECT_TRUE(has("gone.golden.png"));
  run(0, {"test", at("added.json")});
  test(2, {"--update", "--update-missing"});
}

TEST_F(Judging, DiffUpdatesButRemovesNothing) {
  image("new/a.png");
  run(0, {"diff", at("old"), at("new"), "--update"});
  image("new/a.png", 0xFF000009);
  image("new/sub/b.png");
  image("old/gone.png");
  writeFile(at("new/cut.png"), "");
  EXPECT_THAT(run(1, {"diff", at("old"), at("new"), "--update-missing"}).out,
              testing::AllOf(HasSubstr("to accept it: s3dref diff " + at("old/a.png") + ' ' +
                                       at("new/a.png") + " --update"),
                             HasSubstr("2 failed, 1 error, 1 updated")));
  EXPECT_TRUE(has("old/sub/b.png"));
  EXPECT_FALSE(has("old/cut.png"));
  run(0, {"diff", at("old/a.png"), at("new/a.png"), "--update"});
  EXPECT_EQ(readFile(at("old/a.png")), readFile(at("new/a.png")));
  run(1, {"diff", at("old"), at("new"), "--update"});
  EXPECT_TRUE(has("old/gone.png"));
  run(2, {"diff", at("other.jpg"), at("new/a.png"), "--update"});
  run(2, {"diff", at("new/inner"), at("new"), "--update"});
  run(2, {"diff", at("old"), at("new"), "--pictures", at("new/out")});
}

TEST_F(Judging, TestWritesThePicturesOfFailuresAndASummary) {
  for (const char* name : {"sub/a.json", "same.json"}) clears(name, {"0"});
  test(0, {"--update"});
  clears("sub/a.json", {"1"});
  test(1, {"--pictures", at("out"), "--junit", at("junit.xml"), "--markdown", at("summary.md")});
  EXPECT_EQ(readPng(at("out/sub/a.json.frame0.actual.png")), BitmapData(32, 32, 0xFFFF0000));
  EXPECT_FALSE(has("out/same.json.frame0.actual.png"));
  EXPECT_TRUE(has("out/sub/a.json.frame0.difference.png"));
  EXPECT_THAT(readTextFile(at("junit.xml")),
              HasSubstr("[[ATTACHMENT|" + at("out/sub/a.json.frame0.difference.png]]")));
  EXPECT_THAT(readTextFile(at("summary.md")),
              testing::AllOf(HasSubstr("| failed | ` sub/a.json ` | ` frame 0: 1024 of"),
                             HasSubstr("\n    s3dref test " + at("sub/a.json") + " --update\n")));
  test(2, {"--markdown", at("summary.md"), "--filter", "absent"});
  EXPECT_FALSE(has("summary.md"));
}

TEST_F(Judging, ScenesShareTheFilesOfAMarkedFolder) {
  image("suite/art/wall.png");
  image("secret.png");
  std::filesystem::create_symlink(at("secret.png"), at("suite/art/link.png"));
  const auto info = [&](int status, const std::string& file) {
    writeFile(at("suite/a/scene.json"),
              fmt::format(R"({{"stage3d": 1, "readings": [{{"image": "{}"}}], "calls": []}})", file));
    return run(status, {"info", at("suite/a")}).err;
  };
  EXPECT_THAT(info(2, "../art/wall.png"), HasSubstr("an empty file s3dref.root"));
  writeFile(at("suite/s3dref.root"), "");
  info(0, "../art/wall.png");
  EXPECT_THAT(info(2, "../../secret.png"), HasSubstr("it is outside the folder of"));
  EXPECT_THAT(info(2, "../art/link.png"), HasSubstr("a link takes it outside"));
}

TEST_F(Judging, UpdateKeepsMessagesOutOfGoldensWhenStandardErrorIsClosed) {
  for (int i = 0; i < 200; ++i) clears(fmt::format("{}.json", i), {"1"});
  const Outcome update = runProgram(
      "/bin/sh", {"-c", R"("$0" test "$1" --update --threads 8 2>&-)", S3DREF_PROGRAMS "/s3dref", at("")});
  EXPECT_EQ(update.status, 0);
  test(0);
}

TEST_F(Judging, TestFailsOnGoldensLeftOverUntilUpdateRemovesThem) {
  clears("kept.json", {"0", "1"});
  clears("gone.json", {"0"});
  test(0, {"--update"});
  std::filesystem::remove(at("gone.json"));
  EXPECT_THAT(test(1), testing::AllOf(HasSubstr("failed  gone.golden.png"), HasSubstr("2 failed, 1 passed")));
  clears("kept.json", {"0"});
  EXPECT_THAT(test(1), HasSubstr("the number of frames is 1, and that of the goldens 2"));
  test(0, {"--update", "--filter", "kept"});
  EXPECT_FALSE(has("kept.golden.1.png"));
  EXPECT_TRUE(has("gone.golden.png"));
  test(0, {"--update"});
  EXPECT_EQ(test(0), "1 passed\n");
}

TEST_F(Judging, UpdateRemovesOnlyWhatItWrote) {
  for (const char* name : {"kept.json", "gone.json", "swapped.json"}) clears(name, {"0"});
  test(0, {"--update"});
  std::filesystem::remove(at("gone.json"));
  std::filesystem::remove(at("swapped.json"));
  const std::vector<std::string> pictures = {"logo.golden.png", "swapped.golden.png", "kept.golden.1.png"};
  for (const std::string& name : pictures) image(name);
  std::filesystem::copy(at("kept.golden.png"), at("copy.golden.png"));
  std::filesystem::copy(at("kept.golden.png"), at("gone.golden.5.png"));
  writeFile(at("logo.golden.hashes"), "d41d8cd9  logo.png");

  EXPECT_THAT(test(0, {"--update"}), HasSubstr("5 stale, 3 updated, 1 passed; 1 with warnings"));
  for (const std::string& name : pictures) EXPECT_TRUE(has(name)) << name;
  for (const char* name : {"copy.golden.png", "gone.golden.5.png", "logo.golden.hashes"})
    EXPECT_TRUE(has(name)) << name;
  EXPECT_FALSE(has("gone.golden.png"));
  test(0);

  std::filesystem::copy(at("kept.golden.png"), at("kept.golden.2.png"));
  EXPECT_THAT(test(1), HasSubstr("kept.golden.2.png is the golden of no frame"));
  test(0, {"--update"});
  EXPECT_FALSE(has("kept.golden.2.png"));
}

TEST_F(Judging, UpdateRemovesTheGoldensOfTheFirstReleaseWithTheLastScene) {
  std::filesystem::copy("tests/install/releases/0.1/scenes", at(""));
  std::filesystem::remove(at("floor.json"));
  EXPECT_THAT(test(1), HasSubstr("3 failed"));
  EXPECT_THAT(test(0, {"--update"}), HasSubstr("3 updated"));
  EXPECT_TRUE(has("tile.png"));
  test(2);
}

TEST_F(Judging, ARunThatCannotFinishLeavesNoEarlierReport) {
  clears("scenes/a.json", {"0"});
  const std::vector<std::string> reports = {"--junit", at("j.xml"), "--report=" + at("r.html"), "--results",
                                            at("r.json")};
  const auto runWithReports = [&](int status, std::vector<std::string> words) {
    words.insert(words.end(), reports.begin(), reports.end());
    run(status, words);
    return std::vector{has("j.xml"), has("r.html"), has("r.json")};
  };
  writeFile(at("endless.json"),
            sceneOf(kQuadSetUp + useProgram("mov oc, v0") +
                        R"({"call": "drawTrianglesInstanced", "args": [{"ref": "faces"}, 2000000000]},)",
                    R"("profile": "standardExtended",)"));
  const std::vector<std::string> refused[] = {
      {"test", at("absent")},
      {"test", at("scenes"), "--filtre", "a"},
      {"test", at("scenes"), "--shard", "3/2"},
      {"test", at("scenes"), "--list", "--filter", "b"},
      {"tset", at("scenes")},
      {"conform", at("scenes")},
      {"merge", at("absent.json")},
      {"check", at("endless.json"), image("a.png"), "--timeout", "0.2"}};
  for (const std::vector<std::string>& words : refused) {
    runWithReports(0, {"test", at("scenes"), "--update"});
    EXPECT_THAT(runWithReports(0, {"test", at("scenes"), "--list"}), testing::Each(true));
    EXPECT_THAT(runWithReports(2, words), testing::Each(false)) << testing::PrintToString(words);
  }

  runWithReports(0, {"test", at("scenes")});
  EXPECT_THAT(runWithReports(2, {"merge", at("./r.json"), at("absent.json")}),
              testing::ElementsAre(false, false, true));
  writeFile(at("j.xml"), "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"pytest\"/>");
  writeFile(at("r.html"), "<!DOCTYPE html><title>s3dref</title>");
  clears("r.json", {"0"});
  EXPECT_THAT(runWithReports(2, {"test", at("absent")}), testing::Each(true));
}

TEST_F(Judging, UpdateStoresNoGoldenThatShowsNoDrawUnlessThatIsThePoint) {
  const std::string noProgram = kQuadSetUp + kDrawQuad;
  writeFile(at("a.json"), sceneOf(noProgram));
  EXPECT_THAT(test(1, {"--update"}),
              testing::AllOf(HasSubstr("the only draw was dropped"), HasSubstr(R"("showsNoDraw": true)")));
  EXPECT_FALSE(has("a.golden.png") || has("a.golden.hashes"));
  writeFile(at("a.json"), sceneOf(noProgram, R"("showsNoDraw": true,)"));
  test(0, {"--update"});
  EXPECT_EQ(test(0), "1 passed\n");

  // A golden that is already stored still holds.
  writeFile(at("a.json"), sceneOf(noProgram));
  EXPECT_THAT(test(0), testing::ContainsRegex("passed  a.json\n +warning: .*the draw was dropped"));
  test(0, {"--update"});
}

TEST_F(Judging, TestExplainsGoldensOfOtherVersions) {
  clears("a.json", {"0"});
  test(0, {"--update"});
  replaceText("a.golden.hashes", R"("rules_revision": )", R"("rules_revision": 9)");
  EXPECT_EQ(test(0), "1 passed\n");
  clears("a.json", {"1"});
  EXPECT_THAT(test(1), HasSubstr("made under rules revision 9"));
  replaceText("a.golden.hashes", R"("s3dref_hashes": 1)", R"("s3dref_hashes": 2)");
  EXPECT_THAT(test(1), HasSubstr("a.golden.hashes:1:19: format 2 needs a later s3dref"));
}

TEST_F(Judging, TestGoesOnPastBadScenesAndKeepsTheirGoldens) {
  clears("breaks.json", {"0"});
  test(0, {"--update"});
  const auto golden = readFile(at("breaks.golden.png"));
  clears("breaks.json", {"1"});
  replaceText("breaks.json", R"("present"})", R"("present"}, {"call": "clear", "throws": 3694})");
  clears("empty.json", {});
  clears("throws.json", {});
  replaceText("throws.json", "]}]", R"(]}, {"call": "setCulling", "args": ["sideways"], "throws": 2008}])");
  writeFile(at("cut.json"), R"({"stage3d": 1, "calls": [)");

  const std::string out = test(1, {"--update"});
  EXPECT_THAT(out, HasSubstr("should throw 3694"));
  EXPECT_THAT(out, HasSubstr("empty.json: tests nothing"));
  EXPECT_THAT(out, testing::EndsWith("1 failed, 2 errors, 1 passed\n"));
  EXPECT_EQ(readFile(at("breaks.golden.png")), golden);
}

TEST_F(Judging, TestGoesOnPastASceneThatRunsOutOfTime) {
  clears("quick.json", {"0"});
  writeFile(at("endless.json"),
            sceneOf(kQuadSetUp + useProgram("mov oc, v0") +
                        R"({"call": "drawTrianglesInstanced", "args": [{"ref": "faces"}, 2000000000]},)",
                    R"("profile": "standardExtended",)"));
  for (const char* engine : {"fast", "reference"}) {
    const Outcome outcome =
        run(1, {"test", at(""), "--update", "--timeout", "0.2", "--engine", engine, "--threads", "1"});
    EXPECT_THAT(outcome.out, testing::ContainsRegex("endless.json:.*limit of 0.2 seconds .--timeout."));
    EXPECT_THAT(outcome.err, testing::EndsWith(" quick.json\n"));
    EXPECT_FALSE(has("endless.golden.png"));
  }
}

TEST_F(Judging, ShardsMergeIntoOneVerdict) {
  test(2);
  for (const char* name : {"a.json", "b.json", "c.json"}) clears(name, {"0"});
  test(0, {"--update"});
  clears("b.json", {"1"});
  EXPECT_EQ(test(0, {"--list", "--shard", "1/2"}), "a.json\nc.json\n");
  writeFile(at("1.json"), test(0, {"--shard", "1/2", "--json"}));
  test(1, {"--shard", "2/2", "--results", at("2.json")});
  EXPECT_EQ(run(1, {"merge", at("1.json"), at("2.json"), "--report", at("all.html")}).out, test(1));
  EXPECT_THAT(readTextFile(at("all.html")), HasSubstr(R"("png":"iVBORw0KGgo)"));
  run(2, {"merge", at("1.json")});
}

TEST_F(Judging, MergeRefusesAShardOfOtherScenesGoldensOrOptions) {
  clears("here/a.json", {"0"});
  clears("here/b.json", {"0"});
  replaceText("here/b.json", R"("calls")",
              R"("stage": {"width": 4, "height": 3, "displayList": {"image": "side.png"}}, "calls")");
  image("here/side.png");
  const auto shard = [&](const char* folder, const std::string& index, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"test", at(folder), "--shard", index + "/2", "--results", at(index)});
    runS3dref(words);
  };
  const auto merge = [&](int status) { return run(status, {"merge", at("1"), at("2")}).err; };
  shard("here", "1", {"--update"});
  shard("here", "2", {"--update"});
  merge(0);
  shard("here", "2");
  merge(2);

  std::filesystem::copy(at("here"), at("there"));
  replaceText("there/a.json", ", ", ",\r\n");
  replaceText("there/a.golden.hashes", "\n", "\r\n");
  shard("there", "1", {"--threads", "3", "--engine", "reference"});
  merge(0);
  shard("there", "1", {"--order", "gpu"});
  EXPECT_THAT(merge(2), HasSubstr("differ in their options"));
  // These are of the case in the other shard, whose file is now out of date.
  image("there/side.png", 0xFF00FF00);
  shard("there", "1");
  EXPECT_THAT(merge(2), HasSubstr("differ in their scenes"));
  image("there/side.png");
  image("there/b.golden.png", 0xFF00FF00);
  shard("there", "1");
  EXPECT_THAT(merge(2), HasSubstr("differ in their goldens"));
}

TEST_F(Judging, MergeRefusesADiffOfOtherPicturesOrRules) {
  for (const char* name : {"old/a.png", "old/b.png", "new/a.png", "new/b.png"}) image(name);
  run(0, {"diff", at("old"), at("new"), "--shard", "2/2", "--results", at("2")});
  const auto mergeAt = [&](int status, const char* tolerance) {
    run(0, {"diff", at("old"), at("new"), "--shard", "1/2", "--results", at("1"), "--tolerance", tolerance});
    return run(status, {"merge", at("1"), at("2")}).err;
  };
  mergeAt(0, "0");
  EXPECT_THAT(mergeAt(2, "9"), HasSubstr("differ in their options"));
  image("old/b.png", 0xFF00FF00);
  EXPECT_THAT(mergeAt(2, "0"), HasSubstr("differ in their expected pictures"));
}

TEST_F(Judging, MergeRefusesRowsThatDoNotAddUp) {
  using Json = nlohmann::json;
  for (const char* name : {"a.json", "b.json", "c.json", "gone.json"}) clears(name, {"0"});
  test(0, {"--update"});
  std::filesystem::remove(at("gone.json"));
  const Json first = Json::parse(test(1, {"--json", "--shard", "1/2"}));
  const Json second = Json::parse(test(0, {"--json", "--shard", "2/2"}));
  const std::function<void(Json&)> damages[] = {[](Json& file) { file["passed"] = true; },
                                                [](Json& file) { file["counts"]["failed"] = 0; },
                                                [](Json& file) { file["results"][0]["status"] = "failed"; },
                                                [](Json& file) { file["results"][0]["name"] = "z.json"; },
                                                [](Json& file) { file["results"][0] = file["results"][1]; },
                                                [](Json& file) {
                                                  file["results"].erase(0);
                                                  file["counts"]["passed"] = 1;
                                                }};
  const auto store = [&](const char* name, Json file, bool asFirstRelease) {
    for (const char* key : {"rows", "made_from"}) {
      if (asFirstRelease) file.erase(key);
    }
    writeFile(at(name), file.dump());
    return at(name);
  };
  for (const bool old : {false, true}) {
    run(1, {"merge", store("1", first, old), store("2", second, old)});
    for (const auto& damage : damages) {
      Json damaged = first;
      damage(damaged);
      EXPECT_THAT(run(2, {"merge", store("1", damaged, old), at("2")}).err, HasSubstr("do not add up"));
    }
  }
  EXPECT_THAT(run(2, {"merge", store("1", first, false), at("2")}).err, HasSubstr("one is of s3dref 0.1.0"));
}

}  // namespace
}  // namespace s3dref::test
