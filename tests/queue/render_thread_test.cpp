#include <gtest/gtest.h>

#include <future>

#include "tests/support/rig.h"

namespace s3dref::test {
namespace {

enum class Checking { on, off, alternating };

constexpr int kLayers = 12;

std::uint32_t stripeColour(int column, int layer) { return kBlack | (column * 8) << 16 | layer << 8; }

// Paints each column many times, and changes or disposes of all that a draw reads straight after it.
BitmapData paintStripes(EngineOptions engine, Checking checking) {
  Rig rig(Profile::baseline, engine);
  rig.context.setEnableErrorChecking(checking == Checking::on);
  Texture kept = rig.filledTexture();
  for (int layer = 0; layer < kLayers; ++layer) {
    if (checking == Checking::alternating) rig.context.setEnableErrorChecking(layer % 3 == 0);
    for (int column = 0; column < Rig::kSide; ++column) {
      Texture texture = column % 2 == 0 ? kept : rig.filledTexture();
      texture.uploadFromBitmapData({4, 4, stripeColour(column, layer)});
      rig.useTexture(texture, "tex ft0, v0, fs0 <2d> | mul oc, ft0, fc0");
      rig.context.setProgramConstantsFromVector(ProgramType::fragment, 0, {1, 1, 1, 1});
      rig.cover(column / 16.0F - 1, (column + 1) / 16.0F - 1);
      rig.draw();

      rig.context.setProgramConstantsFromVector(ProgramType::fragment, 0, {0, 0, 0, 0});
      rig.cover(-1, 1);
      texture.uploadFromBitmapData({4, 4, kWhite});
      if (texture != kept) texture.dispose();
    }
  }
  rig.vertices.dispose();
  rig.indices.dispose();
  rig.program.dispose();
  rig.context.present();
  return rig.context.frontBuffer();
}

BitmapData expectedStripes() {
  BitmapData stripes(Rig::kSide, Rig::kSide);
  for (int y = 0; y < stripes.height; ++y) {
    for (int x = 0; x < stripes.width; ++x) stripes.at(x, y) = stripeColour(x, kLayers - 1);
  }
  return stripes;
}

TEST(RenderThread, ADrawSeesTheStateOfItsCallWhetherQueuedOrNot) {
  for (const EngineKind kind : {EngineKind::fast, EngineKind::reference}) {
    for (const Checking checking : {Checking::on, Checking::off, Checking::alternating}) {
      EXPECT_EQ(paintStripes({.kind = kind, .threads = 3}, checking), expectedStripes());
    }
  }
}

TEST(RenderThread, SeparateContextsWorkFromSeparateThreads) {
  std::array<std::future<BitmapData>, 3> frames;
  for (auto& frame : frames) {
    frame = std::async(std::launch::async, paintStripes, EngineOptions{.threads = 2}, Checking::off);
  }
  for (auto& frame : frames) EXPECT_EQ(frame.get(), expectedStripes());
}

TEST(RenderThread, AContextMayBeDisposedWithDrawsInTheQueue) {
  Rig rig(Profile::baseline, {.threads = 2});
  rig.context.setEnableErrorChecking(false);
  for (int i = 0; i < 1000; ++i) rig.draw();
  rig.context.dispose();
  EXPECT_EQ(errorFrom([&] { rig.draw(); }), 3694);
}

}  // namespace
}  // namespace s3dref::test
