#include "rasterizer/rules/texel_lookup.h"

#include "rasterizer/argb.h"
#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/cube.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster {
namespace {

// The inverse of CubeFace::inOwnAxes.
Vector3<float> directionOf(int face, float right, float down, float out) {
  const float sign = face % 2 == 0 ? 1.0F : -1.0F;
  if (face < 2) return {sign * out, -down, -sign * right};
  if (face < 4) return {right, sign * out, sign * down};
  return {sign * right, -down, sign * out};
}

// In half texels from the cube's centre, a face is `side` away and the texel beyond its edge side + 1
// along it. Seen from the next face, that direction passes through the texel that is wanted.
Texel texelAcrossEdge(const SampledTexture& texture, int face, int level, int x, int y) {
  const int side = levelSide(texture.width, level);
  const Vector3<float> direction =
      directionOf(face, toFloat(2 * x + 1 - side), toFloat(2 * y + 1 - side), toFloat(side));
  const CubeFace<float> next(direction);
  const Vector3<float> place = next.inOwnAxes(direction);
  const auto texel = [&](int axis) { return std::min((static_cast<int>(place[axis]) + side) / 2, side - 1); };
  return texelAt(texture, next.number(), level, texel(0), texel(1));
}

Texel meanOfThree(TexelFormat format, const Texel& a, const Texel& b, const Texel& c) {
  if (format == TexelFormat::rgbaHalf) {
    const auto mean = [&](int i) {
      return (unpackHalves(a)[i] + unpackHalves(b)[i] + unpackHalves(c)[i]) / 3;
    };
    return packHalves<float>({mean(0), mean(1), mean(2), mean(3)});
  }
  const auto sum = [&](int i) { return argb::level(a[0], i) + argb::level(b[0], i) + argb::level(c[0], i); };
  return {argb::packEach([&](int i) { return (sum(i) + 1) / 3; }), 0};
}

}  // namespace

Texel texelAt(const SampledTexture& texture, int face, int level, int x, int y) {
  const int width = levelSide(texture.width, level);
  const int insideX = std::clamp(x, 0, width - 1);
  const int insideY = std::clamp(y, 0, levelSide(texture.height, level) - 1);
  if (x != insideX && y != insideY) {
    return meanOfThree(texture.format, texelAt(texture, face, level, insideX, insideY),
                       texelAcrossEdge(texture, face, level, x, insideY),
                       texelAcrossEdge(texture, face, level, insideX, y));
  }
  if (x != insideX || y != insideY) return texelAcrossEdge(texture, face, level, x, y);
  if (texture.packed != nullptr) texture.packed->need(face, level);
  const int start = face * texture.faceStride + levelStart(texture.width * texture.height, level);
  return loadTexel(texture.format, texture.texels, start + y * width + x);
}

}  // namespace s3dref::raster
