// No test here depends on how long anything takes.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

class BenchCommand : public testing::Test {
 protected:
  BenchCommand() {
    for (const char* name : {"a.json", "b.json"})
      writeFile(folder / "scenes" / name, sceneOf(R"({"call": "configureBackBuffer", "args": [32, 32, 0]},
        {"call": "clear"}, {"call": "present"}, {"call": "clear"},)"));
  }

  Outcome bench(std::vector<std::string> words) const {
    words.insert(words.begin(), {"bench", folder / "scenes", "--repeat", "10"});
    return runS3dref(words);
  }

  // The words for a side that draws as we do, and gives this as its times.
  static std::vector<std::string> claiming(const std::string& option, const std::string& times) {
    const std::string program = S3DREF_PROGRAMS "/s3dref";
    return {option, "tests/cli/boastful_backend.py", option + "-arg", program, option + "-arg", times};
  }

  static std::vector<std::string> joined(std::vector<std::string> words,
                                         const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  ScratchFolder folder;
};

TEST_F(BenchCommand, SaysWhoseClockItWas) {
  const auto clockOf = [&](const std::vector<std::string>& words) {
    const Outcome outcome = bench(joined(words, {"--json"}));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    const nlohmann::json timing = nlohmann::json::parse(outcome.out)["results"][1]["timing"];
    EXPECT_EQ(timing["rounds_ms"].size(), 10);
    return timing["clock"];
  };
  EXPECT_EQ(clockOf({"--engine", "reference"}), "own");
  EXPECT_EQ(clockOf({"--backend", "examples/clear_backend.py"}), "outside");
}

TEST_F(BenchCommand, RefusesAFrameThatIsNotThere) {
  EXPECT_THAT(bench({"--frame", "7"}),
              testing::FieldsAre(1, testing::HasSubstr("there is no frame 7"), testing::_));
}

TEST_F(BenchCommand, ComparesWithAnotherBackendOrAStoredRun) {
  const std::string stored = folder / "stored.json";
  EXPECT_THAT(
      bench(joined(claiming("--backend", "[900, 2]"),
                   joined(claiming("--against", "[null, 6]"), {"--results", stored}))),
      testing::FieldsAre(0, testing::HasSubstr("3.00 times as fast (3.00 to 3.00) in the mean"), testing::_));
  const std::vector<std::string> slower = joined(claiming("--backend", "[0, 3]"), {"--baseline", stored});
  EXPECT_THAT(bench(slower), testing::FieldsAre(1, testing::HasSubstr("takes 50% longer"), testing::_));
  EXPECT_EQ(bench(joined(slower, {"--tolerance", "60"})).status, 0);

  for (const std::string shard : {"1", "2"})
    bench(joined(slower, {"--shard", shard + "/2", "--results", folder / (shard + ".json")}));
  EXPECT_THAT(
      runS3dref({"merge", folder / "1.json", folder / "2.json"}),
      testing::FieldsAre(1, testing::HasSubstr("0.667 times as fast (0.667 to 0.667) in the mean"), ""));
}

TEST_F(BenchCommand, RefusesTimesAndOptionsThatMakeNoSense) {
  for (const char* times : {"[1]", "[1, -1]", "[1, null]", "[1, 1e300]", "1"})
    EXPECT_THAT(bench(claiming("--backend", times)),
                testing::FieldsAre(1, testing::HasSubstr("2 garbled"), testing::_));
  runS3dref({"conform", folder / "scenes", "--backend", "s3dref", "--results", folder / "conform.json"});
  const std::pair<std::vector<std::string>, const char*> rows[] = {
      {{"--baseline", folder / "conform.json"}, "not results of 'bench'"},
      {{"--baseline", folder / "conform.json", "--against", "s3dref"}, "only one of"},
      {{"--against-arg", "word"}, "need --against"},
      {{"--backend", "examples/clear_backend.py", "--engine", "reference"}, "are for the backend s3dref"},
      {{"--order", "documented"}, "gpu order"}};
  for (const auto& [words, cause] : rows)
    EXPECT_THAT(bench(words), testing::FieldsAre(2, "", testing::HasSubstr(cause)));
}

TEST_F(BenchCommand, HasWorkloadsOfItsOwn) {
  EXPECT_THAT(runS3dref({"bench", "--filter", "draws", "--repeat", "10"}),
              testing::FieldsAre(0, testing::HasSubstr("passed  draws\n"), testing::_));
  EXPECT_EQ(runS3dref({"bench", "--save-workloads", folder / "saved"}).status, 0);
  EXPECT_THAT(runS3dref({"bench", folder / "saved", "--list"}).out,
              testing::HasSubstr("texturing.json\nuploads.json\n"));
}

}  // namespace
}  // namespace s3dref::test
