#pragma once

#include "oracle/range/values/interval.h"
#include "rasterizer/draw.h"
#include "rasterizer/rules/colour.h"

namespace s3dref::oracle::range {

// The stored colours that a texel or sample may have, red first: levels of 255, or half floats as integers
// that sort like them.
struct ColourRange {
  std::array<std::int16_t, 4> lo{};
  std::array<std::int16_t, 4> hi{};

  bool operator==(const ColourRange& other) const {
    return std::bit_cast<std::array<std::uint64_t, 2>>(*this) ==
           std::bit_cast<std::array<std::uint64_t, 2>>(other);
  }
};

inline ColourRange hull(const ColourRange& a, const ColourRange& b) {
  ColourRange result;
  for (int c = 0; c < 4; ++c) {
    result.lo[c] = std::min(a.lo[c], b.lo[c]);
    result.hi[c] = std::max(a.hi[c], b.hi[c]);
  }
  return result;
}

// Between texels of bgra8 or half floats and the ends of a range.
ColourRange rangeOfTexels(bool half, const raster::Texel& low, const raster::Texel& high);
raster::Texel texelOf(bool half, const std::array<std::int16_t, 4>& channels);

// Of all the texels in two arrays.
ColourRange extremesOfTexels(bool half, const std::uint8_t* lows, const std::uint8_t* highs,
                             std::size_t count);

// In levels of 255, or as the half floats' values.
Interval channelOf(bool half, const ColourRange& colour, int channel);
// `value` is in those units, and whole unless it is a half float's.
void setChannel(bool half, ColourRange& colour, int channel, Interval value);

// How many bits a format has for a channel. Half floats count as 8.
int bitsOf(raster::TexelFormat format, int channel);

}  // namespace s3dref::oracle::range
