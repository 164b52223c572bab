#include <gtest/gtest.h>
#include <libdeflate.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "stage3d/atf/unpack.h"
#include "stage3d/state/bitmaps.h"
#include "tests/atf/atf_files.h"
#include "tests/support/paths.h"

namespace s3dref::stage3d::atf {
namespace {

std::filesystem::path atfFolder() { return test::sharedData() / "atf"; }
FileBytes realFile(const std::string& name) { return readFile(atfFolder() / name); }

struct ListedFile {
  std::string name;
  std::string families;
  std::string crc;
};

// The rows of the table in the folder's README.
std::vector<ListedFile> listedFiles() {
  std::vector<ListedFile> files;
  std::istringstream readme(readTextFile(atfFolder() / "README.md"));
  for (std::string line; std::getline(readme, line);) {
    std::vector<std::string> cells;
    std::istringstream row(line);
    for (std::string cell; std::getline(row >> std::ws, cell, '|');) {
      cells.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
    }
    if (cells.size() == 11 && cells[1].ends_with(".atf")) files.push_back({cells[1], cells[8], cells[10]});
  }
  return files;
}

FileBytes unpackedWhole(Bytes file, BlockFamily family = BlockFamily::dxt) {
  FileBytes whole;
  for (const FileBytes& level : unpack(storedLevels(file, family), checkHeader(readHeader(file)), family)) {
    whole.insert(whole.end(), level.begin(), level.end());
  }
  return whole;
}

BitmapData topLevel(Bytes file) { return bitmapFrom(decodeLevel(file, BlockFamily::dxt, 0, 0)); }

// The mean difference of a channel. Colours are weighted by alpha, as encoders neglect invisible ones.
double meanDifference(const BitmapData& a, const BitmapData& b) {
  const auto visible = [](std::uint32_t pixel, int shift) {
    return (pixel >> shift & 255) * (shift == 24 ? 1 : (pixel >> 24) / 255.0);
  };
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    for (const int shift : {0, 8, 16, 24})
      sum += std::abs(visible(a.pixels[i], shift) - visible(b.pixels.at(i), shift));
  }
  return sum / (4.0 * a.width * a.height);
}

TEST(RealAtfFiles, DecodeToTheirListedCrcs) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<ListedFile> files = listedFiles();
  ASSERT_EQ(files.size(),
            std::count_if(std::filesystem::directory_iterator(atfFolder()), {},
                          [](const auto& entry) { return entry.path().extension() == ".atf"; }));
  for (const ListedFile& file : files) {
    const FileBytes whole = unpackedWhole(realFile(file.name));
    if (file.crc == "-") {
      EXPECT_TRUE(whole.empty()) << file.name;
    } else {
      EXPECT_EQ(libdeflate_crc32(0, whole.data(), whole.size()), std::stoul(file.crc, nullptr, 16))
          << file.name;
    }
  }
}

TEST(RealAtfFiles, OtherFamiliesShowTheDxtPicture) {
  SKIP_WITHOUT_SHARED_DATA();
  constexpr double kBetweenEncodings = 12;
  for (const ListedFile& listed : listedFiles()) {
    if (listed.families == "JPEG-XR" || listed.families == "DXT") continue;
    const FileBytes file = realFile(listed.name);
    // Lossy endpoints ruin the first two, and the third has no DXT.
    const bool comparable =
        listed.name != "v0-f2-tire-early.atf" && listed.name != "v0-f2-tiny8.atf" && listed.crc != "-";
    // This cube's encoder put the -Z picture first in ETC1 and PVRTC, and left the other faces black.
    const int side = listed.name == "v0-f2-cube-hourglass-all.atf" ? 5 : 0;
    const BitmapData dxt =
        comparable ? bitmapFrom(decodeLevel(file, BlockFamily::dxt, side, 0)) : BitmapData();
    for (const auto& [name, family] :
         {std::pair{"ETC1", BlockFamily::etc1}, {"ETC2", BlockFamily::etc2}, {"PVRTC", BlockFamily::pvrtc}}) {
      const std::vector<Level> levels = decode(file, targetFor(file), family);
      ASSERT_EQ(levels.empty(), listed.families.find(name) == std::string::npos)
          << listed.name << ' ' << name;
      if (!comparable || levels.empty()) continue;
      EXPECT_LT(meanDifference(bitmapFrom(raster::unpacked(levels[0].texels)), dxt), kBetweenEncodings)
          << listed.name << ' ' << name;
    }
  }
}

