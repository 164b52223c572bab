#include <gtest/gtest.h>

#include "base/json/json.h"
#include "base/os/files.h"
#include "tests/shared_data/renderings.h"
#include "tests/support/paths.h"

// Small scenes whose pixels and errors were derived from a rule, or recorded from AIR.
namespace s3dref::test {
namespace {

class SharedCase : public testing::TestWithParam<std::string> {};

TEST_P(SharedCase, PassesInBothEngines) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path folder = sharedData() / "cases";
  const scene::Script script = scene::loadScript(folder / (GetParam() + ".json"));
  const JsonTape tape = parseJson(readTextFile(folder / (GetParam() + ".expect.json")));
  const JsonValue answer(tape);

  const std::vector<scene::Frame> frames = framesOf(script, {EngineKind::reference});
  expectListedPixels(frames.at(answer.at("frame").integer(0, script.frameCount)).image, answer.at("pixels"));
  expectFastEngineToGive(frames, script);
}

INSTANTIATE_TEST_SUITE_P(All, SharedCase, testing::ValuesIn(sharedNames("cases", ".expect.json")),
                         testNameFor);

}  // namespace
}  // namespace s3dref::test
