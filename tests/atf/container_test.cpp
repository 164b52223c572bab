#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "base/os/isolation.h"
#include "stage3d/atf/description.h"
#include "stage3d/atf/lzma.h"
#include "tests/atf/atf_files.h"

namespace s3dref::stage3d::atf {
namespace {

constexpr Target kSmallTexture{Storage::compressed, 4, 4, false};

// A DXT1 block of one shade of blue, from 0 to 31.
FileBytes blueBlock(int blue) { return {static_cast<std::uint8_t>(blue), 0, 0, 0, 0, 0, 0, 0}; }

// Raw, 4x4, with three levels of 28 bytes: DXT, no PVRTC, ETC1.
FileBytes threeLevels() {
  const FileBytes etc(8);
  return atfFile(2, {3, 2, 2, 3}, {blueBlock(1), {}, etc, blueBlock(2), {}, etc, blueBlock(3), {}, etc});
}

FileBytes withByte(FileBytes file, std::size_t offset, int value) {
  file[offset] = static_cast<std::uint8_t>(value);
  return file;
}

FileBytes cutTo(FileBytes file, std::size_t size) {
  file.resize(size);
  return file;
}

TEST(AtfContainer, ReportsTheFirstFaultInFlashsOrder) {
  const FileBytes sound = threeLevels();
  const FileBytes shortRecord = atfFile(0, {3, 2, 2, 1}, {FileBytes(7), {}, {}});
  const Target larger{Storage::compressed, 8, 4, false};
  struct Case {
    const char* fault;
    int error;
    FileBytes file;
    Target target = kSmallTexture;
  };
  const std::vector<Case> cases{
      {"none", kDecodes, sound},
      {"trailing bytes", kDecodes, cutTo(sound, 200)},
      {"empty", 3669, {}},
      {"signature, before length", 3677, {'P', 'N', 'G'}},
      {"inside the header", 3669, cutTo(sound, 15)},
      {"shorter than it says", 3669, cutTo(withByte(sound, 12, 99), sound.size() - 1)},
      {"format above 13", 3677, withByte(sound, 12, 14)},
      {"unused format", 3675, withByte(sound, 12, 6)},
      {"other format, before level count", 3675, withByte(withByte(sound, 12, 5), 15, 0)},
      {"16-bit texture", 3675, sound, {Storage::other, 4, 4, false}},
      {"no levels", 3677, withByte(sound, 15, 0)},
      {"too many levels", 3677, withByte(sound, 15, 4)},
      {"too large", 3677, withByte(sound, 13, 13)},
      {"lossy before version 3", 3677, withByte(sound, 12, 12)},
      {"record size, before texture size", 3677, shortRecord, larger},
      {"not JPEG XR", 3677, atfFile(3, {1, 2, 2, 1}, {FileBytes(99, 0x49)}), {Storage::bgra, 4, 4, false}},
      {"size, before cube", 3679, sound, {Storage::compressed, 8, 8, true}},
      {"cube", 3675, sound, {Storage::compressed, 4, 4, true}},
  };
  for (const Case& each : cases) EXPECT_EQ(errorOfUpload(each.file, each.target), each.error) << each.fault;
}

TEST(AtfContainer, DataMayEndAnywhereButInANeededRecord) {
  const FileBytes file = withByte(threeLevels(), 11, 4);  // a length field that is too small is ignored
  for (std::size_t body = 0; body <= 3 * 28; ++body) {
    const FileBytes cut = cutTo(file, 16 + body);
    if (body % 28 >= 4 && body % 28 < 12) {
      EXPECT_EQ(errorOfUpload(cut, kSmallTexture), 3677) << body;
    } else {
      EXPECT_EQ(decode(cut, kSmallTexture, BlockFamily::dxt).size(), (body + 16) / 28) << body;
    }
  }
}

TEST(AtfContainer, EachFamilyReadsItsOwnRecord) {
  const FileBytes etc1{0, 0, 0x11, 0, 0, 0, 0, 0};  // blue 17 + 2
  const FileBytes etc2{0, 0, 0x22, 0, 0, 0, 0, 0};  // blue 34 + 2
  for (const int version : {3, 4}) {
    const FileBytes file =
        atfFile(version, {3, 2, 2, 2}, {blueBlock(31), FileBytes(32), etc1, etc2, {}, {}, etc1, {}});
    const auto blue = [&](BlockFamily family) { return int{decodeLevel(file, family, 0, 0).bytes[0]}; };
    EXPECT_EQ((std::vector{blue(BlockFamily::dxt), blue(BlockFamily::pvrtc), blue(BlockFamily::etc1),
                           blue(BlockFamily::etc2)}),
              (std::vector{255, 0, 19, 36}));
    EXPECT_THROW(decodeLevel(file, BlockFamily::dxt, 0, 1), std::out_of_range);
    EXPECT_EQ(describe(file).encodings.at(1).levels, (std::vector{0, 1}));
  }
  EXPECT_TRUE(decode(threeLevels(), kSmallTexture, BlockFamily::etc2).empty());
}

TEST(AtfContainer, NegativeFacesComeFirst) {
  std::vector<FileBytes> records(18);
  for (int face = 0; face < 6; ++face) records[3 * face] = blueBlock(face);
  const FileBytes file = atfFile(0, {kCubeBit | 3, 2, 2, 1}, records);
  std::vector<int> faceOfSide(6);
  for (const Level& level : decode(file, targetFor(file), BlockFamily::dxt)) {
    faceOfSide.at(level.side) = raster::unpacked(level.texels).bytes[0] / 8;
  }
  EXPECT_EQ(faceOfSide, (std::vector{1, 0, 3, 2, 5, 4}));
}

TEST(AtfContainer, PackedEtc2IsRefused) {
  std::vector<FileBytes> records(11);
  records.back() = {1};
  const FileBytes file = atfFile(3, {2, 2, 2, 1}, records);
  EXPECT_EQ(errorOfUpload(file, kSmallTexture, BlockFamily::etc2), 3677);
  EXPECT_EQ(errorOfUpload(file, kSmallTexture, BlockFamily::dxt), kDecodes);
}

TEST(Lzma, DecodesAStreamFromLiblzmaAndRefusesItsStump) {
  const std::string text = "abracadabra, abracadabra; cadabra, abracadabra!";
  const FileBytes stream{0x38, 0x00, 0x10, 0x00, 0x00, 0x00, 0x30, 0x98, 0x8A, 0xB8, 0x88, 0xDA,
                         0x47, 0x0E, 0xB1, 0xC9, 0x40, 0x4C, 0xFE, 0x98, 0x4B, 0x9C, 0x20, 0x3C,
                         0xF3, 0x57, 0x03, 0xEB, 0xFF, 0xFF, 0x55, 0x7C, 0x00, 0x00};  // lc 2, lp 1, pb 1
  EXPECT_EQ(decodeLzma(stream, text.size()), FileBytes(text.begin(), text.end()));
  EXPECT_FALSE(decodeLzma(cutTo(stream, 20), text.size()));
  EXPECT_FALSE(decodeLzma(stream, 1'000'000));
  EXPECT_FALSE(decodeLzma(withByte(stream, 0, 225), text.size()));
}

TEST(Isolation, OutlivesWorkThatCrashesThrowsOrNeverEnds) {
  const IsolatedWork work = [](Bytes input, std::span<std::uint8_t> output) {
    output[0] = input[0];
    if (input[0] == 1) std::abort();
    if (input[0] == 2) throw std::runtime_error("lost");
    for (volatile bool forever = input[0] == 3; forever;) {
    }
    output[1] = 7;
  };
  const auto outputFor = [&](std::uint8_t ending) {
    return runIsolated(work, std::array{ending}, 2, std::chrono::seconds(1));
  };
  for (const std::uint8_t ending : {1, 2, 3}) EXPECT_EQ(outputFor(ending), (FileBytes{ending, 0}));
  EXPECT_EQ(outputFor(4), (FileBytes{4, 7}));
}

}  // namespace
}  // namespace s3dref::stage3d::atf
