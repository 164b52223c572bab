#include "stage3d/atf/blocks.h"

namespace s3dref::stage3d::atf {
namespace {

BlockTexels decodeBlockAt(Bytes blocks, BlockFamily family, bool alpha, BlockGrid grid, int column, int row) {
  const std::size_t index = static_cast<std::size_t>(row) * grid.columns + column;
  if (family == BlockFamily::pvrtc) {
    BlockTexels texels = decodePvrtc(blocks, grid, column, row);
    for (Rgba& texel : texels) texel[3] = alpha ? texel[3] : 255;
    return texels;
  }
  if (!alpha) {
    const Bytes block = blocks.subspan(8 * index, 8);
    return family == BlockFamily::dxt ? decodeDxt1(block) : decodeEtcColour(block);
  }
  if (family == BlockFamily::etc1) {
    BlockTexels texels = decodeEtcColour(blocks.subspan(8 * index, 8));
    const BlockTexels greys = decodeEtcColour(blocks.subspan(8 * (grid.count() + index), 8));
    for (int i = 0; i < 16; ++i) texels[i][3] = greys[i][1];
    return texels;
  }
  const Bytes block = blocks.subspan(16 * index, 16);
  return family == BlockFamily::dxt ? decodeDxt5(block) : decodeEtc2WithAlpha(block);
}

void storeBlock(const BlockTexels& block, int left, int top, raster::Texels& texels) {
  for (int y = top; y < std::min(top + 4, texels.height); ++y) {
    for (int x = left; x < std::min(left + 4, texels.width); ++x) {
      const Rgba& texel = block[4 * (y - top) + x - left];
      std::uint8_t* bgra = &texels.bytes[4 * (static_cast<std::size_t>(y) * texels.width + x)];
      for (const int channel : {2, 1, 0, 3}) *bgra++ = static_cast<std::uint8_t>(texel[channel]);
    }
  }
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
  raster::Texels texels = raster::blankTexels(raster::TexelFormat::bgra8, width, height);
  const BlockGrid grid = gridOf(family, width, height);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      storeBlock(decodeBlockAt(blocks, family, alpha, grid, column, row), 4 * column, 4 * row, texels);
    }
  }
  return texels;
}

}  // namespace s3dref::stage3d::atf
