#include <algorithm>
#include <cmath>

#include "rasterizer/rules/colour.h"
#include "tests/rasterizer/easel.h"

namespace s3dref::raster {
namespace {

using Sampling = EveryEngine;
INSTANTIATE_TEST_SUITE_P(, Sampling, testing::ValuesIn(everyEngine()));

using Levels = std::vector<std::vector<std::uint32_t>>;

TEST(TexelValues, AreCorrectlyRoundedQuotients) {
  for (std::uint32_t k = 0; k <= 65280; ++k) ASSERT_EQ(fromFixedPoint(k), static_cast<float>(k) / 65280) << k;
}

TEST(TexelValues, SurviveTheWayThrough16BitsAndHalfFloats) {
  for (const TexelFormat format : {TexelFormat::bgr565, TexelFormat::bgra4444}) {
    Texels all = blankTexels(format, 256, 256);
    for (std::size_t i = 0; i < all.bytes.size(); ++i)
      all.bytes[i] = static_cast<std::uint8_t>(i % 2 == 0 ? i / 2 : i / 512);
    EXPECT_EQ(convert(convert(convert(all, TexelFormat::rgbaHalf), TexelFormat::bgra8), format).bytes,
              all.bytes);
  }
}

// The textbook filter in doubles. Weights of 8 bits may cost half a level on each axis, and the target half.
TEST_P(Sampling, BilinearMatchesTheTextbookInEveryWrapMode) {
  std::mt19937 random(6);
  std::vector<std::uint32_t> texels(8 * 4);
  for (std::uint32_t& texel : texels) texel = random() % 256;
  for (const WrapMode wrap :
       {WrapMode::clamp, WrapMode::repeat, WrapMode::clamp_u_repeat_v, WrapMode::repeat_u_clamp_v}) {
    Easel easel(GetParam(), 50, 50);
    easel.use("tex oc, v0, fs0 <2d>");
    easel.bind(8, 4, {texels}, {wrap, TextureFilter::linear});
    easel.cover(0, {-1, -1}, {3, 0}, {0, 3});
    const std::vector<std::uint32_t> pixels = easel.pixels();

    const auto wrapped = [&](double i, int side, WrapMode mixed) {
      const auto index = static_cast<int>(std::floor(i));
      return wrap == WrapMode::repeat || wrap == mixed ? (index % side + side) % side
                                                       : std::clamp(index, 0, side - 1);
    };
    const auto texel = [&](double x, double y) {
      return static_cast<double>(
          texels[8 * wrapped(y, 4, WrapMode::clamp_u_repeat_v) + wrapped(x, 8, WrapMode::repeat_u_clamp_v)]);
    };
    for (int row = 0; row < 50; ++row) {
      for (int column = 0; column < 50; ++column) {
        const double x = (3 * (column + 0.5) / 50 - 1) * 8 - 0.5;
        const double y = (3 * (row + 0.5) / 50 - 1) * 4 - 0.5;
        const auto inRow = [&](double line) {
          return std::lerp(texel(x, line), texel(x + 1, line), x - std::floor(x));
        };
        ASSERT_NEAR(pixels[50 * row + column], std::lerp(inRow(y), inRow(y + 1), y - std::floor(y)), 1.5);
      }
    }
  }
}

// Level n of a 64x64 texture is 40 n throughout, so the result tells the level of detail.
int levelRead(const EngineOptions& options, agal::SamplerState state, float across, float down,
              const std::string& bias = "0") {
  Levels levels;
  for (int level = 0; level < 7; ++level) levels.emplace_back(4096 >> 2 * level, 40 * level);
  Easel easel(options, 4, 4);
  easel.use("tex oc, v0, fs0 <2d," + bias + ">");
  easel.bind(64, 64, levels, state);
  easel.cover(0, {}, {across * 4 / 64 * 0.6F, across * 4 / 64 * 0.8F}, {-down * 4 / 64, 0});
  return static_cast<int>(easel.pixels()[5]);
}

TEST_P(Sampling, TheLevelIsTheLogOfTheLongerStepPlusTheBias) {
  const agal::SamplerState trilinear = {WrapMode::repeat, TextureFilter::linear, MipFilter::miplinear};
  for (const float step : {0.3F, 1.0F, 1.3F, 2.0F, 5.0F, 23.0F, 500.0F}) {
    const double lod = std::log2(step);
    EXPECT_NEAR(levelRead(GetParam(), trilinear, step, step / 3), 40 * std::clamp(lod, 0.0, 6.0), 0.7)
        << step;
    EXPECT_NEAR(levelRead(GetParam(), trilinear, 0, step, "-1.25"), 40 * std::clamp(lod - 1.25, 0.0, 6.0),
                0.7)
        << step;
    EXPECT_EQ(levelRead(GetParam(), {.mipFilter = MipFilter::mipnearest}, step, 0),
              40 * std::round(std::clamp(lod, 0.0, 6.0)));
    EXPECT_EQ(levelRead(GetParam(), {}, step, step), 0);
  }
}

TEST_P(Sampling, AnisotropicTapsLowerTheLevelUpToTheirLimit) {
  EXPECT_EQ(levelRead(GetParam(), {WrapMode::repeat, TextureFilter::anisotropic16x, MipFilter::miplinear},
                      2.1F, 16),
            40);
  EXPECT_EQ(
      levelRead(GetParam(), {WrapMode::repeat, TextureFilter::anisotropic2x, MipFilter::miplinear}, 2.1F, 16),
      120);
}

// A cube whose texels hold their own direction must give back about the direction that is asked for,
// across its edges and corners too. A seam, or a face the wrong way round, is off by 15 levels or more.
TEST_P(Sampling, CubesAreOrientedAndSeamless) {
  constexpr int kSide = 4;
  const auto levelOf = [](double component) { return 127.5 + 127.5 * component; };
  Levels faces(6);
  for (int i = 0; i < kSide * kSide; ++i) {
    const int row = i / kSide;
    const double s = (2 * (i % kSide) + 1.0) / kSide - 1;
    const double t = (2 * row + 1.0) / kSide - 1;
    const std::array<std::array<double, 3>, 6> directions = {
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    for (int face = 0; face < 6; ++face) {
      std::uint32_t texel = 0;
      for (const double component : directions[face])
        texel = texel << 8 | std::lround(levelOf(component / std::hypot(1, s, t)));
      faces[face].push_back(texel);
    }
  }
  for (int face = 0; face < 6; ++face) {
    Easel easel(GetParam(), 40, 40);
    easel.use("tex oc, v0, fs0 <cube>");
    easel.bind(kSide, kSide, faces, {WrapMode::clamp, TextureFilter::linear}, 6);
    Vec4 corner = {-1, -1, -1};
    Vec4 across{};
    Vec4 down{};
    corner[face / 2] = face % 2 == 0 ? 1 : -1;
    across[(face / 2 + 1) % 3] = down[(face / 2 + 2) % 3] = 2;
    easel.cover(0, corner, across, down);
    const std::vector<std::uint32_t> pixels = easel.pixels();
    for (int i = 0; i < 40 * 40; ++i) {
      const int row = i / 40;
      const auto component = [&](int c) {
        return corner[c] + across[c] * (i % 40 + 0.5) / 40 + down[c] * (row + 0.5) / 40;
      };
      for (int c = 0; c < 3; ++c) {
        const double exact = component(c) / std::hypot(component(0), component(1), component(2));
        ASSERT_NEAR(pixels[i] >> (16 - 8 * c) & 0xFF, levelOf(exact), 8)
            << "face " << face << ", pixel " << i;
      }
    }
  }
}

TEST_P(Sampling, RenderingRebuildsMipmapsWithABoxFilter) {
  Easel easel(GetParam(), 4, 1);
  easel.target.colours[0].texture = std::make_shared<Texture>(Texture{TexelFormat::bgra8, 4, 1, 3});
  easel.cover(0, {}, {0, 0, 80.0F / 255, 0});
  EXPECT_EQ(easel.pixels(), (std::vector<std::uint32_t>{10, 30, 50, 70}));
  EXPECT_EQ(easel.engine->read(easel.target.colours[0].texture, 0, 1).bytes,
            (std::vector<std::uint8_t>{20, 0, 0, 0, 60, 0, 0, 0}));
  EXPECT_EQ(easel.engine->read(easel.target.colours[0].texture, 0, 2).bytes[0], 40);
}

}  // namespace
}  // namespace s3dref::raster
