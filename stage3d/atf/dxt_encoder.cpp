#include <cstring>

#include "agal_vm/float_mode.h"
#include "stage3d/atf/blocks.h"

// Compiled here, and not taken from libstb, so that its float arithmetic gets this project's flags.
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

namespace s3dref::stage3d::atf {
namespace {

// R, G, B, A bytes, in words as that is how stb reads them. The edge of a small level is repeated.
std::array<std::uint32_t, 16> blockToEncode(const raster::Texels& texels, int left, int top, bool alpha) {
  std::array<std::uint32_t, 16> block{};
  for (int i = 0; i < 16; ++i) {
    const std::size_t x = std::min(left + i % 4, texels.width - 1);
    const std::size_t y = std::min(top + i / 4, texels.height - 1);
    const std::uint8_t* bgra = &texels.bytes[4 * (y * texels.width + x)];
    const std::array<std::uint8_t, 4> rgba{bgra[2], bgra[1], bgra[0], alpha ? bgra[3] : std::uint8_t{255}};
    std::memcpy(&block[i], rgba.data(), rgba.size());
  }
  return block;
}

}  // namespace

raster::Texels throughDxt(const raster::Texels& texels, Storage storage) {
  const DefaultFloatMode floatMode;
  const bool alpha = storage == Storage::compressedAlpha;
  std::vector<std::uint8_t> blocks(blockBytes(BlockFamily::dxt, alpha, texels.width, texels.height));
  std::uint8_t* next = blocks.data();
  for (int top = 0; top < texels.height; top += 4) {
    for (int left = 0; left < texels.width; left += 4) {
      const std::array<std::uint32_t, 16> block = blockToEncode(texels, left, top, alpha);
      stb_compress_dxt_block(next, reinterpret_cast<const std::uint8_t*>(block.data()), alpha ? 1 : 0,
                             STB_DXT_HIGHQUAL);
      next += alpha ? 16 : 8;
    }
  }
  return decodeBlocks(blocks, BlockFamily::dxt, alpha, texels.width, texels.height);
}

}  // namespace s3dref::stage3d::atf
