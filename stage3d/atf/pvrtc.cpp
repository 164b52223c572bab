#include "stage3d/atf/blocks.h"

// PVRTC1 at 4 bits a texel: two pictures, A and B, with one colour a block are enlarged bilinearly, and
// two bits a texel blend between them.
namespace s3dref::stage3d::atf {
namespace {

// Colours have 5 bits a channel and 4 of alpha. A gives up its lowest bit to the mode flag.
Rgba pvrtcColour(int word, int lowestBit) {
  if (bitsOf(word, 15, 15) != 0) {
    return {bitsOf(word, 14, 10), bitsOf(word, 9, 5), widenBits(bitsOf(word, 4, lowestBit), 5 - lowestBit, 5),
            15};
  }
  return {widenBits(bitsOf(word, 11, 8), 4, 5), widenBits(bitsOf(word, 7, 4), 4, 5),
          widenBits(bitsOf(word, 3, lowestBit), 4 - lowestBit, 5), 2 * bitsOf(word, 14, 12)};
}

// The colours of a block and its eight neighbours, by row and column.
using Neighbourhood = std::array<std::array<Rgba, 3>, 3>;

// A block's own colour lies at its texel (2, 2). The result has 8 bits a channel.
Rgba pvrtcEnlarged(const Neighbourhood& colours, int x, int y) {
  const int left = (x + 2) / 4;
  const int top = (y + 2) / 4;
  const int across = (x + 2) % 4;
  const int down = (y + 2) % 4;
  Rgba result;
  for (int c = 0; c < 4; ++c) {
    const auto along = [&](int row) {
      return (4 - across) * colours[row][left][c] + across * colours[row][left + 1][c];
    };
    const int sum = (4 - down) * along(top) + down * along(top + 1);
    result[c] = c < 3 ? (sum >> 1) + (sum >> 6) : sum + (sum >> 4);
  }
  return result;
}

}  // namespace

// Morton order, row in the lower bit, for as long as both sides have bits; the longer side's follow.
std::size_t pvrtcBlockIndex(BlockGrid grid, int column, int row) {
  std::size_t index = 0;
  int place = 0;
  for (int bit = 0; 1 << bit < std::max(grid.columns, grid.rows); ++bit) {
    if (1 << bit < grid.rows) index |= static_cast<std::size_t>(row >> bit & 1) << place++;
    if (1 << bit < grid.columns) index |= static_cast<std::size_t>(column >> bit & 1) << place++;
  }
  return index;
}

BlockTexels decodePvrtc(Bytes blocks, BlockGrid grid, int column, int row) {
  const auto wordAt = [&](int right, int below) {  // wraps around the level
    const std::size_t index = pvrtcBlockIndex(grid, (column + right + grid.columns) % grid.columns,
                                              (row + below + grid.rows) % grid.rows);
    return littleEndianWord(blocks.subspan(8 * index, 8));
  };
  Neighbourhood coloursA;
  Neighbourhood coloursB;
  for (int i = 0; i < 9; ++i) {
    const std::uint64_t word = wordAt(i % 3 - 1, i / 3 - 1);
    coloursA[i / 3][i % 3] = pvrtcColour(bitsOf(word, 47, 32), 1);
    coloursB[i / 3][i % 3] = pvrtcColour(bitsOf(word, 63, 48), 0);
  }

  const std::uint64_t word = wordAt(0, 0);
  const bool punchThrough = bitsOf(word, 32, 32) != 0;
  const std::array eighthsOfB = punchThrough ? std::array{0, 4, 4, 8} : std::array{0, 3, 5, 8};
  BlockTexels texels;
  for (int i = 0; i < 16; ++i) {
    const Rgba a = pvrtcEnlarged(coloursA, i % 4, i / 4);
    const Rgba b = pvrtcEnlarged(coloursB, i % 4, i / 4);
    const int modulation = bitsOf(word, 2 * i + 1, 2 * i);
    const int weight = eighthsOfB[modulation];
    for (int c = 0; c < 4; ++c) texels[i][c] = (a[c] * (8 - weight) + b[c] * weight) >> 3;
    if (punchThrough && modulation == 2) texels[i][3] = 0;
  }
  return texels;
}

}  // namespace s3dref::stage3d::atf
