#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "base/os/files.h"
#include "scene/model/script.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::HasSubstr;

class Conform : public testing::Test {
 protected:
  using Statuses = std::map<std::string, std::string>;

  void addScene(const std::string& name, const std::string& description,
                const std::string& calls = kQuadSetUp) const {
    writeFile(scenes / name, sceneOf(calls, fmt::format(R"("description": "{}",)", description)));
  }

  Outcome onUnruly(std::vector<std::string> words, const std::string& fault = "none") const {
    const std::string program = S3DREF_PROGRAMS "/s3dref";
    words.insert(words.end(), {"--backend", "tests/cli/unruly_backend.py", "--backend-arg", program,
                               "--backend-arg", fault, "--backend-arg", folder / "pids"});
    return runS3dref(words);
  }

  static Statuses statusesIn(const Outcome& outcome) {
    const nlohmann::json report = nlohmann::json::parse(outcome.out);
    Statuses statuses;
    for (const nlohmann::json& result : report.at("results"))
      statuses[result.at("name")] = result.at("status");
    return statuses;
  }

  // Of those that the backend wrote down, how many still run once they have had ample time to go.
  int survivors() const {
    const auto runs = [](int process) {
      std::string status;
      std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
      return !status.empty() && status.find(") Z") == std::string::npos;
    };
    int backend = 0;
    int helper = 0;
    EXPECT_TRUE(std::ifstream(folder / "pids") >> backend >> helper);
    for (int wait = 0; wait < 3000 && (runs(backend) || runs(helper)); ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return (runs(backend) ? 1 : 0) + (runs(helper) ? 1 : 0);
  }

  const ScratchFolder folder;
  const std::filesystem::path scenes = folder / "scenes";
  const std::string additive = R"({"call": "setBlendFactors", "args": ["one", "one"]},)";
  const std::string twoGreys =
      kQuadSetUp + useProgram("mov oc, fc0", "mov op, va0") + fragmentConstants("0.25, 0.25, 0.25, 1") +
      R"({"call": "setDepthTest", "args": [false, "always"]},)" + kDrawQuad + additive + kDrawQuad;
};

TEST_F(Conform, JudgesOneFrameByItsOwnCallsAndNamesThemAsTheSceneDoes) {
  const std::string opaque = R"({"call": "setBlendFactors", "args": ["one", "zero"]},)";
  const std::string nextFrame = R"({"call": "present"}, {"call": "clear"},)";
  addScene("long.json", "",
           twoGreys + nextFrame + opaque + kDrawQuad + nextFrame + kDrawQuad + additive + kDrawQuad);
  const auto ofFrame = [&](const std::string& frame) {
    return onUnruly({"conform", scenes, "--frame", frame}, "additive-is-opaque");
  };
  EXPECT_EQ(ofFrame("1").status, 0);
  const scene::Script script = scene::loadScript(scenes / "long.json");
  const std::string lastDraw = describeCall(script, script.calls[script.calls.size() - 2]);
  EXPECT_THAT(ofFrame("last").out,
              testing::AllOf(HasSubstr("frame 2: 1024 pixels"), HasSubstr("is out of range: " + lastDraw),
                             HasSubstr("--frame last")));
  EXPECT_THAT(ofFrame("all").out, HasSubstr("2 of the 3 frames fail"));
  EXPECT_THAT(ofFrame("3").out, HasSubstr("there is no frame 3"));

  const std::string small = folder / "small.json";
  EXPECT_EQ(
      onUnruly({"reduce", scenes / "long.json", "--frame", "2", "-o", small}, "additive-is-opaque").status,
      0);
  EXPECT_EQ(scene::loadScript(small).frameCount, 1);
}

TEST_F(Conform, RunsTheInstalledSuiteOnTheExampleBackend) {
  addScene("clear.json", "", R"({"call": "configureBackBuffer", "args": [8, 32, 0], "throws": 3780},
    {"call": "configureBackBuffer", "args": [40, 32, 0]}, {"call": "clear", "args": [0.2, 0.4, 1]},)");
  const std::string example = "examples/clear_backend.py";
  EXPECT_THAT(runS3dref({"conform", scenes, "--backend", example}).out,
              testing::StartsWith("1 passed on Clear only, 1;"));
  EXPECT_EQ(runS3dref({"render", scenes / "clear.json", "--backend", example}).out,
            runS3dref({"render", scenes / "clear.json"}).out);

  const Outcome suite = runS3dref({"conform", "--backend", example, "--filter", "vertices/float1", "--json"});
  EXPECT_EQ(suite.status, 1);
  EXPECT_EQ(statusesIn(suite), (Statuses{{"vertices/float1.json", "unsupported"}}));
}

TEST_F(Conform, GivesEachMishapItsOwnResultAndGoesOn) {
  addScene("a.json", "crash");
  addScene("b.json", "babble");
  addScene("c.json", "lose the frame");
  addScene("d.json", "no frames");
  addScene("e.json", "refuse");
  addScene("f.json", "give up");
  addScene("g.json", "an invalid scene", R"({"call": "setCulling", "args": ["up"]},)");
  addScene("h.json", "");
  const Outcome outcome = onUnruly({"conform", scenes, "--json", "--junit", folder / "junit.xml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(statusesIn(outcome), (Statuses{{"a.json", "crashed"},
                                           {"b.json", "garbled"},
                                           {"c.json", "garbled"},
                                           {"d.json", "failed"},
                                           {"e.json", "unsupported"},
                                           {"f.json", "failed"},
                                           {"g.json", "error"},
                                           {"h.json", "passed"}}));
  EXPECT_THAT(readTextFile(folder / "junit.xml"), HasSubstr(R"(tests="8" failures="5" errors="1")"));
}

