#include "backends/gl/program_cache.h"

#include <gtest/gtest.h>

#include <vector>

namespace s3dref::backends::gl {
namespace {

TEST(ProgramCache, DoesNotGrowWithAStreamOfScenes) {
  ProgramCache<int> cache;
  std::vector<std::weak_ptr<int>> programs;
  programs.reserve(5000);
  for (int i = 0; i < 5000; ++i)
    programs.emplace_back(cache.findOrMake(std::to_string(i), [i] { return std::make_shared<int>(i); }));
  EXPECT_LE(std::ranges::count(programs, false, &std::weak_ptr<int>::expired), 128);
}

TEST(ProgramCache, CompilesNothingForTheReplayOfALargeScene) {
  ProgramCache<int> cache;
  int compiled = 0;
  for (int replay = 0; replay < 2; ++replay) {
    std::vector<std::shared_ptr<int>> scene(4096);
    for (std::size_t i = 0; i < scene.size(); ++i)
      scene[i] = cache.findOrMake(std::to_string(i), [&] { return std::make_shared<int>(++compiled); });
    EXPECT_EQ(compiled, 4096);
  }
}

}  // namespace
}  // namespace s3dref::backends::gl
