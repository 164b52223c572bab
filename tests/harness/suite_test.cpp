#include <gmock/gmock.h>

#include <stdexcept>

#include "base/os/files.h"
#include "harness/report/html_report.h"
#include "harness/report/json_report.h"
#include "harness/report/junit_report.h"
#include "harness/report/markdown_report.h"
#include "harness/report/picture_files.h"
#include "harness/report/text_report.h"
#include "harness/run/runner.h"
#include "harness/suites/discovery.h"
#include "harness/suites/merge.h"
#include "tests/support/paths.h"

namespace s3dref::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Suite fruitSuite() {
  const auto judge = [](const Case& subject) -> CaseResult {
    if (subject.name == "red/cherry.json") throw std::runtime_error("a stone");
    if (subject.name == "peel.golden.png")
      return {.status = Status::stale, .messages = {"left over"}, .judged = false};
    if (subject.name != "green/lime.json") return {};
    return {Status::failed,
            {"sour"},
            {{"frame 0",
              {{"psnr", 1.5}, {"outliers", 7}},
              raster::PixelRect::sized(1, 2, 3, 4),
              {{"actual", "AAAA"}}}}};
  };
  return {"test",
          "fruit",
          {"green/apple.json", "green/lime.json", "red/apple.json", "red/cherry.json"},
          {"peel.golden.png"},
          judge,
          [](const std::string& name) {
            return std::vector<std::string>{"test", name};
          }};
}

TEST(Suite, GoesOnAfterACaseThrows) {
  std::vector<std::string> heard;
  RunOptions options{{}, 4};
  options.onResult = [&](const CaseResult& result, std::size_t, std::size_t) {
    heard.push_back(result.name);
  };
  EXPECT_EQ(resultsAsText(runSuite(fruitSuite(), options)),
            "stale   peel.golden.png\n        left over\n"
            "failed  green/lime.json\n        sour\n        $ s3dref test green/lime.json\n"
            "error   red/cherry.json\n        a stone\n        $ s3dref test red/cherry.json\n"
            "1 failed, 1 error, 1 stale, 2 passed\n");
  EXPECT_THAT(heard, ElementsAre("green/apple.json", "green/lime.json", "peel.golden.png", "red/apple.json",
                                 "red/cherry.json"));
}

TEST(Suite, SelectsByFilterAndShard) {
  const auto select = [](std::vector<std::string> filters, Shard shard = {}) {
    return selectedNames(fruitSuite(), {std::move(filters), shard});
  };
  EXPECT_THAT(select({"apple"}), ElementsAre("green/apple.json", "red/apple.json"));
  EXPECT_THAT(select({"r*y", "*me.json"}), ElementsAre("green/lime.json", "red/cherry.json"));
  EXPECT_THAT(select({}, {1, 3}), ElementsAre("green/apple.json", "peel.golden.png", "red/cherry.json"));
  EXPECT_THAT(select({"apple"}, {2, 3}), ElementsAre("red/apple.json"));
  EXPECT_THAT(select({"apple"}, {3, 3}), ElementsAre());
  EXPECT_THROW(select({"plum"}), std::invalid_argument);
  EXPECT_THAT(
      [&] {
        select({"apple", "plum"});
      },
      testing::ThrowsMessage<std::invalid_argument>(HasSubstr("matches 'plum'")));
}

TEST(Suite, MergesIntoTheWholeRunOrNotAtAll) {
  const test::ScratchFolder folder;
  const auto jsonWithoutTimes = [](SuiteResults results) {
    for (CaseResult& result : results.cases) result.seconds = 0;
    return resultsAsJson(results, WithPictures::yes);
  };
  const auto store = [&](const char* name, const Selection& selection) {
    writeFile(folder / name, jsonWithoutTimes(runSuite(fruitSuite(), {selection})));
    return folder / name;
  };
  const auto one = store("one", {{}, {1, 2}});
  const auto two = store("two", {{}, {2, 2}});
  EXPECT_EQ(jsonWithoutTimes(mergeShards({two, one})), jsonWithoutTimes(runSuite(fruitSuite(), {})));

  writeFile(folder / "other", "{}");
  SuiteResults onMesa = readResults(two);
  onMesa.backend = "gl, Mesa 22.3";
  writeFile(folder / "mesa", jsonWithoutTimes(onMesa));
  const std::pair<std::vector<std::filesystem::path>, const char*> refusals[] = {
      {{one}, "shard 2/2 are missing"},
      {{one, two, one}, "already given"},
      {{one, store("filtered", {{"red"}, {2, 2}})}, "filtered: is of another run"},
      {{one, folder / "mesa"}, "mesa: is of the backend 'gl, Mesa 22.3'"},
      {{one, folder / "other"}, "other: not a file of results"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { mergeShards(refusal.first); },
                testing::ThrowsMessage<std::exception>(HasSubstr(refusal.second)));
  }
}