TEST_F(Conform, LeavesNothingRunningAfterATimeOut) {
  addScene("hang.json", "hang");
  EXPECT_EQ(statusesIn(onUnruly({"conform", scenes, "--json", "--backend-timeout", "4"})),
            (Statuses{{"hang.json", "timeout"}}));
  EXPECT_EQ(survivors(), 0);
}

TEST_F(Conform, LeavesNothingRunningWhenItIsKilled) {
  addScene("kill.json", "kill the judge");
  EXPECT_EQ(onUnruly({"conform", scenes}).status, 128 + SIGKILL);
  EXPECT_EQ(survivors(), 0);
}

TEST_F(Conform, RefusesABackendThatDoesNotStart) {
  addScene("a.json", "");
  for (const char* backend : {"no-such-name", "./no-such-file", "/bin/true", "/bin/pwd"}) {
    const Outcome outcome = runS3dref({"conform", scenes, "--backend", backend});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(backend));
  }
}

TEST_F(Conform, NeedsABackendOnlyToJudge) {
  addScene("a.json", "");
  EXPECT_THAT(runS3dref({"conform", scenes, "--list"}), testing::FieldsAre(0, "a.json\n", ""));
  EXPECT_THAT(runS3dref({"conform", scenes}), testing::FieldsAre(2, "", HasSubstr("--backend is required")));
}

TEST_F(Conform, ComparesErrorNumbers) {
  writeFile(scenes / "errors.json", R"({"stage3d": 1, "description": "wrong errors", "calls": [
    {"call": "setCulling", "args": ["up"], "throws": 2008}, {"call": "setCulling", "args": [null], "throws": 2007},
    {"call": "setCulling", "args": ["back"]}]})");
  const Outcome outcome = onUnruly({"conform", scenes});
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("call 0")));
  EXPECT_THAT(outcome.out, HasSubstr("call 1 (setCulling) should throw 2007, but succeeded"));
  EXPECT_THAT(outcome.out,
              HasSubstr("call 2 (setCulling) should succeed, but threw an error with no number"));
}

TEST_F(Conform, NamesTheFirstBadDrawEvenIfItGoesIntoATexture) {
  // Calls 15 and 16 are drawn additively; only the last draw shows that.
  addScene("texture.json", "",
           kQuadSetUp + useProgram("mov oc, fc0", "mov op, va0") + fragmentConstants("0.25, 0.25, 0.25, 1") +
               R"(
    {"call": "createTexture", "args": [64, 16, "bgra", true], "id": "target"},
    {"call": "setRenderToTexture", "args": [{"ref": "target"}]}, {"call": "clear", "args": [0.25]},)" +
               additive + kDrawQuad + kDrawQuad + R"({"call": "setRenderToBackBuffer"},
    {"call": "setBlendFactors", "args": ["one", "zero"]}, {"on": "shader", "call": "dispose"},)" +
               useProgram("tex oc, v0, fs0 <2d>") +
               R"({"call": "setTextureAt", "args": [0, {"ref": "target"}]},)" + kDrawQuad);
  const Outcome outcome = onUnruly({"conform", scenes}, "additive-is-opaque");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("its target is out of range: [^\n]*call 15 \\(drawTriangles"));
}

