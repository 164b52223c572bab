#include <gmock/gmock.h>

#include <thread>

#include "backends/registry.h"
#include "base/os/files.h"
#include "scene/render.h"
#include "tests/shared_data/renderings.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Gl : public testing::Test {
 protected:
  void SetUp() override try {
    // Mesa 22.3's short cut for simple rectangles gets some swizzles wrong, which is no fault of the backend.
    setenv("LP_PERF", "no_rast_linear", 0);
    driver_ = backends::describeBackend("gl");
  } catch (const backends::Unsupported& error) {
    GTEST_SKIP() << error.what();
  }

  std::vector<scene::Frame> render(const scene::Script& script, bool readDepthStencil = false) {
    const auto note = [this](const std::string& notice) { notices_.push_back(notice); };
    std::vector<scene::Frame> frames;
    scene::renderFrames(
        script, {.engine = backends::makeBackendEngine("gl", note), .readDepthStencil = readDepthStencil},
        [&](scene::Frame&& frame) { frames.push_back(std::move(frame)); });
    return frames;
  }

  backends::BackendFacts driver_;
  std::vector<std::string> notices_;
};

// Of pixels in which a channel differs by more than the tolerance.
double differingShare(const BitmapData& a, const BitmapData& b, int tolerance) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    int worst = 0;
    for (const int shift : {0, 8, 16, 24}) {
      worst = std::max(worst, std::abs(int(a.pixels[i] >> shift & 255) - int(b.pixels.at(i) >> shift & 255)));
    }
    count += worst > tolerance ? 1 : 0;
  }
  return count / static_cast<double>(a.pixels.size());
}

scene::Script clearedBackBuffer(int antiAlias) {
  return scene::parseScript(R"({"stage3d": 1, "calls": [{"call": "configureBackBuffer", "args": [32, 32, )" +
                                std::to_string(antiAlias) +
                                R"(]}, {"call": "clear", "args": [1, 0.5, 0, 1, 1, 7]},
                                {"call": "clear", "args": [0, 0, 1, 1, 0, 9, 2]}, {"call": "present"}]})",
                            "cleared");
}

TEST_F(Gl, PassesTheSharedCases) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string& name : sharedNames("cases", ".expect.json")) {
    SCOPED_TRACE(name);
    const std::filesystem::path folder = sharedData() / "cases";
    const JsonTape tape = parseJson(readTextFile(folder / (name + ".expect.json")));
    const JsonValue answer(tape);
    const std::vector<scene::Frame> frames = render(scene::loadScript(folder / (name + ".json")));
    expectListedPixels(frames.at(answer.at("frame").integer(0, 1000)).image, answer.at("pixels"));
  }
}

// Its edges run through pixel centres and samples, so any mirroring shows.
TEST_F(Gl, KeepsTheFillRuleAndTheSamplePattern) {
  if (!driver_.name.starts_with("llvmpipe")) GTEST_SKIP() << "OpenGL leaves both to the driver";
  const scene::Script script = scene::loadScript("tests/backends/scenes/orientation.json");
  const std::vector<scene::Frame> expected = framesOf(script, {EngineKind::reference});
  const std::vector<scene::Frame> actual = render(script);
  ASSERT_EQ(actual.size(), 2U);
  for (const int frame : {0, 1})
    EXPECT_EQ(differingShare(expected[frame].image, actual[frame].image, 1), 0) << frame;
}

TEST_F(Gl, AgreesWithTheReferenceEngineOnWhatNoSharedCaseUses) {
  const scene::Script script = scene::loadScript("tests/backends/scenes/features.json");
  const BitmapData expected = framesOf(script, {EngineKind::reference}).at(0).image;
  EXPECT_EQ(differingShare(expected, render(script).at(0).image, 1), 0);
}

TEST_F(Gl, ClearsOnlyTheChosenBuffers) {
  const scene::Frame frame = render(clearedBackBuffer(0), true).at(0);
  EXPECT_THAT(frame.image.pixels, testing::Each(0xFFFF7F00));
  EXPECT_EQ(frame.depthStencil.samples, std::vector<std::uint32_t>(32 * 32, 7));
}

TEST_F(Gl, SaysOnceThatItTakesOtherSampleCounts) {
  if (driver_.gpu.samplesFor(16) == 16) GTEST_SKIP() << "this driver has them all";
  EXPECT_THAT(render(clearedBackBuffer(16)).at(0).image.pixels, testing::Each(0xFFFF7F00));
  EXPECT_THAT(notices_, testing::ElementsAre(HasSubstr("cannot take 16 samples")));
}

TEST_F(Gl, NamesWhatItCannotDoAndGoesOn) {
  EXPECT_THAT([&] { render(clearedBackBuffer(4), true); },
              ThrowsMessage<backends::Unsupported>(
                  testing::AllOf(HasSubstr(driver_.name), HasSubstr("depth and stencil"))));
  EXPECT_EQ(render(clearedBackBuffer(0)).size(), 1U);
}

TEST_F(Gl, WorksFromAnyThread) {
  std::vector<scene::Frame> elsewhere;
  std::thread thread([&] { elsewhere = render(clearedBackBuffer(0)); });
  const std::vector<scene::Frame> here = render(clearedBackBuffer(0));
  thread.join();
  EXPECT_EQ(elsewhere.at(0).image.pixels, here.at(0).image.pixels);
}

TEST(Backends, RefuseAnUnknownNameAndListTheOthers) {
  EXPECT_THAT([] { backends::makeBackendEngine("vulkan"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("there are gl, openfl, ruffle, s3dref")));
}

TEST(Backends, RoundSampleCountsUpOrElseDown) {
  const oracle::GpuModel driver{.sampleCounts = {1, 4}};
  EXPECT_EQ(driver.samplesFor(1), 1);
  EXPECT_EQ(driver.samplesFor(2), 4);
  EXPECT_EQ(driver.samplesFor(16), 4);
}

}  // namespace
}  // namespace s3dref::test
