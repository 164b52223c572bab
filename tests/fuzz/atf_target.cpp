#include <fmt/format.h>

#include <algorithm>

#include "s3dref/enum_names.h"
#include "stage3d/atf/blocks.h"
#include "stage3d/atf/description.h"
#include "stage3d/atf/lzma.h"
#include "tests/atf/atf_files.h"
#include "tests/fuzz/target.h"
#include "tests/support/paths.h"

namespace s3dref::fuzz {
namespace {

namespace atf = stage3d::atf;

// The texture's size, by each family that has any of its levels.
Outcome runAtf(std::string_view input) {
  const atf::Bytes file = bytesOf(input);
  Outcome outcome;
  for (std::size_t family = 0; family < namesOf(BlockFamily{}).size(); ++family) {
    try {
      if (family == 0) atf::describe(file);
      const auto levels = atf::decode(file, atf::targetFor(file), static_cast<BlockFamily>(family));
      if (levels.empty()) continue;
      outcome =
          fmt::format("{}{} {}x{};", outcome.value_or(""), namesOf(BlockFamily{})[family],
                      levels[0].texels.width << levels[0].level, levels[0].texels.height << levels[0].level);
    } catch (const atf::Failure&) {
      continue;
    }
  }
  return outcome;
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
  constexpr std::array kFamilyOfRecord = {"dxt", "pvrtc", "etc1", "etc2"};
  for (int record = 0; record < 4; ++record) {
    const std::string gives = fmt::format("{} 8x8;", kFamilyOfRecord[record]);
    seeds.push_back({rawAtfSeed(false, 3, record, 32), gives});
    seeds.push_back({rawAtfSeed(true, 3, record, record == kPvrtcRecord ? 32 : 64), gives});
  }
  for (const std::string& file : filesIn(test::sharedData() / "atf", ".atf", 45'000)) {
    const atf::Header header = atf::readHeader(bytesOf(file));
    seeds.push_back({file, fmt::format("([a-z12]+ {}x{};)+", header.width(), header.height())});
  }
  return seeds;
}

// In a file, only a sound JPEG XR image leads on to the LZMA streams, so they have a target of their own.
Outcome runLzma(std::string_view input) {
  const std::size_t size = 2 * input.size();
  const auto bytes = atf::decodeLzma(bytesOf(input), size);
  if (!bytes) return std::nullopt;
  require(bytes->size() == size, "a stream gives as many bytes as were asked for");
  return fmt::format("{} bytes, {} of them zero", size, std::ranges::count(*bytes, 0));
}

Seeds lzmaSeeds() {
  Seeds seeds = {{std::string("\x5D\0\0\x10\0", 5) + std::string(100, '\0'), "210 bytes, 210 of them zero"}};
  for (const Seed& seed : atfSeeds()) {
    const atf::Bytes file = bytesOf(seed.input);
    if (atf::checkHeader(atf::readHeader(file)).coding != atf::Coding::packed) continue;
    for (const atf::StoredLevel& level : atf::storedLevels(file, BlockFamily::dxt)) {
      const atf::Bytes stream = level.records[0];
      const std::size_t leastHeld = 4 * atf::gridOf(BlockFamily::dxt, level.width, level.height).count();
      if (stream.size() < 2000 && 2 * stream.size() <= leastHeld)
        seeds.push_back({{stream.begin(), stream.end()}, fmt::format("{} bytes, .*", 2 * stream.size())});
    }
  }
  return seeds;
}

const Registration kAtf("atf", {runAtf, atfSeeds, Form::binary});
const Registration kLzma("lzma", {runLzma, lzmaSeeds, Form::binary});

}  // namespace
}  // namespace s3dref::fuzz
