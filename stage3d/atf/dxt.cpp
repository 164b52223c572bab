#include "rasterizer/argb.h"
#include "stage3d/atf/blocks.h"

// GPUs differ in how they round the values between two endpoints. Ours round down.
namespace s3dref::stage3d::atf {
namespace {

[[gnu::always_inline]] inline Rgba dxtEndpoint(int word) {
  return {widenBits(bitsOf(word, 15, 11), 5), widenBits(bitsOf(word, 10, 5), 6),
          widenBits(bitsOf(word, 4, 0), 5), 255};
}

// The value `step` steps of `steps` along the way from a to b.
int dxtBetween(int a, int b, int step, int steps) {
  return static_cast<int>(static_cast<unsigned>((steps - step) * a + step * b) / steps);
}

// With three colours, the fourth index gives transparent black.
template <int kColours>
BlockWords dxtColours(std::uint64_t block) {
  const Rgba first = dxtEndpoint(bitsOf(block, 15, 0));
  const Rgba last = dxtEndpoint(bitsOf(block, 31, 16));
  const auto colourAt = [&](int step) __attribute__((always_inline)) {
    return argb::packEach([&](int c) { return dxtBetween(first[c], last[c], step, kColours - 1); });
  };
  const std::array palette{colourAt(0), colourAt(kColours - 1), colourAt(1), kColours == 4 ? colourAt(2) : 0};
  BlockWords texels;
#pragma GCC unroll 16
  for (int i = 0; i < 16; ++i) texels[i] = palette[block >> (32 + 2 * i) & 3];
  return texels;
}

}  // namespace

BlockWords decodeDxt1(Bytes block) {
  const std::uint64_t word = littleEndianWord(block.first(8));
  return bitsOf(word, 15, 0) > bitsOf(word, 31, 16) ? dxtColours<4>(word) : dxtColours<3>(word);
}

BlockWords decodeDxt5(Bytes block) {
  std::array<int, 8> alphas{block[0], block[1], 0, 0, 0, 0, 0, 255};
  const int steps = alphas[0] > alphas[1] ? 7 : 5;
  for (int step = 1; step < steps; ++step) alphas[step + 1] = dxtBetween(alphas[0], alphas[1], step, steps);

  BlockWords texels = dxtColours<4>(littleEndianWord(block.subspan(8, 8)));
  const std::uint64_t indices = littleEndianWord(block.subspan(2, 6));
  for (int i = 0; i < 16; ++i) texels[i] = argb::withAlpha(texels[i], alphas[indices >> (3 * i) & 7]);
  return texels;
}

}  // namespace s3dref::stage3d::atf
