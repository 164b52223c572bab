#include "stage3d/atf/blocks.h"

#include <gtest/gtest.h>
#include <libdeflate.h>

#include <cfenv>
#include <random>

#include "rasterizer/argb.h"

// The texels expected of each block are worked out from the formats' definitions.
namespace s3dref::stage3d::atf {
namespace {

using Block = std::vector<std::uint8_t>;
using Row = std::vector<Rgba>;

BlockTexels channelsOf(const BlockWords& words) {
  BlockTexels texels;
  for (int i = 0; i < 64; ++i) texels[i / 4][i % 4] = static_cast<int>(argb::level(words[i / 4], i % 4));
  return texels;
}

Row topRow(const BlockTexels& texels) { return {texels.begin(), texels.begin() + 4}; }

std::vector<int> alphasAt(const BlockTexels& texels, std::vector<int> places) {
  for (int& place : places) place = texels[place][3];
  return places;
}

TEST(Dxt, OrderOfTheEndpointsChoosesThePalette) {
  EXPECT_EQ(topRow(channelsOf(decodeDxt1(Block{0x00, 0xF8, 0x1F, 0x00, 0xE4, 0, 0, 0}))),
            (Row{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}));
  EXPECT_EQ(topRow(channelsOf(decodeDxt1(Block{0x1F, 0x00, 0x00, 0xF8, 0xE4, 0, 0, 0}))),
            (Row{{0, 0, 255, 255}, {255, 0, 0, 255}, {127, 0, 127, 255}, {0, 0, 0, 0}}));

  const auto dxt5 = [](std::uint8_t first, std::uint8_t second) {
    return channelsOf(
        decodeDxt5(Block{first, second, 0x88, 0xC6, 0xFA, 0, 0, 0, 0x1F, 0x00, 0x00, 0xF8, 0xE4, 0, 0, 0}));
  };
  EXPECT_EQ(alphasAt(dxt5(210, 0), {0, 1, 2, 3, 4, 5, 6, 7}),
            (std::vector{210, 0, 180, 150, 120, 90, 60, 30}));
  EXPECT_EQ(alphasAt(dxt5(50, 100), {0, 1, 2, 3, 4, 5, 6, 7}),
            (std::vector{50, 100, 60, 70, 80, 90, 0, 255}));
  EXPECT_EQ(dxt5(50, 100)[3], (Rgba{170, 0, 85, 70}));  // always four colours
}

TEST(Etc, DecodesAllFiveModes) {
  struct Case {
    const char* mode;
    Block block;  // where there are indices, those of the top row are 0, 1, 2, 3 and the others 0
    Row top;
    Rgba bottomLeft;
  };
  const std::vector<Case> cases{
      {"individual, side by side",
       {0x84, 0x40, 0x2F, 0x28, 0x11, 0x00, 0x10, 0x10},
       {{141, 73, 39, 255}, {153, 85, 51, 255}, {59, 0, 246, 255}, {39, 0, 226, 255}},
       {141, 73, 39, 255}},
      {"differential, stacked",
       {0x81, 0x47, 0x03, 0x1F, 0x11, 0x00, 0x10, 0x10},
       {{134, 68, 2, 255}, {140, 74, 8, 255}, {130, 64, 0, 255}, {124, 58, 0, 255}},
       {187, 104, 71, 255}},
      {"T",
       {0xFB, 0x12, 0x88, 0x87, 0x11, 0x00, 0x10, 0x10},
       {{255, 17, 34, 255}, {152, 152, 152, 255}, {136, 136, 136, 255}, {120, 120, 120, 255}},
       {255, 17, 34, 255}},
      {"H",
       {0x41, 0x04, 0xA2, 0x26, 0x11, 0x00, 0x10, 0x10},
       {{168, 66, 49, 255}, {104, 2, 0, 255}, {100, 100, 100, 255}, {36, 36, 36, 255}},
       {168, 66, 49, 255}},
      {"planar",
       {0x00, 0x00, 0x04, 0x7F, 0x00, 0x00, 0x1F, 0xC0},
       {{0, 0, 0, 255}, {64, 0, 0, 255}, {128, 0, 0, 255}, {191, 0, 0, 255}},
       {0, 191, 0, 255}},
  };
  for (const Case& each : cases) {
    EXPECT_EQ(topRow(decodeEtcColour(each.block)), each.top) << each.mode;
    EXPECT_EQ(decodeEtcColour(each.block)[12], each.bottomLeft) << each.mode;
  }
}

TEST(Etc, AlphaIndicesRunDownTheColumns) {
  Block block{100, 0x20, 0x05, 0x39, 0x77};
  block.resize(16);
  EXPECT_EQ(alphasAt(decodeEtc2WithAlpha(block), {0, 4, 8, 12, 1, 5, 9, 13}),
            (std::vector{94, 88, 82, 70, 104, 110, 116, 128}));
}

Block joined(const std::vector<Block>& blocks) {
  Block all;
  for (const Block& block : blocks) all.insert(all.end(), block.begin(), block.end());
  return all;
}

TEST(Pvrtc, ModulatesBetweenTwoColours) {
  const auto uniform = [](const Block& block) {
    return topRow(decodePvrtc(joined({4, block}), {2, 2}, 0, 0));
  };
  EXPECT_EQ(uniform({0xE4, 0, 0, 0, 0x00, 0xFC, 0x1F, 0x80}),
            (Row{{255, 0, 0, 255}, {159, 0, 95, 255}, {95, 0, 159, 255}, {0, 0, 255, 255}}));
  EXPECT_EQ(uniform({0xE4, 0, 0, 0, 0x01, 0xFC, 0x1F, 0x80}),
            (Row{{255, 0, 0, 255}, {127, 0, 127, 255}, {127, 0, 127, 0}, {0, 0, 255, 255}}));
  EXPECT_EQ(uniform({0, 0, 0, 0, 0x0E, 0x4F, 0, 0})[0], (Rgba{255, 0, 255, 136}));
}

TEST(Pvrtc, ColoursSpreadToNeighboursAndWrapAround) {
  const Block black{0, 0, 0, 0, 0x00, 0x80, 0, 0};
  const Block white{0, 0, 0, 0, 0xFE, 0xFF, 0, 0};
  const raster::Texels texels =
      decodeBlocks(joined({black, white, black, black}), BlockFamily::pvrtc, false, 8, 8);
  const auto blueAt = [&](int x, int y) { return int{texels.bytes[4 * (8 * y + x)]}; };
  EXPECT_EQ((std::vector{blueAt(2, 6), blueAt(3, 6), blueAt(2, 4), blueAt(2, 0), blueAt(6, 2)}),
            (std::vector{255, 191, 127, 127, 0}));
  EXPECT_EQ(pvrtcBlockIndex({8, 2}, 5, 0), 0b1010);
  EXPECT_EQ(pvrtcBlockIndex({2, 8}, 0, 5), 0b1001);
}

raster::Texels noisyRamp(int width, int height) {
  std::mt19937 random(1);
  raster::Texels texels = raster::blankTexels(raster::TexelFormat::bgra8, width, height);
  for (std::size_t i = 0; i < texels.bytes.size(); ++i) {
    texels.bytes[i] = static_cast<std::uint8_t>(i / 4 % width * 2 + i % 4 * 40 + random() % 4);
  }
  return texels;
}

TEST(DxtUpload, StaysCloseAndKeepsAlphaOnlyInDxt5) {
  for (const auto& [width, height] : {std::pair{32, 8}, {2, 1}}) {
    const raster::Texels source = noisyRamp(width, height);
    const raster::Texels dxt1 = throughDxt(source, Storage::compressed);
    const raster::Texels dxt5 = throughDxt(source, Storage::compressedAlpha);
    ASSERT_EQ(dxt5.bytes.size(), source.bytes.size());
    EXPECT_NE(dxt5.bytes, source.bytes);
    for (std::size_t i = 0; i < source.bytes.size(); ++i) {
      const bool alpha = i % 4 == 3;
      ASSERT_NEAR(dxt5.bytes[i], source.bytes[i], alpha ? 1 : 8) << i;  // one step of a 5-bit channel
      ASSERT_NEAR(dxt1.bytes[i], alpha ? 255 : source.bytes[i], alpha ? 0 : 8) << i;
    }
  }
}

TEST(DxtUpload, IsTheSameEverywhere) {
  std::mt19937 random(2);
  raster::Texels noise = raster::blankTexels(raster::TexelFormat::bgra8, 256, 256);
  for (std::uint8_t& byte : noise.bytes) byte = static_cast<std::uint8_t>(random());
  const raster::Texels expected = throughDxt(noise, Storage::compressed);
  std::fesetround(FE_DOWNWARD);
  const raster::Texels actual = throughDxt(noise, Storage::compressed);
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(actual.bytes == expected.bytes);
  // Our own result, kept to notice a CPU or a release of stb_dxt that would change users' frames.
  EXPECT_EQ(libdeflate_crc32(0, expected.bytes.data(), expected.bytes.size()), 1754261149U);
}

}  // namespace
}  // namespace s3dref::stage3d::atf
