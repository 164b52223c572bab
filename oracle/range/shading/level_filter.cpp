#include "oracle/range/shading/level_filter.h"

#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/texel_lookup.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {
namespace {

// Past these, an uncertain coordinate is not followed texel by texel.
constexpr double kWidestFilteredSpan = 3;
constexpr double kLargestScannedArea = 100;

// From the level's edge, in texels.
Interval texelsAlong(Interval coordinate, int side, bool repeats) {
  if (!repeats) return scaled(clamped(coordinate, 0, 1), side);
  if (!(coordinate.hi - coordinate.lo < 1) || coordinate.size() > 0x1p22) return {0, 1.0 * side};
  // Taking the fraction of a small negative number rounds it.
  const Interval fraction = widened(coordinate - floorOf(coordinate.lo), coordinate.lo < 0 ? 0x1p-24 : 0);
  return scaled(fraction, side);
}

inline Eigen::Array4f channelsOf(std::uint32_t bgra) {
  return Eigen::Array4i(static_cast<int>(bgra >> 16 & 255), static_cast<int>(bgra >> 8 & 255),
                        static_cast<int>(bgra & 255), static_cast<int>(bgra >> 24))
      .cast<float>();
}

Interval wholeNumbersAround(Interval a) { return {1.0 * floorOf(a.lo), 1.0 * ceilingOf(a.hi)}; }

}  // namespace

LevelFilter::LevelFilter(const raster::SamplerBinding& binding, const Allowances& allowed)
    : ranges_(rangesOf(binding.texture)),
      low_(ranges_.low().sampledAs(binding)),
      high_(ranges_.high().sampledAs(binding)),
      subTexelSteps_(allowed.subTexelSteps),
      texelTolerance_(allowed.samplerTolerance),
      mayHaveSeams_(allowed.cubesMayHaveSeams) {}

Filtered LevelFilter::filter(int face, int level, Interval u, Interval v) const {
  const Place place = locate(face, level, u, v);
  if (low_.state.filter == TextureFilter::nearest) {
    const auto nearest = [&](Interval position, int side) {
      const Interval texels = {1.0 * floorOf(position.lo + 0.5), 1.0 * floorOf(position.hi + 0.5)};
      return low_.cube ? clamped(texels, 0, side - 1) : texels;
    };
    const ColourBox box = extremesIn(place, nearest(place.x, place.width), nearest(place.y, place.height));
    return {box, box, 0};
  }
  if (2 * std::max(place.x.radius(), place.y.radius()) > kWidestFilteredSpan)
    return anyMix(face, level, u, v);

  const bool nearEdge =
      std::min(place.x.lo, place.y.lo) < 0 || std::max(place.x.hi, place.y.hi) > place.width - 1;
  if (!low_.cube || !nearEdge) return bilinear(place, false);
  const Filtered acrossEdges = bilinear(place, true);
  return mayHaveSeams_ ? hull(bilinear(place, false), acrossEdges) : acrossEdges;
}

Filtered LevelFilter::anyMix(int face, int level, Interval u, Interval v) const {
  const Place place = locate(face, level, u, v);
  const ColourBox box = extremesIn(place, wholeNumbersAround(place.x), wholeNumbersAround(place.y));
  return {box, box, 0};
}

LevelFilter::Place LevelFilter::locate(int face, int level, Interval u, Interval v) const {
  Place place = {face, level, raster::levelSide(low_.width, level), raster::levelSide(low_.height, level), 0,
                 0,    0};
  const auto along = [&](Interval coordinate, int side, bool repeats) {
    const Interval position = texelsAlong(coordinate, side, repeats) - 0.5;
    const Interval snapped =
        scaled(wholeNumbersNear(scaled(position, subTexelSteps_), texelTolerance_), 1.0 / subTexelSteps_);
    place.mixes += side > 1 && !wholeNumbersAround(snapped).isPoint() ? 1 : 0;
    return hull(position, snapped);
  };
  place.x = along(u, place.width, raster::repeatsAcross(low_.state.wrap));
  place.y = along(v, place.height, raster::repeatsDown(low_.state.wrap));
  if (low_.cube) place.mixes = 2;
  return place;
}

Filtered LevelFilter::bilinear(const Place& place, bool acrossEdges) const {
  ColourBox read = {Eigen::Array4f::Constant(kUnbounded), Eigen::Array4f::Constant(-kUnbounded)};
  const ColourBox exact = alongLine(place.y, [&](int y) {
    return alongLine(place.x, [&](int x) {
      ColourBox box = texel(place, x, y, acrossEdges);
      read = hull(read, box);
      return box;
    });
  });
  return {exact, read, place.mixes};
}

ColourBox LevelFilter::extremesIn(const Place& place, Interval columns, Interval rows) const {
  if ((2 * columns.radius() + 1) * (2 * rows.radius() + 1) > kLargestScannedArea) {
    ColourRange extremes = ranges_.extremes(place.face, place.level);
    for (int face = 0; face < 6 && low_.cube; ++face) {
      extremes = hull(extremes, ranges_.extremes(face, place.level));
    }
    return boxOf(extremes);
  }
  ColourBox box = texel(place, floorOf(columns.lo), floorOf(rows.lo), false);
  for (int y = floorOf(rows.lo); y <= rows.hi; ++y) {
    for (int x = floorOf(columns.lo); x <= columns.hi; ++x) box = hull(box, texel(place, x, y, low_.cube));
  }
  return box;
}

ColourBox LevelFilter::texel(const Place& place, int x, int y, bool acrossEdges) const {
  const auto inside = [](int position, int side, bool repeats) {
    return repeats ? position & (side - 1) : std::clamp(position, 0, side - 1);
  };
  const int column = inside(x, place.width, raster::repeatsAcross(low_.state.wrap));
  const int row = inside(y, place.height, raster::repeatsDown(low_.state.wrap));
  if (!ranges_.isHalf() && (!acrossEdges || (column == x && row == y))) {
    const std::size_t index = place.face * low_.faceStride +
                              raster::levelStart(low_.width * low_.height, place.level) + row * place.width +
                              column;
    return {channelsOf(raster::loadBytes<std::uint32_t>(low_.texels + 4 * index)),
            channelsOf(raster::loadBytes<std::uint32_t>(high_.texels + 4 * index))};
  }

  const auto at = [&](int across, int down) {
    return rangeOfTexels(ranges_.isHalf(), raster::texelAt(low_, place.face, place.level, across, down),
                         raster::texelAt(high_, place.face, place.level, across, down));
  };
  if (!acrossEdges) return boxOf(at(column, row));
  // A corner has no texel of its own, and may be any mix of the three that meet there.
  if (column != x && row != y) return boxOf(hull(at(column, row), hull(at(x, row), at(column, y))));
  return boxOf(at(x, y));
}

ColourBox LevelFilter::boxOf(const ColourRange& colour) const {
  ColourBox box;
  for (int c = 0; c < 4; ++c) {
    const Interval channel = clamped(channelOf(ranges_.isHalf(), colour, c), -kUnbounded, kUnbounded);
    box.lo[c] = static_cast<float>(channel.lo);
    box.hi[c] = static_cast<float>(channel.hi);
  }
  return box;
}

}  // namespace s3dref::oracle::range
