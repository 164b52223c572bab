#include "oracle/range/values/colour.h"

#include "oracle/range/values/arithmetic.h"

namespace s3dref::oracle::range {
namespace {

constexpr int kHalfInfinity = 0x7C00;

std::int16_t sortableHalf(std::uint32_t bits) {
  const int size = static_cast<int>(bits & 0x7FFF);
  return static_cast<std::int16_t>((bits & 0x8000) != 0 ? -size : size);
}

std::uint32_t halfBitsOf(std::int16_t sortable) { return sortable < 0 ? 0x8000 | -sortable : sortable; }

}  // namespace

ColourRange rangeOfTexels(bool half, const raster::Texel& low, const raster::Texel& high) {
  ColourRange colour;
  for (int c = 0; c < 4; ++c) {
    const auto channel = [&](const raster::Texel& texel) {
      return half ? sortableHalf(texel[c / 2] >> (c % 2 * 16))
                  : static_cast<std::int16_t>(texel[0] >> raster::kBgra8Shifts[c] & 0xFF);
    };
    colour.lo[c] = channel(low);
    colour.hi[c] = channel(high);
    if (std::abs(colour.lo[c]) >= kHalfInfinity || std::abs(colour.hi[c]) >= kHalfInfinity) {
      colour.lo[c] = -kHalfInfinity;
      colour.hi[c] = kHalfInfinity;
    }
  }
  return colour;
}

raster::Texel texelOf(bool half, const std::array<std::int16_t, 4>& channels) {
  raster::Texel texel{};
  for (int c = 0; c < 4; ++c) {
    if (half) {
      texel[c / 2] |= halfBitsOf(channels[c]) << (c % 2 * 16);
    } else {
      texel[0] |= static_cast<std::uint32_t>(channels[c]) << raster::kBgra8Shifts[c];
    }
  }
  return texel;
}

Interval channelOf(bool half, const ColourRange& colour, int channel) {
  const auto value = [half](std::int16_t stored) -> double {
    return half ? raster::fromHalf(halfBitsOf(stored)) : static_cast<float>(stored);
  };
  return {value(colour.lo[channel]), value(colour.hi[channel])};
}

void setChannel(bool half, ColourRange& colour, int channel, Interval value) {
  if (half) value = Arithmetic(kHalfFloat).rounded(value);
  const auto stored = [half](double end) {
    return half ? sortableHalf(raster::toHalf(static_cast<float>(end))) : static_cast<std::int16_t>(end);
  };
  colour.lo[channel] = stored(value.lo);
  colour.hi[channel] = stored(value.hi);
}

int bitsOf(raster::TexelFormat format, int channel) {
  if (format == raster::TexelFormat::bgr565) return std::array{5, 6, 5, 8}[channel];
  return format == raster::TexelFormat::bgra4444 ? 4 : 8;
}

ColourRange perhapsNarrowed(raster::TexelFormat format, ColourRange colour) {
  if (raster::bytesPerTexel(format) != 2) return colour;
  for (int c = 0; c < 4; ++c) {
    const int bits = bitsOf(format, c);
    const int top = (1 << bits) - 1;
    // Dropping the low bits can give the step above the nearest one, as well as that below.
    const int lowStep = std::min((colour.lo[c] * top + 102) / 255, colour.lo[c] >> (8 - bits));
    const int highStep = std::max((colour.hi[c] * top + 153) / 255, colour.hi[c] >> (8 - bits));
    colour.lo[c] = static_cast<std::int16_t>(std::min<int>(colour.lo[c], lowStep * 255 / top));
    colour.hi[c] = static_cast<std::int16_t>(std::max<int>(colour.hi[c], (highStep * 255 + top - 1) / top));
  }
  return colour;
}

}  // namespace s3dref::oracle::range
