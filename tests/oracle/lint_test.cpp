#include "oracle/lint/lint.h"

#include <gmock/gmock.h>

#include "tests/scene/scene_text.h"

namespace s3dref::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct LintLines {
  std::vector<std::string> lines;
  std::optional<Profile> lowestProfile;
  bool passed;
};

LintLines lintOf(const std::string& calls, const std::string& settings = "") {
  const scene::Script script = scene::parseScript(sceneOf(kQuadSetUp + calls, settings), "s");
  const oracle::LintReport report = oracle::lint(script);
  LintLines result{{}, report.lowestProfile, report.passed()};
  for (const oracle::LintFinding& finding : report.findings)
    result.lines.push_back(oracle::describe(script, finding));
  return result;
}

const std::string kStandardProfile = R"("profile": "standard",)";

TEST(Lint, FindsNothingInAPortableScene) {
  const LintLines result = lintOf(useProgram("mul ft0, v0, v0 | sqt oc, ft0") + kDrawQuad);
  EXPECT_THAT(result.lines, testing::IsEmpty());
  EXPECT_TRUE(result.passed);
  EXPECT_EQ(result.lowestProfile, Profile::baselineConstrained);
}

TEST(Lint, NamesTheCallAndTokenOfEachFinding) {
  struct Row {
    std::string calls;
    std::string finding;
    bool passes = false;
  };
  const std::string indirect = useProgram("mov oc, v0", "mov op, va0 | mov v0, vc[va0.x]");
  const std::string cullAll = R"({"call": "setCulling", "args": ["frontAndBack"]},)";
  const std::vector<Row> rows = {
      {kDrawQuad + kDrawQuad, "call 7 (drawTriangles): warning: the draw was dropped: Error #3600"},
      {kDrawQuad + kDrawQuad, "; and 1 more like it [dropped-draw]"},
      {R"({"call": "present"},)", "call 8 (present): warning: failed silently: Error #3692"},
      {R"({"call": "setCulling", "args": ["x"]},)", "call 7 (setCulling): error: ArgumentError #2008"},
      {useProgram("mov oc, v0.bgra"), "[agal-text]"},
      {useProgram("mov ft0, v0 | sqt oc, ft0.x") + kDrawQuad,
       "call 10 (drawTriangles): warning: fragment program 'shader', token 2 (sqt oc, ft0.x): the root of a "
       "negative"},
      {useProgram("sqt oc, v0.x") + kDrawQuad, "a NaN output"},
      {useProgram("pow oc, v0.x, v0.w") + kDrawQuad,
       "token 1 (pow oc, v0.x, v0.w): a power of a negative number"},
      {indirect + kDrawQuad, "vertex program 'shader', token 2 (mov v0, vc[va0.x]): an index outside"},
      {useProgram("mov oc, v0") + kDrawQuad +
           R"({"call": "clear"}, {"call": "setStencilActions", "args": ["frontAndBack", "never"]},)" +
           kDrawQuad,
       "call 13 (drawTriangles): warning: the depth or stencil at pixel"},
      {useProgram("mov oc, v0 | kil v0.x") + kDrawQuad,
       "note: fragment program 'shader', token 2 (kil v0.x): kil defeats", true},
      {useProgram("mov oc, v0 | mov od.x, v0.z", "mov op, va0 | mov v0, va0", 2) + kDrawQuad,
       "depth output defeats", true},
      {useProgram("mov oc, v0") + R"({"call": "setBlendFactors", "args": ["destinationColor", "zero"]},)" +
           kDrawQuad,
       "call 11 (drawTriangles): note: blending (destinationColor, zero)", true},
      {useProgram("mov oc, v0") + kDrawQuad + R"({"call": "clear"},)",
       "call 10 (drawTriangles): warning: the draw is never shown: its target is cleared"},
      {useProgram("add oc, v0, fc1") + fragmentConstants("1, 1, 1, 1") + kDrawQuad,
       "token 1 (add oc, v0, fc1): fc1 is read but was never set [unset-constant]"},
      {useProgram("m44 oc, v0, fc0") + fragmentConstants("1,0,0,0, 0,1,0,0, 0,0,1,0") + kDrawQuad,
       "fc3 is read but was never set"},
      {indirect + kDrawQuad, "vc0 is read but was never set"},
      {useProgram("mov oc, v0") + kDrawQuad + kDrawQuad,
       "call 11 (drawTriangles): note: the draw touches no pixel: every fragment", true},
      {useProgram("mov oc, v0") + kDrawQuad + cullAll + kDrawQuad,
       "call 12 (drawTriangles): note: the draw touches no pixel: its triangles are culled", true},
      {useProgram("mov oc, v0") + cullAll + kDrawQuad, "s: warning: no draw of the scene touches a pixel"},
  };
  for (const Row& row : rows) {
    const LintLines result = lintOf(row.calls, kStandardProfile);
    EXPECT_THAT(result.lines, testing::Contains(HasSubstr(row.finding)));
    EXPECT_EQ(result.passed, row.passes) << row.finding;
  }
}

TEST(Lint, FindsADrawAfterTheLastPresent) {
  const scene::Script script = scene::parseScript(
      R"({"stage3d": 1, "calls": [)" + kQuadSetUp + useProgram("mov oc, v0") +
          R"({"call": "present"}, {"call": "clear"},)" + kDrawQuad + R"({"call": "clear"}]})",
      "s");
  const oracle::LintReport report = oracle::lint(script);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_THAT(oracle::describe(script, report.findings[0]), HasSubstr("after the last frame [never-shown]"));
  EXPECT_FALSE(report.passed());
}

TEST(Lint, AcceptsSetZerosAStencilOnlyDrawAndDrawsHiddenOnPurpose) {
  const std::string countsFailures = R"({"call": "setDepthTest", "args": [false, "never"]},
    {"call": "setStencilActions", "args": ["frontAndBack", "always", "keep", "invert"]},)";
  const std::string zeros = useProgram("add oc, v0, fc0") + fragmentConstants("0, 0, 0, 0");
  EXPECT_THAT(lintOf(zeros + countsFailures + kDrawQuad).lines, testing::IsEmpty());
  EXPECT_THAT(lintOf(kDrawQuad, R"("showsNoDraw": true,)").lines, testing::IsEmpty());
}

TEST(Lint, FindsTheLowestProfile) {
  const auto lowestFor = [](const std::string& calls) {
    return lintOf(calls, kStandardProfile).lowestProfile;
  };
  EXPECT_EQ(lowestFor(R"({"call": "createRectangleTexture", "args": [3, 3, "bgra", false]},)"),
            Profile::baseline);
  EXPECT_EQ(lowestFor(R"({"call": "createTexture", "args": [4096, 1, "bgra", false]},)"),
            Profile::baselineExtended);
  EXPECT_EQ(lowestFor(useProgram("mov oc, fc0", "mov op, va0", 2)), Profile::standardConstrained);
  EXPECT_EQ(lowestFor(R"({"call": "createTexture", "args": [3, 3, "bgra", false]},)"), std::nullopt);

  const LintLines tooNew = lintOf(R"({"call": "createVertexBufferForInstances", "args": [1, 1, 1]},)");
  EXPECT_THAT(tooNew.lines, ElementsAre(HasSubstr("#3787")));
  EXPECT_EQ(tooNew.lowestProfile, Profile::standardExtended);
}

}  // namespace
}  // namespace s3dref::test
