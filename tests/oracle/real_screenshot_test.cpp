#include <gmock/gmock.h>

#include "base/image/image_file.h"
#include "base/json/json.h"
#include "base/os/files.h"
#include "oracle/check/gpu_search.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// With no more than the rectangles that the scene's meta.json leaves out.
oracle::RangeFindings judge(const std::string& scene, const std::string& picture,
                            const oracle::GpuChoice& gpu = {}) {
  const std::filesystem::path folder = sharedData() / "scenes" / scene;
  const JsonTape tape = parseJson(readTextFile(folder / "meta.json"));
  const JsonValue meta(tape);
  oracle::RangeRules rules{.minJudgedShare = 0.9};
  for (const JsonValue& rectangle : meta.at("ignore").elements()) {
    const auto field = [&](int at) { return static_cast<int>(rectangle.elements().at(at).number()); };
    rules.ignored.rectangles.push_back({field(0), field(1), field(0) + field(2), field(1) + field(3)});
  }
  oracle::CheckBasis basis = oracle::loadBasis({folder, static_cast<int>(meta.at("frame").number()), gpu});
  const BitmapData image = readPng(folder / picture);
  return judgeOnLikeliestGpu(basis, image, rules, true).findings;
}

// Ruffle samples only level 0. Its screenshot is from SwiftShader, which has 4 sub-pixel bits.
TEST(RealScreenshot, ShowsThatRuffleIgnoresMipmaps) {
  SKIP_WITHOUT_SHARED_DATA();
  EXPECT_TRUE(judge("away3d-basic-shading", "llvmpipe.png").verdict.passed());
  const oracle::RangeFindings ruffle = judge("away3d-basic-shading", "expected.png");
  EXPECT_FALSE(ruffle.verdict.passed());
  EXPECT_THAT(ruffle.messages, Contains(testing::EndsWith("mipmaps are ignored")));
}

TEST(RealScreenshot, PassesWhatFlashPlayerDrew) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string scene : {"ruffle-blend", "ruffle-rotating-cube"}) {
    const oracle::RangeFindings findings = judge(scene, "expected.png");
    EXPECT_TRUE(findings.verdict.passed()) << scene;
    EXPECT_THAT(findings.messages.front(), HasSubstr("as a GPU with 8 samples")) << scene;
  }
  for (const std::string scene : {"ruffle-sampler", "ruffle-sampler-partial-upload",
                                  "ruffle-scissor-rectangle", "ruffle-scissor-rectangle-invalid"})
    EXPECT_TRUE(judge(scene, "expected.png").verdict.passed()) << scene;
}

TEST(RealScreenshot, PassesFlashPlayerWithoutMultisamplingOnlyWhenToldSo) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string scene = "ruffle-program-constants-bytearray-le";
  const oracle::RangeFindings unknown = judge(scene, "expected.png");
  EXPECT_EQ(unknown.verdict.status, harness::Status::inconclusive);
  EXPECT_THAT(unknown.messages.front(), HasSubstr("--subpixel-bits 4 --samples 1 would pass it"));
  EXPECT_TRUE(
      judge(scene, "expected.png", {.subPixelBits = 4, .sampleCounts = std::vector{1}}).verdict.passed());
}

}  // namespace
}  // namespace s3dref::test
