#include <gmock/gmock.h>

#include "base/image/image_file.h"
#include "oracle/check/check_basis.h"
#include "oracle/check/range_judge.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

// Ruffle samples only level 0. Its screenshot is from SwiftShader, which has 4 sub-pixel bits.
TEST(RealScreenshot, ShowsThatRuffleIgnoresMipmaps) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path folder = sharedData() / "scenes/away3d-basic-shading";
  const oracle::CheckBasis basis = oracle::basisOf(scene::loadScript(folder), {.gpu = {.subPixelBits = 4}});
  const oracle::RangeJudge judge{
      basis.script ? &*basis.script : nullptr, basis.options, {.minJudgedShare = 0.9}};

  EXPECT_TRUE(judge(basis.bounds, readPng(folder / "llvmpipe.png")).verdict.passed());
  const oracle::RangeFindings ruffle = judge(basis.bounds, readPng(folder / "expected.png"));
  EXPECT_FALSE(ruffle.verdict.passed());
  EXPECT_THAT(ruffle.messages, testing::Contains(testing::EndsWith("mipmaps are ignored")));
}

}  // namespace
}  // namespace s3dref::test
