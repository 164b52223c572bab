#include "stage3d/atf/container.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "stage3d/atf/blocks.h"

namespace s3dref::stage3d::atf {
namespace {

constexpr int kHighestFormatCode = 13;
constexpr int kHighestLog2Size = 12;

constexpr auto kAtfFormats = std::to_array<Format>({
    {0, "RGB888", Storage::bgra, Coding::image, false},
    {1, "RGBA8888", Storage::bgra, Coding::image, true},
    {2, "compressed", Storage::compressed, Coding::packed, false, 0, 3},
    {3, "raw compressed", Storage::compressed, Coding::raw, false, 0, 1},
    {4, "compressed alpha", Storage::compressedAlpha, Coding::packed, true, 0, 6},
    {5, "raw compressed alpha", Storage::compressedAlpha, Coding::raw, true, 0, 1},
    {12, "compressed lossy", Storage::compressed, Coding::packed, false, 3, 4},
    {13, "compressed lossy alpha", Storage::compressedAlpha, Coding::packed, true, 3, 7},
});

// Which of a level's records belong to a family.
struct RecordRange {
  int first = 0;
  int count = 0;
  int total = 0;
};

RecordRange recordsOf(const Format& format, int version, BlockFamily wanted) {
  if (format.coding == Coding::image) return {0, 1, 1};
  const bool raw = format.coding == Coding::raw;
  const int packedDxt = format.alpha ? 4 : 2;
  const std::array<std::pair<BlockFamily, int>, 4> inFileOrder{{
      {BlockFamily::dxt, raw ? 1 : packedDxt},
      {BlockFamily::pvrtc, raw ? 1 : 3},
      {BlockFamily::etc1, raw ? 1 : 3},
      {BlockFamily::etc2, version >= 3 ? format.etc2Records : 0},
  }};
  RecordRange range;
  for (const auto& [family, count] : inFileOrder) {
    if (family == wanted) range = {range.total, count, range.total};
    range.total += count;
  }
  return range;
}

// Empty if the data ends inside the record or its length.
std::optional<Bytes> takeRecord(Bytes& data, std::size_t lengthBytes) {
  if (data.size() < lengthBytes) return std::nullopt;
  const std::size_t length = bigEndianWord(data.first(lengthBytes));
  if (data.size() - lengthBytes < length) return std::nullopt;
  const Bytes record = data.subspan(lengthBytes, length);
  data = data.subspan(lengthBytes + length);
  return record;
}

// False once the data has ended. As in Flash, that is an error only inside a record that is needed.
bool takeLevel(Bytes& data, std::size_t lengthBytes, RecordRange range, StoredLevel& level) {
  if (data.size() < lengthBytes) return false;
  for (int i = 0; i < range.total; ++i) {
    const std::optional<Bytes> record = takeRecord(data, lengthBytes);
    if (i >= range.first && i < range.first + range.count) {
      if (!record) level.fail("the file ends inside it");
      level.records.push_back(*record);
    }
    if (!record) return false;
  }
  return true;
}

}  // namespace

void StoredLevel::fail(std::string_view cause) const {
  throw Failure(kDecodingFailed, fmt::format("level {}{}: {}", level,
                                             side == 0 ? "" : fmt::format(" of face {}", side), cause));
}

Header readHeader(Bytes file) {
  constexpr std::array<std::uint8_t, 3> kSignature{'A', 'T', 'F'};
  if (file.empty()) throw Failure(kBadInputSize, "there are no bytes");
  if (!std::equal(file.begin(), file.begin() + std::min(file.size(), kSignature.size()),
                  kSignature.begin())) {
    throw Failure(kDecodingFailed, "not an ATF file: it does not start with \"ATF\"");
  }

  const bool versioned = file.size() > 6 && file[6] == 0xFF;
  Header header;
  header.size = versioned ? 16 : 10;
  if (file.size() < header.size) throw Failure(kBadInputSize, "the file ends inside the ATF header");
  const Bytes body = file.subspan(header.size - 4);
  const std::size_t length = bigEndianWord(versioned ? file.subspan(8, 4) : file.subspan(3, 3));
  if (body.size() < length) {
    throw Failure(kBadInputSize, fmt::format("the file is cut short: it has {} bytes, and its header says {}",
                                             file.size(), length + header.size - 4));
  }

  header.version = versioned ? file[7] : 0;
  header.cube = bitsOf(body[0], 7, 7) != 0;
  header.formatCode = bitsOf(body[0], 6, 0);
  header.log2Width = body[1];
  header.log2Height = body[2];
  header.levelCount = body[3];
  return header;
}

const Format* findFormat(const Header& header) {
  if (header.formatCode > kHighestFormatCode) {
    throw Failure(kDecodingFailed, fmt::format("there is no ATF format {}", header.formatCode));
  }
  for (const Format& format : kAtfFormats) {
    if (format.code == header.formatCode) return &format;
  }
  return nullptr;
}

const Format& checkHeader(const Header& header) {
  const Format* format = findFormat(header);
  if (format == nullptr) {
    throw Failure(kFormatMismatch, fmt::format("no texture takes ATF format {}", header.formatCode));
  }
  if (header.version < format->firstVersion) {
    throw Failure(kDecodingFailed, fmt::format("ATF format {} needs version {}, and the file has version {}",
                                               format->code, format->firstVersion, header.version));
  }
  const int log2Size = std::max(header.log2Width, header.log2Height);
  if (log2Size > kHighestLog2Size) {
    throw Failure(kDecodingFailed, fmt::format("a side of 2^{} texels is more than ATF's 4096", log2Size));
  }
  if (header.levelCount < 1 || header.levelCount > log2Size + 1) {
    throw Failure(kDecodingFailed,
                  fmt::format("the header gives {} levels, but {}x{} has from 1 to {}", header.levelCount,
                              header.width(), header.height(), log2Size + 1));
  }
  return *format;
}

std::vector<StoredLevel> storedLevels(Bytes file, BlockFamily family) {
  const Header header = readHeader(file);
  const RecordRange range = recordsOf(checkHeader(header), header.version, family);
  const std::size_t lengthBytes = header.version == 0 ? 3 : 4;

  std::vector<StoredLevel> levels;
  Bytes data = file.subspan(header.size);
  for (int face = 0; face < (header.cube ? 6 : 1); ++face) {
    const int side = header.cube ? face ^ 1 : 0;  // files have the negative face of each axis first
    for (int i = 0; i < header.levelCount; ++i) {
      StoredLevel level{side, i, std::max(1, header.width() >> i), std::max(1, header.height() >> i), {}};
      const bool goesOn = takeLevel(data, lengthBytes, range, level);
      if (std::any_of(level.records.begin(), level.records.end(), [](Bytes r) { return !r.empty(); })) {
        levels.push_back(std::move(level));
      }
      if (!goesOn) return levels;
    }
  }
  return levels;
}

}  // namespace s3dref::stage3d::atf