TEST_F(Conform, NamesABadDrawIntoACubeThatIsNotYetComplete) {
  const auto startFace = [](int face) {
    return fmt::format(R"({{"call": "setRenderToTexture", "args": [{{"ref": "cube"}}, false, 0, {}]}},)",
                       face) +
           R"({"call": "clear", "args": [0.25]},)";
  };
  // Call 15 draws into the first face.
  std::string calls = kQuadSetUp + useProgram("mov oc, fc0", "mov op, va0") +
                      fragmentConstants("0.25, 0.25, 0.25, 1") + additive +
                      R"({"call": "createCubeTexture", "args": [16, "bgra", true], "id": "cube"},)" +
                      startFace(0) + kDrawQuad;
  for (int face = 1; face < 6; ++face) calls += startFace(face);
  addScene("cube.json", "",
           calls + R"({"call": "setRenderToBackBuffer"}, {"on": "shader", "call": "dispose"},)" +
               useProgram("tex oc, v0.wxyw, fs0 <cube>") +
               R"({"call": "setTextureAt", "args": [0, {"ref": "cube"}]},)" + kDrawQuad);
  EXPECT_THAT(onUnruly({"conform", scenes}, "additive-is-opaque").out,
              testing::ContainsRegex("its target is out of range: [^\n]*call 15 \\(drawTriangles"));
}

TEST_F(Conform, DoesNotBlameAClearThatWaitsForItsDraw) {
  addScene("greys.json", "", twoGreys);
  EXPECT_THAT(onUnruly({"conform", scenes}, "additive-is-opaque,clear-needs-a-draw").out,
              testing::ContainsRegex("its target is out of range: [^\n]*call 14 \\(drawTriangles"));
}

TEST_F(Conform, ExcusesOnlyTheReadingsOfOpenBehaviour) {
  addScene("open.json", "[open: blending] It may differ.", twoGreys);
  EXPECT_EQ(onUnruly({"conform", scenes}, "additive-is-opaque").status, 1);

  const std::string file = std::filesystem::path(scenes) / "open.json";
  onUnruly({"render", file, "-o", std::filesystem::path(scenes) / "opaque.png"}, "additive-is-opaque");
  writeFile(file, R"({"readings": [{"image": "opaque.png"}], )" + readTextFile(file).substr(1));
  const Outcome outcome = onUnruly({"conform", scenes, "--json"}, "additive-is-opaque");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(statusesIn(outcome), (Statuses{{"open.json", "open"}}));
}

TEST_F(Conform, FailsOnlyOnAChangeFromTheKnownFailures) {
  addScene("blend 1.json", "", twoGreys);
  addScene("fine.json", "");
  addScene("lacking.json", "refuse");
  const std::filesystem::path list = folder / "known.txt";
  const std::vector<std::string> words = {"conform", scenes, "--known-failures", list, "--json"};
  writeFile(list,
            "\xEF\xBB\xBF# Ours\r\n\r\n# Bug 7\r\nCrashed\tblend 1.json # since May\r\nfailed gone.json\r\n");
  EXPECT_EQ(statusesIn(onUnruly(words, "additive-is-opaque")), (Statuses{{"blend 1.json", "failed"},
                                                                         {"fine.json", "passed"},
                                                                         {"gone.json", "stale"},
                                                                         {"lacking.json", "failed"}}));

  EXPECT_EQ(onUnruly({"conform", scenes, "--known-failures", list, "--update"}, "additive-is-opaque").status,
            0);
  EXPECT_THAT(readTextFile(list),
              testing::MatchesRegex(
                  "# Ours\n\n# Bug 7\nfailed blend 1.json # way: pixels=[0-9]+ levels=6. # since May\n"
                  "unsupported lacking.json\n"));
  const Outcome same = onUnruly(words, "additive-is-opaque");
  EXPECT_EQ(same.status, 0);
  EXPECT_EQ(statusesIn(same).at("blend 1.json"), "known");
  const Outcome mended = onUnruly(words);
  EXPECT_EQ(mended.status, 1);
  EXPECT_EQ(statusesIn(mended).at("blend 1.json"), "fixed");

  writeFile(list, "\nfaild a.json\n");
  EXPECT_THAT(onUnruly(words).err, HasSubstr("known.txt:2: "));
}

