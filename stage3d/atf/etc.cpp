#include "stage3d/atf/blocks.h"

// A block is a big-endian 64-bit word, whose indices run down the columns.
namespace s3dref::stage3d::atf {
namespace {

constexpr std::array<std::array<int, 2>, 8> kEtcModifiers{
    {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};

constexpr std::array<int, 8> kEtcDistances{3, 6, 11, 16, 23, 32, 41, 64};

// clang-format off
constexpr std::array<std::array<int, 4>, 16> kEacModifiers{{
    {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
    {3, 6, 8, 12}, {3, 7,  9, 11}, {4, 7, 8, 11}, {3, 5, 8, 11},
    {2, 6, 8, 10}, {2, 5,  8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
    {3, 4, 7, 10}, {1, 2,  3, 10}, {4, 6, 8,  9}, {3, 5, 7,  9},
}};
// clang-format on

int columnFirst(int texel) { return 4 * (texel % 4) + texel / 4; }

int etcIndex(std::uint64_t word, int texel) {
  const int place = columnFirst(texel);
  return bitsOf(word, 16 + place, 16 + place) << 1 | bitsOf(word, place, place);
}

Rgba etcColour(int red, int green, int blue, int bits) {
  return {widenBits(red, bits), widenBits(green, bits), widenBits(blue, bits), 255};
}

// Three 4-bit channels, of which red starts at `highest`, `stride` bits apart.
Rgba etcColourAt(std::uint64_t word, int highest, int stride) {
  const auto channel = [&](int c) { return bitsOf(word, highest - c * stride, highest - c * stride - 3); };
  return etcColour(channel(0), channel(1), channel(2), 4);
}

Rgba brightened(Rgba colour, int amount) {
  for (int c = 0; c < 3; ++c) colour[c] = std::clamp(colour[c] + amount, 0, 255);
  return colour;
}

// The individual and differential modes: each half of the block varies the brightness of one colour.
BlockTexels etcHalves(std::uint64_t word, const std::array<Rgba, 2>& colours) {
  const std::array tables{bitsOf(word, 39, 37), bitsOf(word, 36, 34)};
  const bool stacked = bitsOf(word, 32, 32) != 0;
  BlockTexels texels;
  for (int i = 0; i < 16; ++i) {
    const int half = (stacked ? i / 4 : i % 4) / 2;
    const int index = etcIndex(word, i);
    const int amount = kEtcModifiers[tables[half]][index % 2];
    texels[i] = brightened(colours[half], index < 2 ? amount : -amount);
  }
  return texels;
}

BlockTexels etcFromPalette(std::uint64_t word, const std::array<Rgba, 4>& palette) {
  BlockTexels texels;
  for (int i = 0; i < 16; ++i) texels[i] = palette[etcIndex(word, i)];
  return texels;
}

BlockTexels etcModeT(std::uint64_t word) {
  const Rgba p = etcColour(bitsOf(word, 60, 59) << 2 | bitsOf(word, 57, 56), bitsOf(word, 55, 52),
                           bitsOf(word, 51, 48), 4);
  const Rgba q = etcColourAt(word, 47, 4);
  const int distance = kEtcDistances[bitsOf(word, 35, 34) << 1 | bitsOf(word, 32, 32)];
  return etcFromPalette(word, {p, brightened(q, distance), q, brightened(q, -distance)});
}

BlockTexels etcModeH(std::uint64_t word) {
  const Rgba p = etcColour(bitsOf(word, 62, 59), bitsOf(word, 58, 56) << 1 | bitsOf(word, 52, 52),
                           bitsOf(word, 51, 51) << 3 | bitsOf(word, 49, 47), 4);
  const Rgba q = etcColourAt(word, 46, 4);
  const int distance =
      kEtcDistances[bitsOf(word, 34, 34) << 2 | bitsOf(word, 32, 32) << 1 | (p >= q ? 1 : 0)];
  return etcFromPalette(word, {brightened(p, distance), brightened(p, -distance), brightened(q, distance),
                               brightened(q, -distance)});
}

// A gradient through the colours at (0, 0), (4, 0) and (0, 4).
BlockTexels etcModePlanar(std::uint64_t word) {
  const auto colour = [](int red, int green, int blue) {
    return Rgba{widenBits(red, 6), widenBits(green, 7), widenBits(blue, 6), 255};
  };
  const Rgba origin = colour(bitsOf(word, 62, 57), bitsOf(word, 56, 56) << 6 | bitsOf(word, 54, 49),
                             bitsOf(word, 48, 48) << 5 | bitsOf(word, 44, 43) << 3 | bitsOf(word, 41, 39));
  const Rgba right =
      colour(bitsOf(word, 38, 34) << 1 | bitsOf(word, 32, 32), bitsOf(word, 31, 25), bitsOf(word, 24, 19));
  const Rgba below = colour(bitsOf(word, 18, 13), bitsOf(word, 12, 6), bitsOf(word, 5, 0));
  BlockTexels texels;
  for (int i = 0; i < 16; ++i) {
    for (int c = 0; c < 4; ++c) {
      const int quarters = 4 * origin[c] + i % 4 * (right[c] - origin[c]) + i / 4 * (below[c] - origin[c]);
      texels[i][c] = std::clamp((quarters + 2) >> 2, 0, 255);
    }
  }
  return texels;
}

}  // namespace

BlockTexels decodeEtcColour(Bytes block) {
  const std::uint64_t word = bigEndianWord(block);
  const bool differential = bitsOf(word, 33, 33) != 0;
  if (!differential) return etcHalves(word, {etcColourAt(word, 63, 8), etcColourAt(word, 59, 8)});

  // ETC2 hides its modes in the differences that would take a channel out of range.
  constexpr std::array kModeByOverflow{etcModeT, etcModeH, etcModePlanar};
  std::array<Rgba, 2> colours{{{0, 0, 0, 255}, {0, 0, 0, 255}}};
  for (int c = 0; c < 3; ++c) {
    const int first = block[c] >> 3;
    const int second = first + (block[c] & 3) - (block[c] & 4);
    if (second < 0 || second > 31) return kModeByOverflow[c](word);
    colours[0][c] = widenBits(first, 5);
    colours[1][c] = widenBits(second, 5);
  }
  return etcHalves(word, colours);
}

BlockTexels decodeEtc2WithAlpha(Bytes block) {
  const std::uint64_t word = bigEndianWord(block.first(8));
  const int base = bitsOf(word, 63, 56);
  const int multiplier = bitsOf(word, 55, 52);
  const std::array<int, 4>& table = kEacModifiers[bitsOf(word, 51, 48)];

  BlockTexels texels = decodeEtcColour(block.subspan(8));
  for (int i = 0; i < 16; ++i) {
    const int index = bitsOf(word, 47 - 3 * columnFirst(i), 45 - 3 * columnFirst(i));
    const int modifier = index < 4 ? -table[index] : table[index - 4] - 1;
    texels[i][3] = std::clamp(base + multiplier * modifier, 0, 255);
  }
  return texels;
}

}  // namespace s3dref::stage3d::atf
