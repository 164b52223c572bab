#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/cli/program.h"

namespace s3dref::test {
namespace {

TEST(ExampleBackend, PassesTheSuitesScenesThatOnlyClearAndFailsNone) {
  const Outcome outcome =
      runS3dref({"conform", "reference_images", "--backend", "examples/clear_backend.py", "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  std::map<std::string, int> counts;
  for (const nlohmann::json& result : report.at("results")) ++counts[result.at("status")];
  EXPECT_THAT(counts, testing::ElementsAre(testing::Pair("passed", 4), testing::Key("unsupported")));
}

}  // namespace
}  // namespace s3dref::test