TEST_F(Conform, KnowsAFailureOnlyInTheWayThatWasListed) {
  addScene("a.json", "", twoGreys);
  const std::filesystem::path list = folder / "known.txt";
  const auto statusWith = [&](const std::string& fault) {
    return statusesIn(onUnruly({"conform", scenes, "--known-failures", list, "--json"}, fault)).at("a.json");
  };
  const std::vector<std::string> faults = {"additive-is-opaque", "wider", "no-frames", "frames-twice"};
  for (const std::string& listed : faults) {
    onUnruly({"conform", scenes, "--known-failures", list, "--update"}, listed);
    for (const std::string& fault : faults)
      EXPECT_EQ(statusWith(fault), fault == listed ? "known" : "failed") << listed << ", then " << fault;
  }
  writeFile(list, "failed a.json\n");
  EXPECT_EQ(statusWith("additive-is-opaque"), "known");
  EXPECT_EQ(statusWith("no-frames"), "failed");
}

TEST_F(Conform, DoesNotPassARunThatJudgedNoScene) {
  addScene("a.json", "refuse");
  addScene("b.json", "refuse");
  const std::string list = folder / "known.txt";
  const std::string junit = folder / "junit.xml";
  const auto saysSo = testing::FieldsAre(1, HasSubstr("no scene was judged"), testing::_);
  EXPECT_THAT(onUnruly({"conform", scenes, "--junit", junit}), saysSo);
  EXPECT_THAT(readTextFile(junit), HasSubstr(R"(tests="3" failures="1")"));
  EXPECT_THAT(readTextFile(junit), HasSubstr(R"(<failure message="no scene was judged">)"));
  writeFile(list, "failed gone.json\n");
  EXPECT_THAT(onUnruly({"conform", scenes, "--known-failures", list, "--update"}), saysSo);
  EXPECT_THAT(onUnruly({"conform", scenes, "--known-failures", list, "--json"}), saysSo);
  EXPECT_THAT(runS3dref({"fuzz", "--count", "2", "--backend", "examples/clear_backend.py"}), saysSo);

  const auto inShards = [&] {
    std::vector<std::string> words = {"merge"};
    for (const std::string index : {"1", "2", "3"}) {
      words.push_back(folder / index);
      EXPECT_EQ(onUnruly({"conform", scenes, "--shard", index + "/3", "--results", words.back()}).status, 0);
    }
    return runS3dref(words);
  };
  EXPECT_THAT(inShards(), saysSo);
  addScene("b.json", "");
  EXPECT_EQ(inShards().status, 0);
}

TEST_F(Conform, MergesOnlyShardsThatWereJudgedAlike) {
  addScene("a.json", "");
  addScene("b.json", "");
  const std::string list = folder / "known.txt";
  writeFile(list, "failed gone.json\n");
  onUnruly({"conform", scenes, "--shard", "1/2", "--known-failures", list, "--results", folder / "1"});
  const auto mergeWith = [&](std::vector<std::string> words, const std::string& fault = "none") {
    words.insert(words.begin(),
                 {"conform", scenes, "--shard", "2/2", "--known-failures", list, "--results", folder / "2"});
    onUnruly(words, fault);
    return runS3dref({"merge", folder / "1", folder / "2"});
  };
  writeFile(list, "# A note\r\nfailed gone.json\r\n");
  EXPECT_EQ(mergeWith({"--threads", "1", "--no-diagnosis", "--precision", "desktop"}).status, 0);
  EXPECT_THAT(mergeWith({"--precision", "mobile"}).err, HasSubstr("differ in their options"));
  EXPECT_THAT(mergeWith({}, "max-is-min").err, HasSubstr("differ in their options"));
  writeFile(list, "failed gone.json\ncrashed a.json\n");
  EXPECT_THAT(mergeWith({}).err, HasSubstr("differ in their known failures"));
}

TEST_F(Conform, ListsNoNameThatItCouldNotReadBack) {
  for (const char* name : {"a#1.json", "b # 2.json", "c\n3.json", " d.json", "# e.json"})
    addScene(name, "give up");
  const std::filesystem::path list = folder / "known.txt";
  EXPECT_EQ(onUnruly({"conform", scenes, "--known-failures", list, "--update"}).status, 1);
  EXPECT_EQ(readTextFile(list), "failed a#1.json # way: no-frame\n");
}

