#include <gmock/gmock.h>
#include <libdeflate.h>

#include <string>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "tests/support/paths.h"

namespace s3dref {
namespace {

using namespace std::string_literals;

// But for grey.jpg, each is 32x16: C02010 on the left and 1040E0 on the right.
std::string sampleImage(const std::string& name) { return readTextFile("tests/base/images/" + name); }

BitmapData shownImage(const std::string& file) {
  return decodeImageExactly({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}, "file")
      .rounded;
}

void expectImageRefused(const std::string& file, const std::string& cause) {
  EXPECT_THAT([&] { shownImage(file); }, testing::ThrowsMessage<FileError>(testing::HasSubstr(cause)));
}

std::string bigEndian(std::size_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
  return bytes;
}

std::string withPngChunk(const BitmapData& image, const std::string& typeAndData) {
  const auto plain = encodePng(image);
  const std::uint32_t checksum = libdeflate_crc32(0, typeAndData.data(), typeAndData.size());
  return std::string(plain.begin(), plain.end())
      .insert(33, bigEndian(typeAndData.size() - 4, 4) + typeAndData + bigEndian(checksum, 4));
}

std::string withJpegSegment(char marker, const std::string& data) {
  return sampleImage("two.jpg").insert(2, "\xFF"s + marker + bigEndian(data.size() + 2, 2) + data);
}

std::string exifOf(int orientation) {
  return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"s + bigEndian(orientation, 2) + std::string(6, 0);
}

TEST(ImageFormats, JpegAndWebpGiveTheirColours) {
  const auto expectNear = [](std::uint32_t found, std::uint32_t wanted) {
    for (const int shift : {0, 8, 16, 24}) EXPECT_NEAR(found >> shift & 255, wanted >> shift & 255, 2);
  };
  for (const char* name : {"two.jpg", "progressive.jpg", "lossy.webp"}) {
    const BitmapData image = shownImage(sampleImage(name));
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(32, 16)) << name;
    expectNear(image.at(0, 0), 0xFFC02010);
    expectNear(image.at(31, 15), 0xFF1040E0);
  }
  EXPECT_EQ(shownImage(sampleImage("grey.jpg")), BitmapData(8, 8, 0xFF505050));
  EXPECT_EQ(shownImage(sampleImage("translucent.webp")).at(31, 15), 0x801040E0);
}

TEST(ImageFormats, AFileCutShortAnywhereIsRefused) {
  for (const char* name : {"two.jpg", "progressive.jpg", "lossy.webp", "translucent.webp"}) {
    const std::string whole = sampleImage(name);
    for (std::size_t size = 0; size < whole.size(); ++size)
      expectImageRefused(whole.substr(0, size), "file: not a ");
  }
}

TEST(ImageFormats, WhatCannotBeReadWholeIsRefused) {
  expectImageRefused(sampleImage("cmyk.jpg"), "CMYK");
  expectImageRefused("GIF89a", "it is GIF");
  expectImageRefused(sampleImage("animated.webp"), "an animation");
  expectImageRefused(sampleImage("two.jpg") + sampleImage("grey.jpg"), "several pictures");
  const BitmapData still(1, 1, 0xFF010203);
  expectImageRefused(withPngChunk(still, "acTL\0\0\0\2\0\0\0\0"s), "an animation");
  expectImageRefused(withPngChunk(still, "fdAT\0\0\0\1"s), "an animation");
  EXPECT_EQ(shownImage(withPngChunk(still, "acTL\0\0\0\1\0\0\0\0"s)), still);

  std::string huge = sampleImage("two.jpg");
  expectImageRefused(huge.replace(huge.find("\xFF\xC0") + 5, 4, "\x7F\0\x7F\0"s), "is over the limit");
}

TEST(ImageFormats, APreviewOrPaddingAfterAJpegIsNoSecondPicture) {
  const auto followedBy = [](std::uint32_t kind) {
    const std::string index = "MPF\0MM\0*\0\0\0\x08\0\x01\xB0\x02\0\x07\0\0\0\x20\0\0\0\x1A\0\0\0\0"s +
                              bigEndian(0x20030000, 4) + std::string(12, 0) + bigEndian(kind, 4) +
                              std::string(12, 0);
    return withJpegSegment('\xE2', index) + sampleImage("grey.jpg");
  };
  const BitmapData first = shownImage(sampleImage("two.jpg"));
  EXPECT_EQ(shownImage(sampleImage("two.jpg") + std::string(9, 0)), first);
  EXPECT_EQ(shownImage(followedBy(0x010001)), first);
  expectImageRefused(followedBy(0x020002), "several pictures");  // the other eye's
}

TEST(ImageFormats, APictureIsTurnedAsItIsShownButATextureIsNot) {
  BitmapData stored(3, 2);
  stored.pixels = {1, 2, 3, 4, 5, 6};
  const std::vector<std::uint32_t> shown[] = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                              {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                              {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const BitmapData image = shownImage(withPngChunk(stored, "eXIf" + exifOf(orientation)));
    EXPECT_EQ(image.pixels, shown[orientation - 1]) << orientation;
    EXPECT_EQ(image.width, orientation > 4 ? 2 : 3);
  }
  const test::ScratchFolder folder;
  writeFile(
      folder / "a.jpg",
      withJpegSegment('\xE1', "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0"s));
  EXPECT_EQ(readImage(folder / "a.jpg").width, 16);
  EXPECT_EQ(readTextureImage(folder / "a.jpg").width, 32);
}

}  // namespace
}  // namespace s3dref
