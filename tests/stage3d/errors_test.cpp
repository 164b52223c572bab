#include "stage3d/state/errors.h"

#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "s3dref/scene.h"
#include "tests/stage3d/provocations.h"

namespace s3dref::test {
namespace {

using testing::ElementsAre;

TEST(Errors, RefusedCallsThrowWithCheckingOnOrOff) {
  for (const Provocation& provocation : refusedCalls()) {
    for (const bool checking : {true, false}) {
      Rig rig(provocation.profile);
      rig.context.setEnableErrorChecking(checking);
      EXPECT_EQ(errorFrom([&] { provocation.action(rig); }), provocation.number) << "checking " << checking;
    }
  }
}

void expectThrownOrDropped(const Provocation& provocation, bool thenDraw) {
  SCOPED_TRACE(provocation.number);
  for (const bool checking : {true, false}) {
    Rig rig(provocation.profile);
    rig.context.setEnableErrorChecking(checking);
    if (thenDraw) provocation.action(rig);
    EXPECT_EQ(errorFrom([&] { thenDraw ? rig.draw() : provocation.action(rig); }),
              checking ? provocation.number : 0);
    EXPECT_EQ(rig.warnings, checking ? std::vector<int>() : std::vector{provocation.number});

    if (rig.context.backBufferWidth() == 0) continue;
    rig.context.present();
    EXPECT_EQ(rig.context.frontBuffer(), BitmapData(Rig::kSide, Rig::kSide, kBlack));
  }
}

TEST(Errors, FaultyDrawsThrowWithCheckingOnAndAreDroppedWithAWarningWithItOff) {
  for (const Provocation& provocation : faultyStates()) expectThrownOrDropped(provocation, true);
  for (const Provocation& provocation : faultyDraws()) expectThrownOrDropped(provocation, false);
}

// C++ has no null data, so this takes a scene.
int errorFromNullData() try {
  Scene::parse(R"({"stage3d": 1, "calls": [
      {"call": "setProgramConstantsFromVector", "args": ["vertex", 0, null]}, {"call": "present"}]})")
      .render();
  return 0;
} catch (const SceneError& error) {
  return error.number();
}

TEST(Errors, TheDocumentedTableTheTextsAndTheTestsHaveTheSameNumbers) {
  std::map<int, std::string> documented;
  std::ifstream page("docs/api-coverage.md");
  for (std::string line; std::getline(page, line);) {
    int number = 0;
    std::string errorClass;
    if (std::istringstream(line) >> number >> errorClass && number >= 1000) {
      documented[number] = errorClass;
    }
  }
  std::map<int, std::string> implemented;
  std::set<int> numbers;
  for (const stage3d::ErrorText& text : stage3d::errorTexts()) {
    implemented[text.number] = nameOf(text.errorClass);
    numbers.insert(text.number);
  }
  std::set<int> provoked = {errorFromNullData()};
  for (const auto& list : {refusedCalls(), faultyStates(), faultyDraws()}) {
    for (const Provocation& provocation : list) provoked.insert(provocation.number);
  }
  EXPECT_EQ(documented, implemented);
  EXPECT_THAT(provoked, testing::ContainerEq(numbers));
}

TEST(Errors, CarryFlashsClassAndTextAndTheCause) {
  Rig rig;
  EXPECT_THAT(
      [&] { rig.context.drawTriangles(rig.indices, 3, 2); },
      testing::ThrowsMessage<Stage3DError>(testing::StrEq(
          "RangeError #3603: Not enough indices in this buffer. 2 triangles at offset 3, but there are "
          "only 6 indices in buffer. (firstIndex counts indices, not triangles)")));
  EXPECT_THAT(
      [&] { rig.program.upload({}, {}); },
      testing::ThrowsMessage<Stage3DError>(testing::StartsWith("ArgumentError #3615: AGAL validation")));
  EXPECT_EQ(rig.drawnPixel(), kRed) << "a failed upload leaves the earlier program";
}

TEST(Errors, AnAsynchronousAtfUploadReportsALateFaultAsAWarning) {
  Rig rig;
  const std::vector<std::uint8_t> headerOnly = {'A', 'T', 'F', 0, 0, 4, 3, 2, 2, 1};
  rig.filledTexture().uploadCompressedTextureFromByteArray(headerOnly, 0, true);
  EXPECT_THAT(rig.warnings, ElementsAre(3675));
}

TEST(Errors, ARefusedCallChangesNoState) {
  Rig rig;
  EXPECT_EQ(errorFrom([&] { rig.context.setBlendFactors(BlendFactor::zero, static_cast<BlendFactor>(10)); }),
            2008);
  EXPECT_EQ(rig.drawnPixel(), kRed);
}

TEST(EnumNames, AreTheActionScriptStrings) {
  EXPECT_EQ(nameOf(BlendFactor::oneMinusDestinationAlpha), "oneMinusDestinationAlpha");
  EXPECT_EQ(nameOf(RenderMode::automatic), "auto");
  EXPECT_EQ(enumFromName<CompareMode>("greaterEqual"), CompareMode::greaterEqual);
  EXPECT_EQ(enumFromName<WrapMode>("repeat_u_clamp_v"), WrapMode::repeat_u_clamp_v);
  EXPECT_EQ(enumFromName<TextureFormat>("BGRA"), std::nullopt);
}

}  // namespace
}  // namespace s3dref::test
