#include <algorithm>
#include <cfenv>
#include <cmath>

#include "tests/rasterizer/easel.h"

namespace s3dref::raster {
namespace {

using Output = EveryEngine;
INSTANTIATE_TEST_SUITE_P(, Output, testing::ValuesIn(everyEngine()));

// The stencil starts at 10; each action leaves a value of its own.
constexpr std::uint32_t kAfterBothPass = 11;
constexpr std::uint32_t kAfterDepthFail = 9;
constexpr std::uint32_t kAfterStencilFail = 245;

struct OrderRow {
  TestOrder order;
  bool depthPasses;
  bool stencilPasses;
  std::uint32_t stencil;
  bool writesDepth;
};

constexpr std::array<OrderRow, 8> kOrderTable = {{
    {TestOrder::documented, true, true, kAfterBothPass, true},
    {TestOrder::documented, true, false, kAfterStencilFail, true},
    {TestOrder::documented, false, true, kAfterDepthFail, false},
    {TestOrder::documented, false, false, kAfterDepthFail, false},
    {TestOrder::gpu, true, true, kAfterBothPass, true},
    {TestOrder::gpu, true, false, kAfterStencilFail, false},
    {TestOrder::gpu, false, true, kAfterDepthFail, false},
    {TestOrder::gpu, false, false, kAfterStencilFail, false},
}};

void prepareRow(Easel& easel, const OrderRow& row) {
  easel.engine->clear(easel.target, {std::nullopt, 1.0F, 10});
  DepthStencilState& state = easel.draw.depthStencil;
  state.order = row.order;
  state.depthCompare = row.depthPasses ? CompareMode::less : CompareMode::greater;
  state.reference = 10;
  state.front = {row.stencilPasses ? CompareMode::equal : CompareMode::notEqual,
                 StencilAction::incrementSaturate, StencilAction::decrementSaturate, StencilAction::invert};
}

// With a kil that does not strike, the fast engine tests after shading instead of before.
TEST_P(Output, FollowsEachRowOfTheOrderTable) {
  for (const char* program : {"mov oc, v0", "kil v0.x | mov oc, v0"}) {
    for (const bool depthMask : {true, false}) {
      for (const OrderRow& row : kOrderTable) {
        SCOPED_TRACE(testing::Message() << program << ", row " << &row - kOrderTable.data());
        Easel easel(GetParam(), 2, 2);
        easel.use(program);
        prepareRow(easel, row);
        easel.draw.depthStencil.depthMask = depthMask;
        easel.cover(0, {1, 1, 1, 1});
        EXPECT_EQ(easel.depthStencil()[0], (row.writesDepth && depthMask ? 0 : 0xFFFFFF00) | row.stencil);
        EXPECT_EQ(easel.pixels()[0], row.depthPasses && row.stencilPasses ? 0xFFFFFFFF : 0);
      }
    }
  }
}

TEST_P(Output, KilAndTheScissorChangeNoBuffer) {
  for (const OrderRow& row : kOrderTable) {
    Easel easel(GetParam(), 2, 1);
    easel.use("kil v0.x | mov oc, v0.y");
    prepareRow(easel, row);
    easel.draw.scissor = {0, 0, 1, 1};
    easel.cover(0, {-1, 1}, {2, 0});
    EXPECT_EQ(easel.depthStencil(), (std::vector<std::uint32_t>{0xFFFFFF0A, 0xFFFFFF0A}));
    EXPECT_EQ(easel.pixels(), (std::vector<std::uint32_t>{0, 0}));
  }
}

double factorValue(BlendFactor factor, int c, const Vec4& source, const Vec4& stored) {
  const std::array<double, 4> terms = {source[c], source[3], stored[c], stored[3]};
  const int index = static_cast<int>(factor);
  return index < 2 ? index : index < 6 ? terms[index - 2] : 1 - terms[index - 6];
}

TEST_P(Output, EveryBlendPairRoundsToTheNearestLevel) {
  std::mt19937 random(5);
  for (int pair = 0; pair < 100; ++pair) {
    Easel easel(GetParam(), 8, 8);
    Vec4 stored;
    Vec4 source;
    for (float& channel : stored) channel = static_cast<float>(random() % 256) / 255;
    for (float& channel : source) channel = between(random, -0.2F, 1.2F);
    easel.cover(0, stored);
    easel.draw.blend = {static_cast<BlendFactor>(pair / 10), static_cast<BlendFactor>(pair % 10)};
    easel.cover(0, source);

    for (float& channel : source) channel = std::clamp(channel, 0.0F, 1.0F);
    for (int c = 0; c < 4; ++c) {
      const double exact = source[c] * factorValue(easel.draw.blend.source, c, source, stored) +
                           stored[c] * factorValue(easel.draw.blend.destination, c, source, stored);
      EXPECT_NEAR(easel.pixels()[0] >> (c == 3 ? 24 : 16 - 8 * c) & 0xFF, 255 * std::min(exact, 1.0), 0.5001)
          << pair;
    }
  }
}

TEST_P(Output, HalfFloatsRoundTowardZeroAndDoNotOverflow) {
  Easel easel(GetParam(), 1, 1, TexelFormat::rgbaHalf);
  easel.cover(0, {1 + 0x1.fp-11F, -1e9, 0x1.fp-24F, -2049.9F});
  EXPECT_EQ(easel.halves(), (Vec4{1, -65504, 0x1p-24F, -2048}));
}

// More triangles than a tile keeps set up at once, and more instances than one pass holds.
TEST_P(Output, LongDrawsKeepTheirOrder) {
  Easel easel(GetParam(), 2, 2);
  easel.use("mov oc, v0", "mov op, va0 | mul v0, iid, vc0");
  easel.draw.vertexConstants = {{0, 0, 1.0F / 255 / 500, 0}};
  easel.draw.instanceCount = 100001;
  easel.draw.depthStencil.front.onBothPass = StencilAction::incrementWrap;
  easel.drawTriangles({{{-1, 1, 0, 1}}, {{0.5, 1, 0, 1}}, {{-1, -0.5, 0, 1}}});
  EXPECT_EQ(easel.pixels()[0], 200);
  EXPECT_EQ(easel.depthStencil()[0], 100001 % 256);
}

TEST_P(Output, IgnoresAndRestoresTheHostsRoundingMode) {
  const auto render = [&](int mode) {
    Easel easel(GetParam(), 130, 70);
    easel.use("sin ft0, v0 | mul ft0, ft0, fc0 | frc oc, ft0");
    easel.draw.fragmentConstants = {{40000, 50000, 60000, 70000}};
    std::fesetround(mode);
    easel.cover(0, {}, {1, 2, 3, 4}, {8, 4, 2, 1});
    std::vector<std::uint32_t> pixels = easel.pixels();
    EXPECT_EQ(std::fegetround(), mode);
    std::fesetround(FE_TONEAREST);
    return pixels;
  };
  EXPECT_EQ(render(FE_UPWARD), render(FE_TONEAREST));
}

}  // namespace
}  // namespace s3dref::raster
