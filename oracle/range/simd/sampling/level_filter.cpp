#include "oracle/range/simd/sampling/level_filter.h"

#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/texel_lookup.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

// Past these, an uncertain coordinate is not followed texel by texel.
constexpr float kWidestFilteredSpan = 3;
constexpr float kLargestScannedArea = 100;

S3DREF_INLINE Words wordsAt(const std::uint8_t* texels, Ints index) {
  return Words(hn::GatherIndex(Words::Tag(), reinterpret_cast<const std::uint32_t*>(texels), index.raw));
}

S3DREF_INLINE Ranges integersAround(const Ranges& a) { return {roundDown(a.lo), roundUp(a.hi)}; }

}  // namespace

S3DREF_INLINE LevelFilter::Axis LevelFilter::locate(const Ranges& coordinate, int side, bool repeats) const {
  Ranges unit = clampedTo(coordinate, 0.0F, 1.0F);
  if (repeats) {
    // Taking the fraction of a small negative number rounds it.
    const Ranges fraction = widenedBy(coordinate - roundDown(coordinate.lo),
                                      choose(coordinate.lo < 0.0F, Floats(0x1p-23F), 0.0F));
    unit = choose(coordinate.width() < 1.0F && coordinate.size() <= 0x1p22F, fraction, {0.0F, 1.0F});
  }
  if (allowed_.nearestMayCutCoordinates && texture_.low.state.filter == TextureFilter::nearest)
    unit.lo = roundDown(unit.lo * 0x1p16F) * 0x1p-16F;
  const Ints own = raster::levelSide(side, level_);
  const Floats whole = roundDown(unit.lo * toFloat(own));
  const Ranges exact =
      Ranges(mulAdd(unit.lo, toFloat(own), -whole), mulAdd(unit.hi, toFloat(own), -whole)) - 0.5F;
  const Ranges snapped = snappedTo(exact, static_cast<float>(allowed_.subTexelSteps),
                                   static_cast<float>(allowed_.samplerTolerance));
  return {own, nearestInt(whole), hullOf(exact, snapped), own > 1 && !integersAround(snapped).isPoint(),
          repeats};
}

LevelFilter::LevelFilter(const BoundTexture& texture, const Allowances& allowed, Ints face, Ints level,
                         const Ranges& u, const Ranges& v)
    : texture_(texture),
      allowed_(allowed),
      face_(face),
      level_(level),
      first_(face * texture.low.faceStride +
             raster::levelStart(texture.low.width * texture.low.height, level)),
      x_(locate(u, texture.low.width, raster::repeatsAcross(texture.low.state.wrap))),
      y_(locate(v, texture.low.height, raster::repeatsDown(texture.low.state.wrap))) {}

S3DREF_INLINE Ranges4 LevelFilter::texel(Ints x, Ints y, bool acrossEdges) const {
  const auto inside = [](Ints position, const Axis& axis) S3DREF_INLINE_LAMBDA {
    return axis.repeats ? position & (axis.side - 1) : clampTo(position, 0, axis.side - 1);
  };
  const Ints column = inside(x + x_.origin, x_);
  const Ints row = inside(y + y_.origin, y_);
  const Ints index = first_ + row * x_.side + column;
  Ranges4 texels;
  if (texture_.format == raster::TexelFormat::rgbaHalf) {
    texels = halfTexel(index);
  } else {
    const Words low = wordsAt(texture_.low.texels, index);
    const Words high =
        texture_.high.texels == texture_.low.texels ? low : wordsAt(texture_.high.texels, index);
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) {
      const int byte = raster::kBgra8Shifts[c] / 8;
      texels[c] = {toFloat(bitsAs<std::int32_t>(byteOf(low, byte))),
                   toFloat(bitsAs<std::int32_t>(byteOf(high, byte)))};
    }
  }
  if (acrossEdges) mendCubeEdges(texels, x + x_.origin, y + y_.origin, column, row);
  return texels;
}

Ranges4 LevelFilter::halfTexel(Ints index) const {
  const auto channelsOf = [&](const std::uint8_t* texels) S3DREF_INLINE_LAMBDA {
    return raster::unpackHalves<Words>({wordsAt(texels, index + index), wordsAt(texels, index + index + 1)});
  };
  const std::array<Floats, 4> low = channelsOf(texture_.low.texels);
  const std::array<Floats, 4> high = channelsOf(texture_.high.texels);
  Ranges4 texels;
  for (int c = 0; c < 4; ++c)
    texels[c] = choose(magnitude(low[c]) + magnitude(high[c]) < kEndless, Ranges(low[c], high[c]),
                       {-kUnbounded, kUnbounded});
  return texels;
}

