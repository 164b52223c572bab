#include "rasterizer/texels.h"

#include <utility>

#include "agal_vm/float_mode.h"
#include "rasterizer/argb.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster {

Texels blankTexels(TexelFormat format, int width, int height) {
  const std::size_t count = static_cast<std::size_t>(width) * height;
  return {format, width, height, std::vector<std::uint8_t>(count * bytesPerTexel(format))};
}

Texels unpacked(Texels texels) {
  if (!texels.unpack) return texels;
  texels.bytes = blankTexels(texels.format, texels.width, texels.height).bytes;
  std::exchange(texels.unpack, nullptr)(texels.bytes);
  return texels;
}

Texels convert(Texels texels, TexelFormat format) {
  if (texels.format == format) return texels;
  const DefaultFloatMode floatMode;
  Texels result = blankTexels(format, texels.width, texels.height);
  for (std::size_t i = 0; i < static_cast<std::size_t>(texels.width) * texels.height; ++i) {
    Texel texel = loadTexel(texels.format, texels.bytes.data(), i);
    if (texels.format == TexelFormat::rgbaHalf) texel = {packBgra8(saturated(unpackHalves(texel))), 0};
    if (format == TexelFormat::rgbaHalf) {
      const auto channel = [&](int c) { return fromUnorm8(argb::level(texel[0], c)); };
      texel = packHalves<float>({channel(0), channel(1), channel(2), channel(3)});
    }
    storeTexel(format, result.bytes.data(), i, texel);
  }
  return result;
}

}  // namespace s3dref::raster
