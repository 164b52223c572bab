#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/cube.h"
#include "rasterizer/rules/filtering.h"
#include "rasterizer/rules/level_of_detail.h"
#include "rasterizer/rules/texel_lookup.h"

namespace s3dref::raster::reference {
namespace {

struct Lookup {
  int face;
  float u;
  float v;
  Derivatives<float> change;
};

// One face of a texture, as one pixel reads it.
struct Face {
  const SampledTexture& texture;
  int number;
  int pixel;
  Observer* watcher;

  Texel texel(int level, int x, int y) const {
    const Texel value = texelAt(texture, number, level, x, y);
    if (watcher != nullptr) watcher->readTexel(pixel, {number, level, x, y, value});
    return value;
  }
};

Lookup locate(const SampledTexture& texture, const agal::QuadValues& coordinates, int pixel) {
  const auto stepTo = [&](int neighbour) -> Vector3<float> {
    const auto step = [&](int c) { return coordinates[neighbour][c] - coordinates[0][c]; };
    return {step(0), step(1), step(2)};
  };
  const Vector3<float> own = {coordinates[pixel][0], coordinates[pixel][1], coordinates[pixel][2]};
  if (!texture.cube) return {0, own[0], own[1], {{stepTo(1)[0], stepTo(1)[1]}, {stepTo(2)[0], stepTo(2)[1]}}};

  const CubeFace<float> face(own);
  const FacePoint<float> point(face.inOwnAxes(own));
  const auto changeTo = [&](int neighbour) -> std::array<float, 2> {
    const Vector3<float> step = face.inOwnAxes(stepTo(neighbour));
    return {point.change(0, step), point.change(1, step)};
  };
  return {face.number(), point.coordinate(0), point.coordinate(1), {changeTo(1), changeTo(2)}};
}

template <class Filter>
typename Filter::Colour filterLevel(const Face& face, int level, float u, float v) {
  const SampledTexture& texture = face.texture;
  const int width = levelSide(texture.width, level);
  const int height = levelSide(texture.height, level);
  const bool repeatU = repeatsAcross(texture.state.wrap);
  const bool repeatV = repeatsDown(texture.state.wrap);
  const auto texel = [&](int x, int y) { return face.texel(level, x, y); };
  if (texture.state.filter == TextureFilter::nearest) {
    return Filter::of(texel(nearestTexel(u, width, repeatU), nearestTexel(v, height, repeatV)));
  }
  const Neighbours<int> x = neighbours(u, width, repeatU, texture.cube);
  const Neighbours<int> y = neighbours(v, height, repeatV, texture.cube);
  return bilinear<Filter, std::uint32_t>({texel(x.first, y.first), texel(x.second, y.first),
                                          texel(x.first, y.second), texel(x.second, y.second)},
                                         x.fraction, y.fraction);
}

template <class Filter>
agal::Vec4 filterLevels(const Face& face, int lod, float u, float v) {
  const int level = lod / kWhole;
  const int fraction = lod % kWhole;
  auto colour = filterLevel<Filter>(face, level, u, v);
  if (fraction != 0) colour = Filter::mix(colour, filterLevel<Filter>(face, level + 1, u, v), fraction);
  return Filter::toRgba(colour);
}

agal::Vec4 meanOfTaps(const Face& face, const Lookup& lookup, const Footprint<float>& footprint) {
  const auto filter = face.texture.format == TexelFormat::rgbaHalf
                          ? filterLevels<FloatFilter<std::uint32_t>>
                          : filterLevels<FixedPointFilter<std::uint32_t>>;
  agal::Vec4 sum{};
  for (int tap = 1; toFloat(tap) <= footprint.taps; ++tap) {
    const agal::Vec4 colour =
        filter(face, footprint.lod, tapCoordinate(lookup.u, footprint.axis[0], tap, footprint.taps),
               tapCoordinate(lookup.v, footprint.axis[1], tap, footprint.taps));
    for (int c = 0; c < 4; ++c) sum[c] = tap == 1 ? colour[c] : sum[c] + colour[c];
  }
  for (float& channel : sum) channel /= footprint.taps;
  return sum;
}

}  // namespace

agal::QuadValues sampleTexture(const SampledTexture& texture, ProgramType stage, int biasEighths,
                               const agal::QuadValues& coordinates, Observer* watcher) {
  agal::QuadValues colours;
  for (int pixel = 0; pixel < 4; ++pixel) {
    Lookup lookup = locate(texture, coordinates, pixel);
    if (stage == ProgramType::vertex) lookup.change = vertexDerivatives<float>(texture);
    const Footprint<float> footprint = footprintOf(texture, biasEighths, lookup.change);
    if (watcher != nullptr)
      watcher->lookedUp(pixel, toFloat(footprint.lod) / kWhole, nearestInt(footprint.taps));
    colours[pixel] = meanOfTaps({texture, lookup.face, pixel, watcher}, lookup, footprint);
  }
  return colours;
}

}  // namespace s3dref::raster::reference
