#include <gmock/gmock.h>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "tests/cli/program.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

class DiffOfFolders : public testing::Test {
 protected:
  DiffOfFolders() { put("same.png", "two.jpg", "two.jpg"); }  // the extension need not be true

  void put(const std::string& name, const std::string& expected, const std::string& actual) {
    writeFile(folder_ / "old" / name, readFile("tests/base/images/" + expected));
    writeFile(folder_ / "new" / name, readFile("tests/base/images/" + actual));
  }

  Outcome diff() { return runS3dref({"diff", folder_ / "old", folder_ / "new", "-o", folder_ / "out"}); }

  ScratchFolder folder_;
};

TEST_F(DiffOfFolders, FindsAChangeInAnyFormatAndInHiddenFolders) {
  for (const std::string name : {"a.JPG", "b.webp", ".mobile/c.jpeg", "snapshot"}) {
    put(name, "two.jpg", "translucent.webp");
    EXPECT_EQ(diff().status, 1) << name;
    EXPECT_EQ(readPng(folder_ / "out" / (name + ".png")).width, 32);
    put(name, "two.jpg", "progressive.jpg");
    EXPECT_EQ(diff().status, 0) << name;
  }
}

TEST_F(DiffOfFolders, PassesOverWhatIsNoPictureOfTheUsers) {
  for (const char* name : {".git/a.png", "sub/.svn/a.png", "._same.png", "sub/._b.png", "notes.txt"})
    writeFile(folder_ / "new" / name, "other");
  EXPECT_EQ(diff().status, 0);
}

TEST_F(DiffOfFolders, APictureThatCannotBeComparedIsAnErrorEvenIfUnchanged) {
  put("moving.webp", "animated.webp", "animated.webp");
  for (const char* side : {"old", "new"}) writeFile(folder_ / side / "b.gif", "GIF89a");
  const Outcome outcome = diff();
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::HasSubstr("moving.webp: it holds an animation"));
  EXPECT_THAT(outcome.out, testing::HasSubstr("b.gif: not a PNG, JPEG or WebP file: it is GIF"));
}

TEST(SceneSearch, PassesOverMacAttributesAndHiddenFolders) {
  const ScratchFolder folder;
  for (const char* name : {"a.json", "._a.json", "._b.golden.png", ".cache/c.json"})
    writeFile(folder / name, "damaged");
  EXPECT_EQ(runS3dref({"test", folder.path(), "--list"}).out, "a.json\n");
}

}  // namespace
}  // namespace s3dref::test
