#include "base/os/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/os/common/input_guard.h"
#include "tests/support/paths.h"

namespace s3dref {
namespace {

auto refusesFile(const std::string& words) {
  return testing::ThrowsMessage<FileError>(testing::HasSubstr(words));
}

TEST(Files, AreReadUpToTheLimit) {
  const test::ScratchFolder folder;
  writeFile(folder / "new/folder/five", "12345");
  EXPECT_EQ(readTextFile(folder / "new/folder/five", {}, 5), "12345");
  EXPECT_THAT([&] { readFile(folder / "new/folder/five", {}, 4); },
              refusesFile("five: larger than the limit of 4"));
  EXPECT_EQ(readTextFile(folder / "new/folder/five", Limits{2}, 3), "12345");
  EXPECT_THAT([&] { readFile("/dev/zero", {}, 100'000); }, refusesFile("larger than the limit"));
  EXPECT_THAT([&] { readFile(folder / "absent"); }, refusesFile("absent: cannot read: No such file"));
  EXPECT_THAT([&] { readFile(folder / "new"); }, refusesFile("new: cannot read: Is a directory"));
}

TEST(Files, PassThroughAPipe) {
  const test::ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const std::string text(200'000, 'x');
  const std::jthread writer([&] { writeFile(folder / "pipe", text); });
  EXPECT_EQ(readTextFile(folder / "pipe"), text);
  EXPECT_TRUE(is_fifo(folder / "pipe"));
}

TEST(Files, KeepTheirLinksAndPermissionsWhenReplaced) {
  const test::ScratchFolder folder;
  writeFile(folder / "real", "old");
  permissions(folder / "real", std::filesystem::perms::owner_all);
  create_symlink(folder / "real", folder / "link");
  writeFile(folder / "link", "new");
  EXPECT_EQ(readTextFile(folder / "real"), "new");
  EXPECT_EQ(status(folder / "real").permissions(), std::filesystem::perms::owner_all);
}

TEST(Files, AreMadeAtTheEndOfALinkToNothing) {
  const test::ScratchFolder folder;
  std::filesystem::create_symlink("real", folder / "link");
  writeFile(folder / "link", "new");
  EXPECT_EQ(readTextFile(folder / "real"), "new");
  std::filesystem::create_symlink("circle", folder / "circle");
  EXPECT_THAT([&] { writeFile(folder / "circle", "new"); }, refusesFile("circle: cannot write"));
}

// In a process of its own, as the guard cannot be lifted.
TEST(FilesDeathTest, AreNoInputsForHavingTheNumberOfOne) {
  const auto tellsThemApart = [] {
    guardInputs();
    const FileStatus input{.number = {1, 7}};
    noteFileRead(input);
    FileStatus later = input;
    later.timeWritten = 1;
    FileStatus longer = input;
    longer.size = 1;
    return isGuardedInput(input) && !isGuardedInput(later) && !isGuardedInput(longer);
  };
  EXPECT_EXIT(std::_Exit(tellsThemApart() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(Files, SurviveAWriteThatRunsOutOfRoom) {
  const test::ScratchFolder folder;
  writeFile(folder / "file", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{10, usual.rlim_max};
  const auto usualHandler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  EXPECT_THAT([&] { writeFile(folder / "file", std::string(100, 'x')); }, refusesFile("file: cannot write"));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usualHandler);

  EXPECT_EQ(readTextFile(folder / "file"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace s3dref
