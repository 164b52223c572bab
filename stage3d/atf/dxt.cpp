#include "stage3d/atf/blocks.h"

// GPUs differ in how they round the values between two endpoints. Ours round down.
namespace s3dref::stage3d::atf {
namespace {

Rgba dxtEndpoint(int word) {
  return {widenBits(bitsOf(word, 15, 11), 5), widenBits(bitsOf(word, 10, 5), 6),
          widenBits(bitsOf(word, 4, 0), 5), 255};
}

// The value `step` steps of `steps` along the way from a to b.
int dxtBetween(int a, int b, int step, int steps) { return ((steps - step) * a + step * b) / steps; }

// With three colours, the fourth index gives transparent black.
BlockTexels dxtColours(std::uint64_t block, int colourCount) {
  std::array<Rgba, 4> palette{dxtEndpoint(bitsOf(block, 15, 0)), dxtEndpoint(bitsOf(block, 31, 16))};
  for (int index = 2; index < colourCount; ++index) {
    for (int c = 0; c < 4; ++c) {
      palette[index][c] = dxtBetween(palette[0][c], palette[1][c], index - 1, colourCount - 1);
    }
  }
  BlockTexels texels;
  for (int i = 0; i < 16; ++i) texels[i] = palette[block >> (32 + 2 * i) & 3];
  return texels;
}

}  // namespace

BlockTexels decodeDxt1(Bytes block) {
  const std::uint64_t word = littleEndianWord(block);
  return dxtColours(word, bitsOf(word, 15, 0) > bitsOf(word, 31, 16) ? 4 : 3);
}

BlockTexels decodeDxt5(Bytes block) {
  std::array<int, 8> alphas{block[0], block[1], 0, 0, 0, 0, 0, 255};
  const int steps = alphas[0] > alphas[1] ? 7 : 5;
  for (int step = 1; step < steps; ++step) alphas[step + 1] = dxtBetween(alphas[0], alphas[1], step, steps);

  BlockTexels texels = dxtColours(littleEndianWord(block.subspan(8)), 4);
  const std::uint64_t indices = littleEndianWord(block.subspan(2, 6));
  for (int i = 0; i < 16; ++i) texels[i][3] = alphas[indices >> (3 * i) & 7];
  return texels;
}

}  // namespace s3dref::stage3d::atf
