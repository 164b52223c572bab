#include "oracle/range/values/colour.h"

#include "rasterizer/rules/texel_memory.h"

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

ColourRange extremesOfTexels(bool half, const std::uint8_t* lows, const std::uint8_t* highs,
                             std::size_t count) {
  const raster::TexelFormat format = half ? raster::TexelFormat::rgbaHalf : raster::TexelFormat::bgra8;
  const auto rangeAt = [&](const std::uint8_t* low, const std::uint8_t* high, std::size_t i) {
    return rangeOfTexels(half, raster::loadTexel(format, low, i), raster::loadTexel(format, high, i));
  };
  // Bytes sort by themselves, so four texels go at a time.
  std::array<std::uint8_t, 16> least;
  std::array<std::uint8_t, 16> greatest{};
  least.fill(255);
  std::size_t done = 0;
  for (; !half && done + 4 <= count; done += 4) {
    const auto low = raster::loadBytes<decltype(least)>(lows + 4 * done);
    const auto high = raster::loadBytes<decltype(least)>(highs + 4 * done);
    for (std::size_t byte = 0; byte < least.size(); ++byte) {
      least[byte] = lesserOf(low[byte], least[byte]);
      greatest[byte] = greaterOf(high[byte], greatest[byte]);
    }
  }
  ColourRange all = rangeAt(lows, highs, 0);
  for (std::size_t i = 0; i < 4 && done > 0; ++i) all = hull(all, rangeAt(least.data(), greatest.data(), i));
  for (; done < count; ++done) all = hull(all, rangeAt(lows, highs, done));
  return all;
}

Interval channelOf(bool half, const ColourRange& colour, int channel) {
  const auto value = [half](std::int16_t stored) -> double {
    return half ? raster::fromHalf(halfBitsOf(stored)) : static_cast<float>(stored);
  };
  return {value(colour.lo[channel]), value(colour.hi[channel])};
}

void setChannel(bool half, ColourRange& colour, int channel, Interval value) {
  // The conversion goes toward zero.
  const auto stored = [half](double end, int outwards) {
    if (!half) return static_cast<std::int16_t>(end);
    const std::int16_t inner = sortableHalf(raster::toHalf(static_cast<float>(end)));
    const bool fallsShort = (end - raster::fromHalf(halfBitsOf(inner))) * outwards > 0;
    return static_cast<std::int16_t>(inner + (fallsShort ? outwards : 0));
  };
  colour.lo[channel] = stored(value.lo, -1);
  colour.hi[channel] = stored(value.hi, 1);
}

int bitsOf(raster::TexelFormat format, int channel) {
  if (format == raster::TexelFormat::bgr565) return std::array{5, 6, 5, 8}[channel];
  return format == raster::TexelFormat::bgra4444 ? 4 : 8;
}

}  // namespace s3dref::oracle::range
