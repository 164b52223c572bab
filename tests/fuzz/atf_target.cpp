#include "s3dref/enum_names.h"
#include "stage3d/atf/description.h"
#include "stage3d/atf/lzma.h"
#include "tests/atf/atf_files.h"
#include "tests/fuzz/target.h"
#include "tests/support/paths.h"

namespace s3dref::fuzz {
namespace {

namespace atf = stage3d::atf;

bool runAtf(std::string_view input) {
  const atf::Bytes file = bytesOf(input);
  bool accepted = false;
  try {
    atf::describe(file);
    for (std::size_t family = 0; family < namesOf(BlockFamily{}).size(); ++family)
      accepted |=
          atf::errorOfUpload(file, atf::targetFor(file), static_cast<BlockFamily>(family)) == atf::kDecodes;
  } catch (const atf::Failure&) {
    return false;
  }
  return accepted;
}

// One level of raw blocks, of one family.
std::string rawAtfSeed(bool alpha, int log2Side, int record, std::size_t bytes) {
  std::vector<atf::FileBytes> records(4);
  for (std::size_t i = 0; i < bytes; ++i) records[record].push_back(static_cast<std::uint8_t>(i * 151 + 7));
  const auto side = static_cast<std::uint8_t>(log2Side);
  const atf::FileBytes file =
      atf::atfFile(3, {alpha ? std::uint8_t{5} : std::uint8_t{3}, side, side, 1}, records);
  return {file.begin(), file.end()};
}

Seeds atfSeeds() {
  Seeds seeds;
  constexpr int kPvrtcRecord = 1;
  for (int record = 0; record < 4; ++record) {
    seeds.push_back(rawAtfSeed(false, 3, record, 32));
    seeds.push_back(rawAtfSeed(true, 3, record, record == kPvrtcRecord ? 32 : 64));
  }
  addFiles(seeds, test::sharedData() / "atf", ".atf", 45'000);
  return seeds;
}

// In a file, only a sound JPEG XR image leads on to the LZMA streams, so they have a target of their own.
bool runLzma(std::string_view input) {
  const std::size_t size = 2 * input.size();
  const auto bytes = atf::decodeLzma(bytesOf(input), size);
  require(!bytes || bytes->size() == size, "a stream gives as many bytes as were asked for");
  return bytes.has_value();
}

Seeds lzmaSeeds() {
  Seeds seeds = {std::string("\x5D\0\0\x10\0", 5) + std::string(100, '\0')};
  for (const std::string& file : atfSeeds()) {
    if (atf::checkHeader(atf::readHeader(bytesOf(file))).coding != atf::Coding::packed) continue;
    for (const atf::StoredLevel& level : atf::storedLevels(bytesOf(file), BlockFamily::dxt)) {
      if (level.records[0].size() < 2000)
        seeds.emplace_back(level.records[0].begin(), level.records[0].end());
    }
  }
  return seeds;
}

const Registration kAtf("atf", {runAtf, atfSeeds, Form::binary});
const Registration kLzma("lzma", {runLzma, lzmaSeeds, Form::binary});

}  // namespace
}  // namespace s3dref::fuzz
