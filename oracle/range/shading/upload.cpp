#include "oracle/range/shading/upload.h"

#include "oracle/range/values/colour.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {
namespace {

using raster::TexelFormat;
using Origin = raster::Texels::Origin;

class UploadReader {
 public:
  UploadReader(const raster::Texels& texels, const Allowances& allowed)
      : texels_(texels), allowed_(allowed), half_(texels.format == TexelFormat::rgbaHalf) {}

  ColourRange rangeAt(int x, int y) const {
    const raster::Texel texel = raster::loadTexel(texels_.format, texels_.bytes.data(), indexOf(x, y));
    const ColourRange ours = rangeOfTexels(half_, texel, texel);
    switch (texels_.origin) {
      case Origin::narrowed: return hull(ours, narrowed(sourceAt(x, y), ours));
      case Origin::encoded: return hull(ours, encoded(x, y, ours));
      case Origin::lossyAlpha: return moved(ours, {0, 0, 0, 1});
      case Origin::dxt1:
      case Origin::dxt5:
      case Origin::exact: break;
    }
    return texels_.format == TexelFormat::bgr565 ? widened565(ours) : ours;
  }

 private:
  std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(y) * texels_.width + x; }

  ColourRange sourceAt(int x, int y) const {
    const raster::Texel texel = raster::loadTexel(TexelFormat::bgra8, texels_.source.data(), indexOf(x, y));
    return rangeOfTexels(false, texel, texel);
  }

  static ColourRange moved(ColourRange colour, const std::array<int, 4>& levels) {
    for (int c = 0; c < 4; ++c) {
      setChannel(false, colour, c, clamped(widened(channelOf(false, colour, c), levels[c]), 0, 255));
    }
    return colour;
  }

  // Repeating a channel's bits comes within a level of dividing by its maximum.
  static ColourRange widened565(ColourRange colour) {
    for (int c = 0; c < 3; ++c) {
      const int bits = bitsOf(TexelFormat::bgr565, c);
      const double exact = (colour.lo[c] >> (8 - bits)) * 255.0 / ((1 << bits) - 1);
      setChannel(false, colour, c, wholeNumbersNear(exact, 0.999));
    }
    return colour;
  }

  // AIR's recordings fit both rounding and truncation. OpenGL may store more bits than it is asked for.
  ColourRange narrowed(ColourRange source, ColourRange colour) const {
    for (int c = 0; c < (texels_.format == TexelFormat::bgr565 ? 3 : 4); ++c) {
      const int bits = bitsOf(texels_.format, c);
      const double truncated = (source.lo[c] >> (8 - bits)) * 255.0 / ((1 << bits) - 1);
      setChannel(half_, colour, c,
                 half_ ? truncated / 255
                       : wholeNumbersNear(hull(truncated, channelOf(false, colour, c)),
                                          texels_.format == TexelFormat::bgr565 ? 0.999 : 0.5));
    }
    if (texels_.format == TexelFormat::bgr565) {
      colour = hull(colour, widened565(colour));
      source.lo[3] = source.hi[3] = 255;
    }
    return allowed_.uploadsMayKeepEightBits && !half_ ? hull(colour, source) : colour;
  }

  // The runtime's encoder is unknown. Any has its colours among the block's, to a step of its endpoints.
  ColourRange encoded(int x, int y, const ColourRange& ours) const {
    ColourRange block = ours;
    for (int row = y & ~3; row < std::min((y | 3) + 1, texels_.height); ++row) {
      for (int column = x & ~3; column < std::min((x | 3) + 1, texels_.width); ++column) {
        block = hull(block, sourceAt(column, row));
      }
    }
    return moved(block, {8, 4, 8, 0});
  }

  const raster::Texels& texels_;
  const Allowances& allowed_;
  bool half_;
};

// Direct3D allows less than a level, plus 3% of the distance between the block's endpoints. Ours rounds down,
// so the true value is up to a level above it. Endpoints of 0 and 255 are exact.
void widenDecodedBlock(const std::uint8_t* block, bool dxt5, int left, int top, raster::Texels& low,
                       raster::Texels& high) {
  std::array<std::uint32_t, 2> ends{};
  for (int i = 0; i < 2; ++i) {
    ends[i] = raster::loadTexel(TexelFormat::bgr565, block + (dxt5 ? 8 : 0), i)[0];
    if (dxt5) ends[i] = argb::withAlpha(ends[i], block[i]);
  }
  const int right = std::min(left + 4, low.width);
  const int bottom = std::min(top + 4, low.height);
  for (int byte = 0; byte < (dxt5 ? 4 : 3); ++byte) {
    const auto [least, most] =
        std::minmax({static_cast<int>(byteOf(ends[0], byte)), static_cast<int>(byteOf(ends[1], byte))});
    const int error = (150 + 3 * (most - least)) / 100;
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const std::size_t at = 4 * (static_cast<std::size_t>(y) * low.width + x) + byte;
        const int value = low.bytes[at];
        if (value == 255 || (value == 0 && least == 0)) continue;
        low.bytes[at] = static_cast<std::uint8_t>(std::max(value - error, 0));
        high.bytes[at] = static_cast<std::uint8_t>(std::min(value + 1 + error, 255));
      }
    }
  }
}

UploadedRange rangeOfBlocks(const raster::Texels& texels) {
  const bool dxt5 = texels.origin == Origin::dxt5;
  raster::Texels low = {texels.format, texels.width, texels.height, texels.bytes};
  raster::Texels high = low;
  const std::uint8_t* block = texels.source.data();
  for (int top = 0; top < texels.height; top += 4) {
    for (int left = 0; left < texels.width; left += 4, block += dxt5 ? 16 : 8)
      widenDecodedBlock(block, dxt5, left, top, low, high);
  }
  return {std::move(low), std::move(high)};
}

}  // namespace

UploadedRange rangeOfUpload(const raster::Texels& texels, const Allowances& allowed) {
  const bool half = texels.format == TexelFormat::rgbaHalf;
  if (texels.origin == Origin::exact && !half && texels.format != TexelFormat::bgr565) {
    return {raster::convert(texels, TexelFormat::bgra8), std::nullopt};
  }
  if (texels.origin == Origin::dxt1 || texels.origin == Origin::dxt5) return rangeOfBlocks(texels);
  const TexelFormat format = half ? texels.format : TexelFormat::bgra8;
  raster::Texels low = raster::blankTexels(format, texels.width, texels.height);
  raster::Texels high = low;
  const UploadReader reader(texels, allowed);
  std::size_t index = 0;
  for (int y = 0; y < texels.height; ++y) {
    for (int x = 0; x < texels.width; ++x, ++index) {
      const ColourRange colour = reader.rangeAt(x, y);
      raster::storeTexel(format, low.bytes.data(), index, texelOf(half, colour.lo));
      raster::storeTexel(format, high.bytes.data(), index, texelOf(half, colour.hi));
    }
  }
  return {std::move(low), std::move(high)};
}

}  // namespace s3dref::oracle::range
