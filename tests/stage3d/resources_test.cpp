#include <gmock/gmock.h>

#include <set>

#include "tests/support/rig.h"

namespace s3dref::test {
namespace {

TEST(Uploads, ABitmapIsConvertedToTheTexturesFormat) {
  struct Conversion {
    TextureFormat format;
    std::uint32_t readBack;  // as AIR gave it
  };
  Rig rig;
  for (const Conversion& conversion : {Conversion{TextureFormat::bgra, 0x80804020},
                                       {TextureFormat::bgrPacked565, 0xFF844121},
                                       {TextureFormat::bgraPacked4444, 0x88884422},
                                       {TextureFormat::rgbaHalfFloat, 0x80804020}}) {
    EXPECT_EQ(rig.filledTexture(0x80804020, conversion.format).readPixels().at(3, 3), conversion.readBack);
  }
}

TEST(Uploads, ABitmapOrBytesAreCompressedForACompressedTexture) {
  Rig rig;
  BitmapData ramp(4, 4);
  for (std::uint32_t i = 0; i < 16; ++i) ramp.pixels[i] = kBlack | i << 4;
  Texture texture = rig.context.createTexture(4, 4, TextureFormat::compressed, false);
  texture.uploadFromBitmapData(ramp);
  const BitmapData fromBitmap = texture.readPixels();
  EXPECT_EQ(std::set(fromBitmap.pixels.begin(), fromBitmap.pixels.end()).size(), 4U)
      << "a DXT1 block's colours";

  texture.uploadFromBitmapData({4, 4});
  texture.uploadFromByteArray({reinterpret_cast<const std::uint8_t*>(ramp.pixels.data()), 64}, 0);
  EXPECT_EQ(texture.readPixels(), fromBitmap);
}

TEST(Uploads, ABitmapOfTheWrongSizeIsCutAndPadded) {
  Rig rig;
  Texture texture = rig.filledTexture();
  texture.uploadFromBitmapData({2, 2, kGreen}, 1);
  texture.uploadFromBitmapData({9, 1, kBlue}, 1);
  EXPECT_THAT(texture.readPixels(0, 1).pixels, testing::ElementsAre(kBlue, kBlue, 0, 0));
}

TEST(Uploads, BytesAreTakenFromAnyOffsetInTheTexturesLayout) {
  Rig rig;
  RectangleTexture texture = rig.context.createRectangleTexture(2, 1, TextureFormat::bgrPacked565, false);
  texture.uploadFromByteArray(std::vector<std::uint8_t>{9, 0x00, 0xF8, 0x1F, 0x00, 9}, 1);
  EXPECT_THAT(texture.readPixels().pixels, testing::ElementsAre(kRed, kBlue));
}

TEST(Uploads, BytesGoToTheChosenSideAndLevelOfACube) {
  Rig rig;
  CubeTexture cube = rig.context.createCubeTexture(2, TextureFormat::bgra, false);
  const std::vector<std::uint8_t> blueThenRed = {0xFF, 0, 0, 0xFF, 0, 0, 0xFF, 0xFF};
  cube.uploadFromByteArray(blueThenRed, 0, 2, 1);
  cube.uploadFromByteArray(blueThenRed, 4, 5, 1);
  EXPECT_EQ(cube.readPixels(2, 1).at(0, 0), kBlue);
  EXPECT_EQ(cube.readPixels(5, 1).at(0, 0), kRed);
}

TEST(Uploads, AnAsynchronousOneIsCompleteWhenItReturns) {
  Rig rig;
  const std::vector<std::uint8_t> blue = {9, 0xFF, 0, 0, 0xFF};
  Texture texture = rig.context.createTexture(1, 1, TextureFormat::bgra, false);
  texture.uploadFromByteArrayAsync(blue, 1);
  EXPECT_EQ(texture.readPixels().at(0, 0), kBlue);
  EXPECT_EQ(errorFrom([&] { texture.uploadFromByteArrayAsync(blue, 1, 1); }), 3791);

  RectangleTexture rectangle = rig.context.createRectangleTexture(1, 1, TextureFormat::bgra, false);
  rectangle.uploadFromByteArrayAsync(blue, 1);
  EXPECT_EQ(rectangle.readPixels().at(0, 0), kBlue);
  rectangle.uploadFromBitmapDataAsync({1, 1, kGreen});
  EXPECT_EQ(rectangle.readPixels().at(0, 0), kGreen);
}

TEST(Uploads, AnOffsetOutsideABuffersBytesIsRefused) {
  Rig rig;
  const std::vector<std::uint8_t> bytes(4);
  for (const int offset : {-1, 4})
    EXPECT_EQ(errorFrom([&] { rig.indices.uploadFromByteArray(bytes, offset, 0, 1); }), 3669);
  EXPECT_EQ(errorFrom([&] { rig.indices.uploadFromByteArray(bytes, 2, 0, 1); }), 0);
}

TEST(Memory, ATextureCountsItsFormatsBytes) {
  using enum TextureFormat;
  Context3D context(Profile::standard);
  const Texture plain = context.createTexture(64, 32, bgra, false);
  for (const auto& [format, bytes] : {std::pair{bgra, 8192U},
                                      {bgrPacked565, 4096},
                                      {bgraPacked4444, 4096},
                                      {rgbaHalfFloat, 16384},
                                      {compressed, 1024},
                                      {compressedAlpha, 2048}}) {
    const Texture texture = context.createTexture(64, 32, format, false);
    EXPECT_EQ(context.totalGPUMemory(), 8192 + bytes);
    EXPECT_EQ(plain.bytesAs(format), bytes);
  }
}

TEST(Memory, TheTotalFollowsCreationUploadsAndDisposal) {
  Context3D context;
  EXPECT_EQ(context.totalGPUMemory(), 0U);
  VertexBuffer3D vertices = context.createVertexBuffer(10, 3, BufferUsage::dynamicDraw);
  const IndexBuffer3D indices = context.createIndexBuffer(6);
  CubeTexture cube = context.createCubeTexture(4, TextureFormat::bgra, false);
  VideoTexture video = context.createVideoTexture();
  video.uploadFrame({8, 8});
  EXPECT_EQ(context.totalGPUMemory(), 120U + 12 + 6 * 64);
  EXPECT_EQ(context.resources().front().usage, BufferUsage::dynamicDraw);

  cube.uploadFromBitmapData({2, 2}, 0, 1);
  vertices.dispose();
  EXPECT_EQ(context.totalGPUMemory(), 12U + 6 * (64 + 16));
  EXPECT_EQ(context.resources().size(), 3U);
  EXPECT_EQ(context.resources()[1].levels, 2);
}

TEST(Memory, AResourceLivesWhileItIsHeldOrBound) {
  Context3D context;
  context.createIndexBuffer(6);
  context.setTextureAt(0, context.createTexture(1, 1, TextureFormat::bgra, false));
  EXPECT_EQ(context.totalGPUMemory(), 4U);
  context.setTextureAt(0, nullptr);
  EXPECT_EQ(context.totalGPUMemory(), 0U);

  IndexBuffer3D orphan = Context3D().createIndexBuffer(1);
  EXPECT_EQ(errorFrom([&] { orphan.uploadFromVector({0}, 0, 1); }), 3694);
}

// How many fit before error 3691.
template <class Create>
std::size_t capacity(Create create) {
  std::vector<Resource> held;
  while (held.size() < 5000 && errorFrom([&] { held.push_back(create()); }) != 3691) {
  }
  return held.size();
}

TEST(Memory, EachClassHasItsOwnBudget) {
  Context3D context;
  const auto big = [&] { return context.createTexture(2048, 2048, TextureFormat::bgra, false); };
  EXPECT_EQ(capacity(big), 21U);
  EXPECT_EQ(capacity([&] { return context.createRectangleTexture(2048, 2048, TextureFormat::bgra, false); }),
            32U);
  EXPECT_EQ(capacity([&] { return context.createCubeTexture(1024, TextureFormat::bgra, false); }), 7U);
  EXPECT_EQ(capacity([&] { return context.createVertexBuffer(65536, 64); }), 16U);
  EXPECT_EQ(capacity([&] { return context.createProgram(); }), 4096U);
  context = Context3D(Profile::standardExtended);
  EXPECT_EQ(capacity(big), 85U);
  context.setIgnoreResourceLimits(true);
  EXPECT_EQ(capacity(big), 5000U);
}

TEST(Limits, IgnoringThemAllowsLargerBuffersAndTextures) {
  for (const EngineKind kind : {EngineKind::reference, EngineKind::fast}) {
    Rig rig(Profile::standardExtended, {.kind = kind, .threads = 1});
    Context3D& context = rig.context;
    EXPECT_EQ(errorFrom([&] { context.createTexture(8192, 1, TextureFormat::bgra, false); }), 3683);
    context.setIgnoreResourceLimits(true);
    EXPECT_EQ(errorFrom([&] { context.createVertexBuffer(70'000, 1); }), 0);
    EXPECT_EQ(errorFrom([&] { context.createIndexBuffer(5'000'000); }), 3670);

    IndexBuffer3D indices = context.createIndexBuffer(1'200'000);
    indices.uploadFromVector(std::vector<std::uint32_t>(1'200'000), 0, 1'200'000);
    indices.uploadFromVector({2, 1, 3}, 1'199'997, 3);
    BitmapData texels(8192, 1, kBlue);
    std::fill_n(texels.pixels.begin(), 4096, kGreen);
    Texture wide = context.createTexture(8192, 1, TextureFormat::bgra, false);
    wide.uploadFromBitmapData(texels);
    rig.useTexture(wide);
    context.drawTriangles(indices);
    EXPECT_EQ(rig.backBuffer().at(8, 31), kGreen);
    EXPECT_EQ(rig.backBuffer().at(24, 31), kBlue);
  }
}

TEST(Limits, ARectangleMayBeAsLargeAsTheBackBuffer) {
  Context3D context;
  context.configureBackBuffer(3000, 32, 0);
  EXPECT_EQ(errorFrom([&] { context.createRectangleTexture(3000, 32, TextureFormat::bgra, false); }), 0);
  EXPECT_EQ(errorFrom([&] { context.createRectangleTexture(3001, 32, TextureFormat::bgra, false); }), 3766);
}

}  // namespace
}  // namespace s3dref::test
