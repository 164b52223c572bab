#include "conform/known_failures.h"

#include <gmock/gmock.h>

#include "base/os/files.h"
#include "conform/judge/way.h"
#include "tests/support/paths.h"

namespace s3dref::conform {
namespace {

KnownFailures listOf(const std::string& text) {
  const test::ScratchFolder folder;
  writeFile(folder / "known.txt", text);
  return KnownFailures(folder / "known.txt");
}

Trial outOfRange(std::int64_t pixels, int levels, std::size_t frames = 1) {
  oracle::RangeVerdict verdict;
  verdict.failedPixels = pixels;
  verdict.largestExcess = levels;
  Trial trial;
  trial.verdicts.assign(frames, verdict);
  return trial;
}

Trial throwingAt(const std::vector<std::size_t>& calls, int number = 2008) {
  Trial trial;
  for (const std::size_t call : calls) trial.mismatches.push_back({call, 0, number});
  return trial;
}

harness::CaseResult failureOf(const Trial& trial) {
  harness::CaseResult result{harness::Status::failed};
  result.way = wayOf(trial);
  return result;
}

bool staysKnown(const Trial& first, const Trial& later) {
  KnownFailures learnt;
  harness::CaseResult result = failureOf(first);
  learnt.learn("a.json", result);
  result = failureOf(later);
  listOf(learnt.text()).compare("a.json", result);
  return result.status == harness::Status::known;
}

TEST(KnownFailures, CoverPixelsThatAreNotFarWorse) {
  EXPECT_TRUE(staysKnown(outOfRange(100, 20), outOfRange(208, 48)));
  EXPECT_TRUE(staysKnown(outOfRange(100, 20, 3), outOfRange(1, 1, 2)));
  EXPECT_FALSE(staysKnown(outOfRange(100, 20), outOfRange(209, 20)));
  EXPECT_FALSE(staysKnown(outOfRange(100, 20), outOfRange(100, 49)));
  EXPECT_FALSE(staysKnown(outOfRange(100, 20), outOfRange(50, 20, 2)));
}

TEST(KnownFailures, CoverOnlyTheSameErrors) {
  EXPECT_TRUE(staysKnown(throwingAt({1, 2, 3, 10, 11, 12}), throwingAt({1, 2, 3, 10, 11, 12})));
  EXPECT_FALSE(staysKnown(throwingAt({1, 2, 3, 10, 11, 12}), throwingAt({1, 2, 3, 10, 11, 13})));
  EXPECT_FALSE(staysKnown(throwingAt({1}), throwingAt({2})));
  EXPECT_FALSE(staysKnown(throwingAt({1}), throwingAt({1}, 3694)));
  EXPECT_FALSE(staysKnown(outOfRange(1, 1), throwingAt({1})));
  Trial both = outOfRange(1, 1);
  both.mismatches = throwingAt({1}).mismatches;
  EXPECT_FALSE(staysKnown(throwingAt({1}), both));
}

TEST(KnownFailures, ReadAnyLineEndsAndKeepComments) {
  const std::string text = "# Ours\n\nfailed a.json # way: pixels=3 levels=1 # May\ninconclusive b.json\n";
  for (const char* end : {"\n", "\r", "\r\n"}) {
    std::string given;
    for (const char letter : text) given += letter == '\n' ? end : std::string(1, letter);
    EXPECT_EQ(listOf(given).text(), text);
    EXPECT_THAT([&] { listOf(given + "failed c.json # way: pixels=x"); },
                testing::ThrowsMessage<FileError>(testing::HasSubstr("known.txt:5: ")));
  }
  harness::CaseResult result{harness::Status::inconclusive};
  listOf(text).compare("b.json", result);
  EXPECT_EQ(result.status, harness::Status::known);
}

TEST(KnownFailures, KeepTheHeadingOfAnEmptyListAtTheTop) {
  KnownFailures list = listOf("# Ours\n");
  harness::CaseResult result{harness::Status::crashed};
  list.learn("a.json", result);
  EXPECT_EQ(list.text(), "# Ours\ncrashed a.json\n");
}

}  // namespace
}  // namespace s3dref::conform
