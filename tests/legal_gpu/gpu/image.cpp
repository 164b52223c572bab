#include "tests/legal_gpu/gpu/image.h"

#include <algorithm>
#include <cmath>

namespace s3dref::test::legal {
namespace {

using raster::TexelFormat;

struct Field {
  int shift;
  int bits;
};

Field fieldOf(TexelFormat format, int channel) {
  if (format == TexelFormat::bgr565) return std::array<Field, 4>{{{11, 5}, {5, 6}, {0, 5}, {0, 0}}}[channel];
  const int bits = format == TexelFormat::bgra4444 ? 4 : 8;
  return {bits * (channel == 3 ? 3 : 2 - channel), bits};
}

double valueOfHalf(int bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double special = fraction == 0 ? HUGE_VAL : NAN;
  const double size =
      exponent == 31 ? special : std::ldexp(exponent > 0 ? 1024 + fraction : 2 * fraction, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

// Direct3D's 19.5.2: under a level, and 3% of the distance between the endpoints, unless it is 0 or 1.
double blockErrorOf(const raster::Texels& texels, std::size_t index, int channel, double value) {
  const bool dxt5 = texels.origin == raster::Texels::Origin::dxt5;
  if ((!dxt5 && texels.origin != raster::Texels::Origin::dxt1) || value == 0 || value == 1) return 0;
  const std::size_t block = index / texels.width / 4 * ((texels.width + 3) / 4) + index % texels.width / 4;
  const std::uint8_t* bytes = &texels.source[block * (dxt5 ? 16 : 8)];
  double distance = (bytes[0] - bytes[1]) / 255.0;
  if (channel < 3) {
    const auto [shift, bits] = fieldOf(raster::TexelFormat::bgr565, channel);
    const int top = (1 << bits) - 1;
    const std::uint8_t* ends = bytes + (dxt5 ? 8 : 0);
    distance =
        1.0 * (((ends[0] | ends[1] << 8) >> shift & top) - ((ends[2] | ends[3] << 8) >> shift & top)) / top;
  }
  return std::floor(0.99 + 0.03 * 255 * std::abs(distance)) / 255;
}

double channelOf(const Liberties& gpu, const raster::Texels& texels, std::size_t index, int channel) {
  const int size = raster::bytesPerTexel(texels.format);
  std::uint64_t word = 0;
  for (int i = 0; i < size; ++i) word |= std::uint64_t{texels.bytes[index * size + i]} << 8 * i;
  if (texels.format == TexelFormat::rgbaHalf)
    return valueOfHalf(static_cast<int>(word >> 16 * channel & 0xFFFF));

  const auto [shift, bits] = fieldOf(texels.format, channel);
  if (bits == 0) return 1;
  const int top = (1 << bits) - 1;
  if (texels.origin == raster::Texels::Origin::narrowed && size == 2) {
    const int level = texels.source[4 * index + (channel == 3 ? 3 : 2 - channel)];
    if (gpu.keepsEightBits) return level / 255.0;
    if (gpu.truncatesUploads) return 1.0 * (level >> (8 - bits)) / top;
  }
  const double value = static_cast<double>(word >> shift & top) / top;
  const int sign = gpu.isErratic ? gpu.signFor(channel) : gpu.errorSign;
  return std::clamp(value + sign * blockErrorOf(texels, index, channel, value), 0.0, 1.0);
}

}  // namespace

void Image::upload(const Liberties& gpu, int face, int level, const raster::Texels& texels) {
  settle(gpu);
  if (level == 0) forgetSamples(face);
  std::vector<Colour>& colours = faces_[face].levels[level];
  colours.resize(static_cast<std::size_t>(texels.width) * texels.height);
  for (std::size_t i = 0; i < colours.size(); ++i) {
    for (int c = 0; c < 4; ++c) colours[i][c] = static_cast<float>(channelOf(gpu, texels, i, c));
  }
}

std::vector<Colour>& Image::samplesOf(const Liberties& gpu, int face, int count) {
  Face& own = faces_[face];
  const std::size_t pixels = static_cast<std::size_t>(shape_.width) * shape_.height;
  if (own.samples.size() != pixels * count) {
    settle(gpu);
    own.levels[0].resize(pixels, blank());
    own.samples.clear();
    for (const Colour& colour : own.levels[0]) own.samples.insert(own.samples.end(), count, colour);
  }
  own.isDrawn = true;
  return own.samples;
}

void Image::settle(const Liberties& gpu) {
  for (int face = 0; face < shape_.faceCount; ++face) {
    Face& own = faces_[face];
    if (!own.isDrawn) continue;
    own.isDrawn = false;
    const std::size_t count = own.samples.size() / own.levels[0].size();
    for (std::size_t i = 0; i < own.levels[0].size(); ++i)
      own.levels[0][i] = meanOf(gpu, std::span(own.samples).subspan(i * count, count));
    for (int level = 1; level < shape_.levelCount; ++level) {
      const auto above = [&](int x, int y) {
        return texel(face, level - 1, std::min(x, shape_.levelWidth(level - 1) - 1),
                     std::min(y, shape_.levelHeight(level - 1) - 1));
      };
      own.levels[level].clear();
      for (int y = 0; y < 2 * shape_.levelHeight(level); y += 2) {
        for (int x = 0; x < 2 * shape_.levelWidth(level); x += 2) {
          own.levels[level].push_back(
              meanOf(gpu, std::array{above(x, y), above(x + 1, y), above(x, y + 1), above(x + 1, y + 1)}));
        }
      }
    }
  }
}

Colour Image::meanOf(const Liberties& gpu, std::span<const Colour> colours) const {
  if (std::ranges::count(colours, colours.front()) == std::ssize(colours)) return colours.front();
  Vector mean{};
  for (const Colour& colour : colours) {
    for (int c = 0; c < 4; ++c) mean[c] += colour[c] / static_cast<double>(colours.size());
  }
  return stored(gpu, mean, gpu.colourLean);
}

Colour Image::stored(const Liberties& gpu, const Vector& colour, double lean) const {
  Colour kept{};
  for (int c = 0; c < 4; ++c) {
    double value = colour[c];
    if (shape_.format == TexelFormat::rgbaHalf) {
      value = kHalf.round(value, gpu.isDirect3D ? Rounding::towardZero : gpu.rounding);  // 3.2.2
    } else {
      const int bits = fieldOf(shape_.format, c).bits;
      value = bits == 0 ? 1 : snapped(value > 0 ? std::min(value, 1.0) : 0, 255, lean);
      if (gpu.narrowsTargets && bits > 0) value = snapped(value, (1 << bits) - 1, 0);
    }
    kept[c] = static_cast<float>(value);
  }
  return kept;
}

}  // namespace s3dref::test::legal
