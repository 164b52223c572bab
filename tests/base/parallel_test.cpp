#include "base/parallel.h"

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace s3dref {
namespace {

TEST(ForEachInParallel, RunsEachJobOnce) {
  std::vector<int> runs(1000);
  forEachInParallel(runs.size(), 4, [&](std::size_t index) { ++runs[index]; });
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(ForEachInParallel, StartsNothingAfterAFailure) {
  int started = 0;
  const auto failAtThree = [&](std::size_t index) {
    ++started;
    if (index == 3) throw std::runtime_error("3");
  };
  EXPECT_THROW(forEachInParallel(100, 1, failAtThree), std::runtime_error);
  EXPECT_EQ(started, 4);
}

TEST(ForEachInParallel, RethrowsTheFirstFailure) {
  const auto failFromSeven = [](std::size_t index) {
    if (index >= 7) throw std::runtime_error(std::to_string(index));
  };
  EXPECT_THAT([&] { forEachInParallel(100, 4, failFromSeven); },
              testing::ThrowsMessage<std::runtime_error>(testing::StrEq("7")));
}

}  // namespace
}  // namespace s3dref
