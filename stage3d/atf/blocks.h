#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "stage3d/atf/atf.h"

// The block formats. A block holds 4x4 texels; a smaller level uses the top left of one.
namespace s3dref::stage3d::atf {

using Rgba = std::array<int, 4>;
using BlockTexels = std::array<Rgba, 16>;          // texel (x, y) is at 4y + x
using BlockWords = std::array<std::uint32_t, 16>;  // the same as bgra8

struct BlockGrid {
  int columns = 0;
  int rows = 0;

  std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }
};

BlockGrid gridOf(BlockFamily family, int width, int height);

// The size of a level. With alpha, ETC1 has a second run of blocks that holds it as a grey picture.
std::size_t blockBytes(BlockFamily family, bool alpha, int width, int height);

// `blocks` must have the size of the level.
raster::Texels decodeBlocks(Bytes blocks, BlockFamily family, bool alpha, int width, int height);
// The same, but left packed, with a copy of the blocks.
raster::Texels packedBlocks(Bytes blocks, BlockFamily family, bool alpha, int width, int height);

BlockWords decodeDxt1(Bytes block);
BlockWords decodeDxt5(Bytes block);
BlockTexels decodeEtcColour(Bytes block);  // ETC2, of which ETC1 is a subset
BlockTexels decodeEtc2WithAlpha(Bytes block);

// A PVRTC block's colours reach into its neighbours, so this takes the whole level.
BlockTexels decodePvrtc(Bytes blocks, BlockGrid grid, int column, int row);
std::size_t pvrtcBlockIndex(BlockGrid grid, int column, int row);

inline std::uint64_t littleEndianWord(Bytes bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes.data(), bytes.size());
  return word;
}

inline std::uint64_t bigEndianWord(Bytes bytes) {
  std::uint64_t word = 0;
  for (const std::uint8_t byte : bytes) word = word << 8 | byte;
  return word;
}

constexpr int bitsOf(std::uint64_t word, int highest, int lowest) {
  return static_cast<int>(word >> lowest & ((1U << (highest - lowest + 1)) - 1));
}

// Repeats a value's top bits below it. `to` is at most twice `from`.
constexpr int widenBits(int value, int from, int to = 8) {
  return value << (to - from) | value >> (2 * from - to);
}

}  // namespace s3dref::stage3d::atf
