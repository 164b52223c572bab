#include <gmock/gmock.h>

#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

class AgalMessages : public testing::Test {
 protected:
  Outcome runOn(const std::string& command, const std::string& contents) {
    writeFile(folder / "input", contents);
    return runS3dref({command, folder / "input"});
  }

  const ScratchFolder folder;
};

TEST_F(AgalMessages, AnUploadErrorQuotesItsInstruction) {
  const auto errorOf = [&](const std::string& fragment, const std::string& vertex) {
    return runOn("render", sceneOf(useProgram(fragment, vertex))).err;
  };
  EXPECT_THAT(errorOf("mov ft0, fc0 | add oc, ft0, ft1", "mov op, va0"),
              testing::AllOf(testing::HasSubstr("Error #3647: AGAL validation failed:"),
                             testing::EndsWith("(in 'add oc, ft0, ft1')\n")));
  EXPECT_THAT(errorOf("mov ft0, v1 | mov oc, ft0", "mov op, va0"), testing::HasSubstr("(in 'mov ft0, v1')"));
  EXPECT_THAT(errorOf("mov oc, fc0", "mov v0.xy, va0 | mov op, va0"),
              testing::HasSubstr("(in 'mov v0.xy, va0')"));
  EXPECT_THAT(errorOf("mov oc, fc0", "mov op.xy, va0"), testing::HasSubstr("(in 'mov op.xy, va0')"));
}

TEST_F(AgalMessages, AsmAndDisasmQuoteItToo) {
  EXPECT_THAT(runOn("asm", "mov op, vt2\n").err, testing::HasSubstr("(in 'mov op, vt2')"));
  ASSERT_EQ(runS3dref({"asm", folder / "input", "-o", folder / "code"}).status, 0);
  EXPECT_THAT(runS3dref({"disasm", folder / "code"}).err, testing::HasSubstr("(in 'mov op, vt2')"));
  EXPECT_THAT(runOn("asm", "mov op, va0 | add v0,\tva1 | mov v1, va0 // why").err,
              testing::EndsWith("not 2 (in 'add v0, va1')\n"));
  EXPECT_THAT(runOn("asm", "mov op, \x1B[0m").err, testing::EndsWith("(in 'mov op, \\x1B[0m')\n"));
}

TEST_F(AgalMessages, AFileWithNoInstructionIsAnError) {
  for (const std::string text : {"", " \r\n\t\n", "// vertex program, version 1\n", "\xEF\xBB\xBF"}) {
    EXPECT_THAT(runOn("asm", text), testing::FieldsAre(2, "", testing::HasSubstr("no instruction")));
  }
  EXPECT_THAT(runOn("disasm", ""), testing::FieldsAre(2, "", testing::HasSubstr("empty")));
  EXPECT_THAT(runOn("disasm", std::string("\xA0\1\0\0\0\xA1\0", 7)),
              testing::FieldsAre(2, "", testing::HasSubstr("no instruction")));
}

TEST_F(AgalMessages, EveryKindOfLineEndGivesTheSamePlace) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const auto afterTwoLines = [&](const char* first, const char* second, const char* third) {
      return std::string(first).append(end).append(second).append(end).append(third);
    };
    EXPECT_THAT(runOn("asm", afterTwoLines("// why", "mov op, va0", " mvo v0, va0")).err,
                testing::HasSubstr("input:3:2: "));
    const char* start = R"({"stage3d": 1, // why)";
    EXPECT_THAT(runOn("render", afterTwoLines(start, R"("calls": [)", " 7]}")).err,
                testing::HasSubstr("input:3:2: "));
    EXPECT_THAT(runOn("lint", afterTwoLines(start, R"("calls": [)", R"({"call": "present"}]})")).out,
                testing::HasSubstr("input:3: call 0"));
  }
}

}  // namespace
}  // namespace s3dref::test
