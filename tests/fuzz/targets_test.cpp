#include <gmock/gmock.h>

#include "tests/fuzz/target.h"

namespace s3dref::fuzz {
namespace {

TEST(FuzzTargets, GiveWhatTheirSeedsShould) {
  for (const auto& [name, target] : targets()) {
    const Seeds seeds = target.seeds();
    EXPECT_FALSE(seeds.empty()) << name;
    for (const Seed& seed : seeds) {
      EXPECT_THAT(target.run(seed.input), testing::Optional(testing::MatchesRegex(seed.gives)))
          << name << ": " << testing::PrintToString(seed.input.substr(0, 200));
    }
  }
}

}  // namespace
}  // namespace s3dref::fuzz
