#include "stage3d/atf/blocks.h"

#include <cstring>

#include "rasterizer/argb.h"

namespace s3dref::stage3d::atf {
namespace {

BlockWords wordsOfBlock(const BlockTexels& texels) {
  BlockWords words;
  for (int i = 0; i < 16; ++i) words[i] = argb::pack(texels[i][0], texels[i][1], texels[i][2], texels[i][3]);
  return words;
}

BlockWords decodeBlockAt(Bytes blocks, BlockFamily family, bool alpha, BlockGrid grid, int column, int row) {
  const std::size_t index = static_cast<std::size_t>(row) * grid.columns + column;
  if (family == BlockFamily::pvrtc) {
    BlockTexels texels = decodePvrtc(blocks, grid, column, row);
    for (Rgba& texel : texels) texel[3] = alpha ? texel[3] : 255;
    return wordsOfBlock(texels);
  }
  if (!alpha) {
    const Bytes block = blocks.subspan(8 * index, 8);
    return family == BlockFamily::dxt ? decodeDxt1(block) : wordsOfBlock(decodeEtcColour(block));
  }
  if (family == BlockFamily::etc1) {
    BlockTexels texels = decodeEtcColour(blocks.subspan(8 * index, 8));
    const BlockTexels greys = decodeEtcColour(blocks.subspan(8 * (grid.count() + index), 8));
    for (int i = 0; i < 16; ++i) texels[i][3] = greys[i][1];
    return wordsOfBlock(texels);
  }
  const Bytes block = blocks.subspan(16 * index, 16);
  return family == BlockFamily::dxt ? decodeDxt5(block) : wordsOfBlock(decodeEtc2WithAlpha(block));
}

void storeBlock(const BlockWords& block, int left, int top, int width, int height, std::uint8_t* texels) {
  if (left >= width || top >= height) return;  // a small PVRTC level has spare blocks
  const std::size_t stride = std::size_t{4} * width;
  std::uint8_t* first = &texels[top * stride + std::size_t{4} * left];
  const auto copyRows = [&](std::size_t rows, std::size_t columns) {
    for (std::size_t y = 0; y < rows; ++y) std::memcpy(first + y * stride, &block[4 * y], 4 * columns);
  };
  // A copy of a known size is a single move.
  if (left + 4 <= width && top + 4 <= height) return copyRows(4, 4);
  copyRows(std::min(4, height - top), std::min(4, width - left));
}

}  // namespace

BlockGrid gridOf(BlockFamily family, int width, int height) {
  const int least = family == BlockFamily::pvrtc ? 2 : 1;
  return {std::max(least, (width + 3) / 4), std::max(least, (height + 3) / 4)};
}

std::size_t blockBytes(BlockFamily family, bool alpha, int width, int height) {
  return gridOf(family, width, height).count() * (alpha && family != BlockFamily::pvrtc ? 16 : 8);
}

raster::Texels decodeBlocks(Bytes blocks, BlockFamily family, bool alpha, int width, int height) {
  return raster::unpacked(packedBlocks(blocks, family, alpha, width, height));
}

raster::Texels packedBlocks(Bytes blocks, BlockFamily family, bool alpha, int width, int height) {
  raster::Texels texels{raster::TexelFormat::bgra8, width, height, {}};
  texels.unpack = [=, kept = std::vector(blocks.begin(), blocks.end())](std::span<std::uint8_t> room) {
    const BlockGrid grid = gridOf(family, width, height);
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column) {
        storeBlock(decodeBlockAt(kept, family, alpha, grid, column, row), 4 * column, 4 * row, width, height,
                   room.data());
      }
    }
  };
  return texels;
}

}  // namespace s3dref::stage3d::atf