TEST(Suite, FindsScenesAndWhatMayBeDamagedOnes) {
  const test::ScratchFolder folder;
  const std::pair<const char*, const char*> files[] = {
      {"a/scene.JSON", "\xEF\xBB\xBF// note\r\n{\"stage3d\": 1}"},
      {"a/meta.json", R"({"tolerance": 1})"},
      {"cut.json", R"({"stage)"},
      {"emptied.json", "{}"},
      {"emptied.golden.hashes", ""},
      {"no-version.json", R"({"calls": []})"},
      {".git/scene.json", R"({"stage3d": 1})"}};
  for (const auto& [name, text] : files) writeFile(folder / name, text);
  create_directory_symlink(folder.path(), folder / "a/circle");
  EXPECT_THAT(findScenes(folder.path()).names,
              ElementsAre("a/scene.JSON", "cut.json", "emptied.json", "no-version.json"));
}

TEST(Reports, DropPicturesOfPassesBeforeThoseOfFailures) {
  PictureBudget budget;
  CaseResult passed{Status::passed, {}, {{.title = "", .pictures = {{"actual", std::string(9 << 20, 'A')}}}}};
  CaseResult failed = passed;
  failed.status = Status::failed;
  budget.charge(passed);
  budget.charge(failed);
  EXPECT_EQ(passed.exhibits[0].pictures.size(), 0);
  EXPECT_EQ(failed.exhibits[0].pictures.size(), 1);
}

TEST(Reports, KeepThePicturesOfFailuresPastTheBudget) {
  const std::string png(30 << 20, 'A');
  PictureBudget budget;
  for (const bool isPast : {false, true}) {
    CaseResult failed{Status::failed, {}, {{.title = "", .pictures = {{"actual", png}}}}};
    budget.charge(failed);
    EXPECT_EQ(failed.exhibits[0].pictures.at(0).isSetAside(), isPast);
    EXPECT_TRUE(failed.exhibits[0].pictures.at(0).base64Png() == png);
  }
}

TEST(Reports, KeepPictureFilesInTheirFolder) {
  CaseResult result{Status::failed, {}, {{.title = "../x", .pictures = {{"a]]", "AAAA"}}}}};
  result.name = "/../b.png";
  EXPECT_THAT(pictureFilesOf(result, "out"), ElementsAre("out/__/b.png..._x.a__.png"));
}

TEST(Reports, KeepTheSummaryShortEnoughForAComment) {
  SuiteResults results{"test", "folder"};
  results.cases.assign(
      3000,
      {.status = Status::failed, .messages = {"sour"}, .accept = "s3dref\n# x", .name = "`a@2x.png|<b>"});
  const std::string summary = resultsAsMarkdown(results);
  EXPECT_LT(summary.size(), 65536);
  EXPECT_THAT(summary, HasSubstr("| `` `a@2x.png\\|<b> `` |"));
  EXPECT_THAT(summary, HasSubstr(" more.\n\nTo accept a change:\n\n    s3dref\\x0a# x\n"));
}

TEST(Reports, GiveJunitOneClassForEachBackend) {
  SuiteResults results{"conform", "scenes.v2"};
  results.cases = {{.name = "a.json"}};
  results.backend = "gl, Mesa 22.3";
  EXPECT_THAT(resultsAsJunit(results),
              HasSubstr(R"(name="a.json" classname="s3dref.conform scenes_v2 on gl")"));
}

TEST(Reports, ShowTheWarningsOfACaseThatPasses) {
  Suite suite = fruitSuite();
  suite.judge = [](const Case&) { return CaseResult{.warnings = {"a <worm>"}}; };
  const Selection lime{{"lime"}, {}};
  EXPECT_EQ(resultsAsText(runSuite(suite, {lime, 1, Detail::problemsOnly})),
            "passed  green/lime.json\n        warning: a <worm>\n1 passed; 1 with warnings\n");
  const test::ScratchFolder folder;
  writeFile(folder / "results", resultsAsJson(runSuite(suite, {lime}), WithPictures::no));
  const SuiteResults merged = mergeShards({folder / "results"});
  EXPECT_TRUE(merged.passed());
  EXPECT_THAT(resultsAsJunit(merged), HasSubstr("<system-err>warning: a &#60;worm&#62;"));
  EXPECT_THAT(resultsAsHtml(merged), HasSubstr(R"("warnings":["a \u003cworm>"])"));
}

TEST(Reports, KeepNamesAsText) {
  SuiteResults results{"test", "folder"};
  results.counts[0] = 1;
  results.cases = {
      {.status = Status::failed, .messages = {"]]>"}, .name = "</script>\"&\n\x1B\xFF\uFFFE\u00E9"}};
  EXPECT_THAT(resultsAsJunit(results),
              HasSubstr("name=\"&#60;/script&#62;&#34;&#38;&#10;\uFFFD\uFFFD\uFFFD\u00E9\""));
  EXPECT_THAT(resultsAsJunit(results), HasSubstr(R"(<failure message="]]&#62;">)"));
  EXPECT_THAT(resultsAsHtml(results), HasSubstr(R"("name":"\u003c/script>\"&\n\u001b)"));
  EXPECT_THAT(resultsAsText(results), HasSubstr(R"(&\x0a\x1b)"));
  EXPECT_EQ(shellCommand({"test", "a/b.json", "it's $HOME", ""}),
            R"(s3dref test a/b.json 'it'\''s $HOME' '')");
}

}  // namespace
}  // namespace s3dref::harness
