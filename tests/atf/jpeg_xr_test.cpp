#include "stage3d/atf/jpeg_xr.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/atf/atf_files.h"

// Last, and kept out of unity builds: it defines min, max and many more as macros.
#include <JXRGlue.h>

// The files are made here, without loss, so the answer is the pixels that went in.
namespace s3dref::stage3d::atf {
namespace {

constexpr int kWidth = 32;
constexpr int kHeight = 16;

FileBytes noise(std::size_t count) {
  std::minstd_rand random(count);
  FileBytes bytes(count);
  for (std::uint8_t& byte : bytes) byte = random() % 256;
  return bytes;
}

FileBytes encodeJpegXr(FileBytes pixels, const PKPixelFormatGUID& format, int width, int height) {
  CWMIStrCodecParam parameters{};
  parameters.cfColorFormat = &format == &GUID_PKPixelFormat8bppGray ? Y_ONLY : YUV_444;
  parameters.bdBitDepth = BD_LONG;
  parameters.olOverlap = OL_ONE;
  parameters.uiDefaultQPIndex = parameters.uiDefaultQPIndexAlpha = 1;
  parameters.uAlphaMode = &format == &GUID_PKPixelFormat32bppBGRA ? 2 : 0;

  FileBytes file(1 << 16);
  WMPStream* stream = nullptr;
  PKImageEncode* encoder = nullptr;
  if (Failed(CreateWS_Memory(&stream, file.data(), file.size())) ||
      Failed(PKImageEncode_Create_WMP(&encoder)) ||
      Failed(encoder->Initialize(encoder, stream, &parameters, sizeof parameters)) ||
      Failed(encoder->SetPixelFormat(encoder, format)) || Failed(encoder->SetSize(encoder, width, height)) ||
      Failed(encoder->WritePixels(encoder, height, pixels.data(), pixels.size() / height))) {
    throw std::runtime_error("libjxr cannot encode the picture");
  }
  file.resize(encoder->WMP.nOffImage + encoder->WMP.nCbImage + encoder->WMP.nCbAlpha);
  encoder->Release(&encoder);
  return file;
}

TEST(JpegXr, GivesBackEachKindOfPixel) {
  const auto check = [](PixelKind kind, const PKPixelFormatGUID& format, int bytesEach) {
    FileBytes pixels = noise(kWidth * kHeight * bytesEach);
    for (std::size_t at = 1; kind == PixelKind::rgb555 && at < pixels.size(); at += 2) pixels[at] %= 128;
    const FileBytes file = encodeJpegXr(pixels, format, kWidth, kHeight);
    const JpegXrImage right{file, kind, kWidth, kHeight};
    const JpegXrImage turned{file, kind, kHeight, kWidth};
    EXPECT_EQ(decodeJpegXr(std::array{right, turned, right}), std::vector<FileBytes>{pixels})
        << static_cast<int>(kind);
  };
  check(PixelKind::grey, GUID_PKPixelFormat8bppGray, 1);
  check(PixelKind::rgb555, GUID_PKPixelFormat16bppRGB555, 2);
  check(PixelKind::rgb565, GUID_PKPixelFormat16bppRGB565, 2);
  check(PixelKind::bgr, GUID_PKPixelFormat24bppBGR, 3);
  check(PixelKind::bgra, GUID_PKPixelFormat32bppBGRA, 4);
}

TEST(JpegXr, FillsEachLevelOfATextureWithAlpha) {
  const FileBytes top = noise(kWidth * kHeight * 4);
  const FileBytes next = noise(kWidth * kHeight);
  const FileBytes file = atfFile(2, {1, 5, 4, 2},
                                 {encodeJpegXr(top, GUID_PKPixelFormat32bppBGRA, kWidth, kHeight),
                                  encodeJpegXr(next, GUID_PKPixelFormat32bppBGRA, kWidth / 2, kHeight / 2)});
  const std::vector<Level> levels = decode(file, targetFor(file), BlockFamily::dxt);
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_EQ(raster::unpacked(levels[0].texels).bytes, top);
  EXPECT_EQ(raster::unpacked(levels[1].texels).bytes, next);
}

TEST(JpegXr, FillsAnOpaqueTextureFromRgb) {
  const FileBytes rgb = noise(kWidth * kHeight * 3);
  FileBytes bgra;
  for (std::size_t at = 0; at < rgb.size(); at += 3)
    bgra.insert(bgra.end(), {rgb[at + 2], rgb[at + 1], rgb[at], 255});
  const FileBytes file =
      atfFile(2, {0, 5, 4, 1}, {encodeJpegXr(rgb, GUID_PKPixelFormat24bppRGB, kWidth, kHeight)});
  EXPECT_EQ(decodeLevel(file, BlockFamily::dxt, 0, 0).bytes, bgra);
}

TEST(JpegXr, FailsAnUploadIfCutShort) {
  FileBytes picture = encodeJpegXr(noise(kWidth * kHeight * 3), GUID_PKPixelFormat24bppBGR, kWidth, kHeight);
  picture.resize(picture.size() / 2);
  const FileBytes file = atfFile(2, {0, 5, 4, 1}, {picture});
  EXPECT_EQ(errorOfUpload(file, targetFor(file)), kDecodingFailed);
}

}  // namespace
}  // namespace s3dref::stage3d::atf