TEST(RealAtfFiles, ShowTheirSourcePictures) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string name :
       {"v0-f0-portrait", "v2-f1-leaf", "v2-f4-leaf", "v3-f1-circle", "v3-f5-circle"}) {
    const BitmapData source = readPng(atfFolder() / (name.substr(6) + ".png"));
    EXPECT_LT(meanDifference(topLevel(realFile(name + ".atf")), source), 6) << name;
  }
  EXPECT_EQ(meanDifference(topLevel(realFile("v3-f5-thumb.atf")), readPng(atfFolder() / "thumb.png")), 0);
}

TEST(RealAtfFiles, PackedTwinsHoldTheRawBlocks) {
  SKIP_WITHOUT_SHARED_DATA();
  const FileBytes packed = realFile("v2-f4-leaf.atf");
  const FileBytes raw = realFile("v2-f5-leaf.atf");
  EXPECT_TRUE(unpackedWhole(packed) == unpackedWhole(raw));
  EXPECT_TRUE(unpackedWhole(packed, BlockFamily::etc1) == unpackedWhole(raw, BlockFamily::etc1));

  const auto withoutLowestBlueBit = [](FileBytes blocks) {  // of colour B: packing drops it
    for (std::size_t i = 6; i < blocks.size(); i += 8) blocks[i] &= 0xFE;
    return blocks;
  };
  EXPECT_TRUE(withoutLowestBlueBit(unpackedWhole(packed, BlockFamily::pvrtc)) ==
              withoutLowestBlueBit(unpackedWhole(raw, BlockFamily::pvrtc)));
}

// No real file has the lossy formats, so real records are moved into their layout.
TEST(RealAtfFiles, RecordsSurviveAMoveToTheLossyFormats) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string name : {"v0-f2-flag.atf", "v0-f4-chain.atf"}) {
    const FileBytes original = realFile(name);
    const bool alpha = readHeader(original).formatCode == 4;
    const std::vector families{BlockFamily::dxt, BlockFamily::pvrtc, BlockFamily::etc1};
    std::vector<FileBytes> records;
    for (int level = 0; level < readHeader(original).levelCount; ++level) {
      for (const BlockFamily family : families) {
        const StoredLevel stored = storedLevels(original, family).at(level);
        for (const Bytes record : stored.records) records.emplace_back(record.begin(), record.end());
      }
      records.resize((level + 1) * (alpha ? 17 : 12));
    }
    const std::uint8_t code = alpha ? 13 : 12;
    const FileBytes moved = atfFile(3, {code, original[7], original[8], original[9]}, records);
    for (const BlockFamily family : families) {
      EXPECT_TRUE(unpackedWhole(moved, family) == unpackedWhole(original, family)) << name;
    }
  }
}

TEST(RealAtfFiles, APictureTaggedRgbHasTheSameColours) {
  SKIP_WITHOUT_SHARED_DATA();
  const FileBytes original = realFile("v0-f0-portrait.atf");
  FileBytes retagged = original;
  const FileBytes endOfBgrGuid{0x76, 0x8D, 0xC9, 0x0C};
  const auto guid = std::search(retagged.begin(), retagged.end(), endOfBgrGuid.begin(), endOfBgrGuid.end());
  ASSERT_LT(guid - retagged.begin(), 200);
  guid[3] = 0x0D;
  EXPECT_TRUE(topLevel(retagged) == topLevel(original));
}

TEST(RealAtfFiles, DamageGivesAnErrorOrAPicture) {
  SKIP_WITHOUT_SHARED_DATA();
  std::mt19937 random(1);
  int refused = 0;
  for (const std::string name :
       {"v0-f2-tiny8.atf", "v0-f2-flag.atf", "v0-f4-chain.atf", "v3-f1-bird128-top.atf"}) {
    const FileBytes sound = realFile(name);
    for (int round = 0; round < 60; ++round) {
      FileBytes damaged = sound;
      const std::size_t reach = round % 2 == 0 ? 200 : sound.size();  // half the time, among the headers
      for (int i = 0; i <= round % 3; ++i) damaged[random() % reach] = static_cast<std::uint8_t>(random());
      const auto family = round % 4 == 3 ? static_cast<BlockFamily>(random() % 4) : BlockFamily::dxt;
      if (errorOfUpload(damaged, targetFor(sound), family) != kDecodes) ++refused;
    }
  }
  EXPECT_GT(refused, 60);  // ATF has no checksum, so much damage only changes texels
}

}  // namespace
}  // namespace s3dref::stage3d::atf
