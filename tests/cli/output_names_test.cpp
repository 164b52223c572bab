#include <gmock/gmock.h>

#include "base/os/files.h"
#include "base/os/output_name.h"
#include "tests/cli/program.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

TEST(OutputNames, OfAnotherFormatAreRefusedBeforeAnyInputIsRead) {
  const std::vector<std::string> commands[] = {
      {"test", "absent", "--report", "x.pdf"},
      {"conform", "absent", "--junit", "x.html"},
      {"conform", "absent", "--update", "--known-failures", "x.json"},
      {"merge", "absent", "--results", "x.xml"},
      {"check", "absent", "absent", "-o", "x.jpg"},
      {"check", "absent", "absent", "--widths", "x.html"},
      {"diff", "README.md", "README.md", "-o", "x.txt"},
      {"render", "absent", "-o", "x.txt"},
      {"render", "absent", "-o", "x.Qoi"},
      {"atf", "absent", "-o", "x.dds"},
      {"model", "absent", "-o", "x.obj"},
      {"export", "absent", "-o", "x.png"},
      {"reduce", "absent", "-o", "x.swf"},
      {"asm", "absent", "-o", "x.png"},
      {"asm", "absent", "-o", "x.txt"},
      {"disasm", "absent", "-o", "x.bin"}};
  for (const std::vector<std::string>& words : commands) {
    EXPECT_THAT(runS3dref(words),
                testing::FieldsAre(2, "", testing::HasSubstr(words.back() + ": this is written only as")));
  }
}

TEST(OutputNames, ThatPromiseNothingElseWillDo) {
  const ScratchFolder folder;
  writeFile(folder / "shot.x7Qa", "");
  writeFile(folder / "empty.jpg", "");
  for (const char* name :
       {"x.PNG", "x", ".x", "a.d/x", "x.12", "tmp.k3JdUw91Zp", "x.aBcDeF", "shot.x7Qa", "/dev/stdout"})
    EXPECT_NO_THROW(requireNameFor(OutputFormat::png, folder.path() / name)) << name;
  EXPECT_THROW(requireNameFor(OutputFormat::png, folder / "empty.jpg"), FileError);
  for (const char* name : {"x.agal", "x.vert", "x"}) {
    EXPECT_NO_THROW(requireNameFor(OutputFormat::bytecode, name)) << name;
    EXPECT_NO_THROW(requireNameFor(OutputFormat::text, name)) << name;
  }
  const std::string scenes = "tests/install/releases/0.1/scenes";
  EXPECT_EQ(runS3dref({"diff", scenes, scenes, "-o", folder / "out.d"}).status, 0);
  EXPECT_EQ(runS3dref({"bounds", scenes + "/floor.json", "-o", folder / "floor.json"}).status, 0);
}

}  // namespace
}  // namespace s3dref::test