TEST_F(Conform, ReducingLeavesASceneThatCanBeJudged) {
  addScene("lost.json", "give up");
  const std::filesystem::path small = folder / "small.json";
  ASSERT_EQ(onUnruly({"reduce", scenes / "lost.json", "-o", small}).status, 0);
  EXPECT_EQ(scene::loadScript(small).frameCount, 1);
}

TEST_F(Conform, ReducingKeepsTheFaultThatItStartedWith) {
  addScene("greys.json", "", twoGreys);
  const std::filesystem::path small = folder / "small.json";
  ASSERT_EQ(onUnruly({"reduce", scenes / "greys.json", "-o", small}, "additive-is-opaque,clear-needs-a-draw")
                .status,
            0);
  EXPECT_EQ(onUnruly({"conform", small}, "additive-is-opaque").status, 1);
  EXPECT_EQ(onUnruly({"conform", small}, "clear-needs-a-draw").status, 0);
}

TEST_F(Conform, JudgesACaptureAsItWouldTheBackend) {
  addScene("right.json", "");
  addScene("sub/wrong.json", "", twoGreys);
  for (const std::string wish : {"crash", "refuse", "wrong errors"})
    addScene(wish + ".json", wish, kQuadSetUp + fragmentConstants(fmt::format("{}, 0, 0, 0", wish.size())));
  const std::filesystem::path capture = folder / "capture";
  ASSERT_EQ(onUnruly({"capture", scenes, "--fuzz", "2", "-o", capture}, "additive-is-opaque").status, 0);
  Statuses expected = statusesIn(onUnruly({"conform", scenes, "--json"}, "additive-is-opaque"));
  EXPECT_EQ(expected["sub/wrong.json"], "failed");
  expected["fuzz/seed-1.json"] = expected["fuzz/seed-2.json"] = "passed";

  remove_all(scenes);
  const std::filesystem::path moved = folder / "elsewhere";
  rename(capture, moved);
  const Outcome later = runS3dref({"conform", moved, "--json"});
  EXPECT_EQ(statusesIn(later), expected);
  EXPECT_THAT(later.out, HasSubstr("Unruly"));
  EXPECT_THAT(runS3dref({"capture", moved / "scenes", "--backend", "s3dref", "-o", moved}).err,
              HasSubstr("another backend"));
}

TEST_F(Conform, KeepsACaptureThatBrokeOffAndDoesNotPassIt) {
  addScene("a.json", "", twoGreys);
  addScene("b.json", "kill the judge");
  const std::filesystem::path capture = folder / "capture";
  ASSERT_EQ(onUnruly({"capture", scenes, "-o", capture}).status, 128 + SIGKILL);
  EXPECT_EQ(statusesIn(runS3dref({"conform", capture, "--json"})),
            (Statuses{{"a.json", "passed"}, {"b.json", "failed"}}));
}

TEST_F(Conform, FuzzingPassesOurOwnEngineAndJudgesNearlyAll) {
  const Outcome outcome = runS3dref({"fuzz", "--backend", "s3dref", "--count", "8", "--json", "-o", scenes});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_GT(nlohmann::json::parse(outcome.out).at("judged_share"), 0.9);
  EXPECT_FALSE(exists(scenes));
}

TEST_F(Conform, FuzzingFindsAFaultAndReducingIsolatesIt) {
  const Outcome found = onUnruly({"fuzz", "--count", "10", "--no-diagnosis", "-o", scenes}, "max-is-min");
  ASSERT_EQ(found.status, 1) << found.err;
  const std::filesystem::path saved =
      *std::set<std::filesystem::path>(std::filesystem::directory_iterator(scenes), {}).begin();
  EXPECT_THAT(readTextFile(saved), HasSubstr(R"("profile": "baseline")"));  // as the backend asks

  const std::filesystem::path small = folder / "small.json";
  EXPECT_EQ(onUnruly({"reduce", saved, "-o", small}).status, 2);
  EXPECT_EQ(onUnruly({"reduce", saved, "-o", saved}, "max-is-min").status, 2);
  ASSERT_EQ(onUnruly({"reduce", saved, "-o", small}, "max-is-min").status, 0);
  EXPECT_EQ(onUnruly({"conform", small, "--no-diagnosis"}, "max-is-min").status, 1);
  EXPECT_EQ(onUnruly({"conform", small}).status, 0);
  EXPECT_THAT(readTextFile(small), HasSubstr("\"max "));
  EXPECT_LE(scene::loadScript(small).calls.size(), 25U);
  EXPECT_LE(file_size(small), 3000U);
}

}  // namespace
}  // namespace s3dref::test
