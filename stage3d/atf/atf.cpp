#include "stage3d/atf/atf.h"

#include <fmt/format.h>

#include "s3dref/enum_names.h"
#include "stage3d/atf/blocks.h"
#include "stage3d/atf/container.h"
#include "stage3d/atf/unpack.h"

namespace s3dref::stage3d::atf {
namespace {

raster::Texels texelsOfLevel(std::vector<std::uint8_t> unpacked, const StoredLevel& level,
                             const Format& format, BlockFamily family) {
  using Origin = raster::Texels::Origin;
  if (format.coding != Coding::image) {
    raster::Texels texels = packedBlocks(unpacked, family, format.alpha, level.width, level.height);
    if (family != BlockFamily::dxt) return texels;
    texels.origin = format.alpha ? Origin::dxt5 : Origin::dxt1;
    texels.source = std::move(unpacked);
    return texels;
  }
  if (format.alpha) {
    return {raster::TexelFormat::bgra8, level.width, level.height, std::move(unpacked), Origin::lossyAlpha};
  }
  std::vector<std::uint8_t> bgra(unpacked.size() / 3 * 4, 255);
  for (std::size_t i = 0; i < unpacked.size(); ++i) bgra[i + i / 3] = unpacked[i];
  return {raster::TexelFormat::bgra8, level.width, level.height, std::move(bgra)};
}

std::vector<Level> decodeLevels(std::span<const StoredLevel> stored, const Format& format,
                                BlockFamily family) {
  std::vector<std::vector<std::uint8_t>> unpacked = unpack(stored, format, family);
  std::vector<Level> levels;
  levels.reserve(stored.size());
  for (std::size_t i = 0; i < stored.size(); ++i) {
    levels.push_back(
        {stored[i].side, stored[i].level, texelsOfLevel(std::move(unpacked[i]), stored[i], format, family)});
  }
  return levels;
}

}  // namespace

std::string_view nameOf(Storage storage) {
  constexpr std::array kNames{"bgra", "compressed", "compressedAlpha", "other"};
  return kNames[static_cast<int>(storage)];
}

void checkEnvelope(Bytes file) { readHeader(file); }

std::vector<Level> decode(Bytes file, const Target& target, BlockFamily family) {
  const Header header = readHeader(file);
  if (const Format* format = findFormat(header); format != nullptr && format->storage != target.storage) {
    throw Failure(kFormatMismatch, fmt::format("ATF format {} ({}) needs a texture of format '{}'",
                                               format->code, format->name, nameOf(format->storage)));
  }
  std::vector<Level> levels = decodeLevels(storedLevels(file, family), checkHeader(header), family);
  if (header.width() != target.width || header.height() != target.height) {
    throw Failure(kSizeMismatch, fmt::format("the file is {}x{}, and the texture {}x{}", header.width(),
                                             header.height(), target.width, target.height));
  }
  if (header.cube != target.cube) {
    throw Failure(kFormatMismatch, header.cube
                                       ? "the file holds a cube map, and the texture is 2D"
                                       : "the file holds a 2D picture, and the texture is a cube map");
  }
  return levels;
}

raster::Texels decodeLevel(Bytes file, BlockFamily family, int side, int level) {
  const Header header = readHeader(file);
  const Format& format = checkHeader(header);
  if (side > 0 && !header.cube) throw std::out_of_range("it is not a cube map, so its only face is 0");
  if (level >= header.levelCount) {
    throw std::out_of_range(fmt::format("it has no level {}: the last is {}", level, header.levelCount - 1));
  }
  const std::vector<StoredLevel> stored = storedLevels(file, family);
  if (stored.empty() && format.coding != Coding::image) {
    throw std::out_of_range(fmt::format("it has no {} blocks", s3dref::nameOf(family)));
  }
  for (const StoredLevel& candidate : stored) {
    if (candidate.side != side || candidate.level != level) continue;
    return raster::unpacked(std::move(decodeLevels({&candidate, 1}, format, family).front().texels));
  }
  throw std::out_of_range(fmt::format("level {} is empty", level));
}

}  // namespace s3dref::stage3d::atf