void LevelFilter::mendCubeEdges(Ranges4& texels, Ints x, Ints y, Ints column, Ints row) const {
  for (std::uint32_t lanes = (!(x == column && y == row)).bits(); lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const auto at = [&](Ints across, Ints down) S3DREF_INLINE_LAMBDA {
      const auto in = [&](const raster::SampledTexture& end) S3DREF_INLINE_LAMBDA {
        return raster::texelAt(end, lanesOf(face_)[lane], lanesOf(level_)[lane], lanesOf(across)[lane],
                               lanesOf(down)[lane]);
      };
      return rangeOfTexels(texture_.ranges->isHalf(), in(texture_.low), in(texture_.high));
    };
    // A corner has no texel of its own, and may be any mix of the three that meet there.
    const bool isCorner = ((x == column || y == row).bits() >> lane & 1) == 0;
    setTo(texels, lane, isCorner ? hull(at(column, row), hull(at(x, row), at(column, y))) : at(x, y));
  }
}

void LevelFilter::setTo(Ranges4& texels, int lane, const ColourRange& colour) const {
  for (int c = 0; c < 4; ++c)
    setLane(texels[c], lane,
            clamped(channelOf(texture_.ranges->isHalf(), colour, c), -kUnbounded, kUnbounded));
}

Filtered LevelFilter::filter() const {
  if (texture_.low.state.filter == TextureFilter::nearest) {
    const auto nearest = [](const Ranges& place) S3DREF_INLINE_LAMBDA {
      return Ranges(roundDown(place.lo + 0.5F), roundDown(place.hi + 0.5F));
    };
    const Ranges4 box = extremesIn(nearest(x_.place), nearest(y_.place), false);
    return {box, box, 0.0F};
  }

  const Mask isWide = greaterOf(x_.place.width(), y_.place.width()) > kWidestFilteredSpan;
  const Ranges x = choose(isWide, Ranges(0.0F), x_.place);
  const Ranges y = choose(isWide, Ranges(0.0F), y_.place);
  const auto passesEdge = [](const Ranges& place, const Axis& axis) S3DREF_INLINE_LAMBDA {
    return place.lo < toFloat(-axis.origin) || place.hi > toFloat(axis.side - 1 - axis.origin);
  };
  const bool acrossEdges = texture_.low.cube && anyOf(passesEdge(x, x_) || passesEdge(y, y_));
  Filtered filtered = bilinear(x, y, acrossEdges);
  if (acrossEdges && allowed_.cubesMayHaveSeams) filtered.takeIn(bilinear(x, y, false));
  if (!anyOf(isWide)) return filtered;
  const Ranges4 box = anyMix(isWide);
  return {choose(isWide, box, filtered.exact), choose(isWide, box, filtered.texels),
          choose(isWide, Floats(0.0F), filtered.mixes)};
}

Ranges4 LevelFilter::anyMix(Mask isWanted) const {
  return extremesIn(choose(isWanted, integersAround(x_.place), 0.0F),
                    choose(isWanted, integersAround(y_.place), 0.0F), texture_.low.cube);
}

Filtered LevelFilter::bilinear(const Ranges& x, const Ranges& y, bool acrossEdges) const {
  const auto count = [](Mask mixes) S3DREF_INLINE_LAMBDA { return choose(mixes, Floats(1), 0.0F); };
  const Floats mixes = texture_.low.cube ? 2.0F : count(x_.mixes) + count(y_.mixes);
  Ranges4 read = Filtered::nothing().texels;
  const Ranges4 exact = alongLine(y, [&](Ints row) S3DREF_INLINE_LAMBDA {
    const Ranges4 inRow = alongLine(x, [&](Ints column) S3DREF_INLINE_LAMBDA {
      const Ranges4 one = texel(column, row, acrossEdges);
      read = hullOf(read, one);
      return one;
    });
    return asMixedAgain(texture_, allowed_, inRow, read, mixes > 1.0F);
  });
  return {exact, read, mixes};
}

Ranges4 LevelFilter::extremesIn(const Ranges& columns, const Ranges& rows, bool acrossEdges) const {
  const Mask isLarge = (columns.width() + 1.0F) * (rows.width() + 1.0F) > kLargestScannedArea;
  Floats x = columns.lo;
  Floats y = rows.lo;
  Ranges4 box = Filtered::nothing().texels;
  for (bool goesOn = true; goesOn;) {
    box = hullOf(box, texel(nearestInt(x), nearestInt(y), acrossEdges));
    const Mask goesRight = !isLarge && x < columns.hi;
    const Mask goesDown = !isLarge && !goesRight && y < rows.hi;
    x = choose(goesRight, x + 1.0F, choose(goesDown, columns.lo, x));
    y = choose(goesDown, y + 1.0F, y);
    goesOn = anyOf(goesRight || goesDown);
  }
  for (std::uint32_t lanes = isLarge.bits(); lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    setTo(box, lane, texture_.ranges->extremes(lanesOf(level_)[lane], lanesOf(level_)[lane]));
  }
  return box;
}

S3DREF_END_LANE_CODE
