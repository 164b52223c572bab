#include "rasterizer/fast/simd/sampling/texel_fetcher.h"

#include <utility>

#include "agal_vm/simd/quads.h"
#include "rasterizer/rules/texel_lookup.h"
#include "rasterizer/rules/texel_memory.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// The level that each lane of a vector reads.
struct TexelFetcher::Level {
  S3DREF_INLINE Level(const SampledTexture& texture, Ints level)
      : width(levelSide(texture.width, level)),
        height(levelSide(texture.height, level)),
        start(levelStart(texture.width * texture.height, level)) {}

  S3DREF_INLINE Level(const SampledTexture& texture, const Lookups& lookups, int levelsDown, int lane)
      : Level(texture, lookups.lods == nullptr
                           ? Ints(0)
                           : lesserOf((Ints::load(lookups.lods + lane) >> kFractionBits) + levelsDown,
                                      texture.lastLevel)) {
    if (lookups.faces != nullptr) start = start + Ints::load(lookups.faces + lane) * texture.faceStride;
  }

  Ints width;
  Ints height;
  Ints start;
};

std::pair<int, int> spanOf(const std::int32_t* values, int laneCount) {
  Ints least = Ints::load(values);
  Ints greatest = least;
  for (int lane = kLanes; lane < laneCount; lane += kLanes) {
    least = lesserOf(least, Ints::load(values + lane));
    greatest = greaterOf(greatest, Ints::load(values + lane));
  }
  return {hn::GetLane(hn::MinOfLanes(Ints::Tag(), least.raw)),
          hn::GetLane(hn::MaxOfLanes(Ints::Tag(), greatest.raw))};
}

namespace {

int levelOfLane(const Lookups& lookups, int levelsDown, int lane) {
  return lookups.lods == nullptr ? 0 : lookups.levelAt(lookups.lods[lane], levelsDown);
}

void unpackLevels(const Lookups& lookups, int finest, int coarsest) {
  std::uint32_t faces = lookups.faces == nullptr ? 1 : 0;
  for (int lane = 0; lookups.faces != nullptr && lane < lookups.laneCount; ++lane)
    faces |= 1U << lookups.faces[lane];
  for (; faces != 0; faces &= faces - 1) {
    const int face = std::countr_zero(faces);
    for (int level = finest; level <= coarsest; ++level) {
      // While another thread unpacks it, this one sees to the draw's other maps, which are mostly read alike.
      if (lookups.texture.packed->offer(face, level)) continue;
      for (const SampledTexture& other : lookups.texturesOfDraw) {
        if (other.packed != nullptr && !other.cube && level <= other.lastLevel) other.packed->offer(0, level);
      }
      lookups.texture.packed->need(face, level);
    }
  }
}

}  // namespace

[[gnu::noinline]] TexelFetcher::Shape TexelFetcher::fetch(const Lookups& lookups, int levelsDown) {
  const int finest = lookups.levelAt(lookups.finestLod, levelsDown);
  const int coarsest = lookups.levelAt(lookups.coarsestLod, levelsDown);
  if (lookups.texture.packed != nullptr) unpackLevels(lookups, finest, coarsest);
  const bool oneLevel = finest == coarsest && lookups.faces == nullptr;
  Shape shape = Shape::single;
  if (lookups.texture.state.filter == TextureFilter::nearest) {
    oneLevel ? addressNearest<true>(lookups, levelsDown) : addressNearest<false>(lookups, levelsDown);
  } else {
    shape = oneLevel ? addressLinear<true>(lookups, levelsDown) : addressLinear<false>(lookups, levelsDown);
  }
  if (shape == Shape::single && oneLevel && copyBlocks(lookups, levelsDown)) return shape;
  const bool wide = shape == Shape::across || shape == Shape::square;
  const int rows = shape == Shape::down || shape == Shape::square ? 2 : 1;
  for (int row = 0; row < rows; ++row) wide ? gather<2>(lookups, row) : gather<1>(lookups, row);
  if (wide && anySeam_)
    lookups.texture.cube ? mendCubeEdges(lookups, levelsDown) : mendRowEnds(lookups, levelsDown, rows);
  return shape;
}

template <bool kOneLevel>
void TexelFetcher::addressNearest(const Lookups& lookups, int levelsDown) {
  const SampledTexture texture = lookups.texture;
  const Lookups where = lookups;
  const Level only(texture, where.levelAt(where.finestLod, levelsDown));
  const auto addressAll = [&](bool repeatU, bool repeatV) S3DREF_INLINE_LAMBDA {
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(where.laneCount); lane += kLanes) {
      const Level level = kOneLevel ? only : Level(texture, where, levelsDown, lane);
      const Ints x = nearestTexel(Floats::load(where.u + lane), level.width, repeatU);
      const Ints y = nearestTexel(Floats::load(where.v + lane), level.height, repeatV);
      (level.start + y * level.width + x).store(&addresses_[0][lane]);
    }
  };
  if (kOneLevel && texture.state.wrap == WrapMode::clamp) return addressAll(false, false);
  addressAll(repeatsAcross(texture.state.wrap), repeatsDown(texture.state.wrap));
}

// The usual wrap modes get loops without branches.
template <bool kOneLevel>
TexelFetcher::Shape TexelFetcher::addressLinear(const Lookups& lookups, int levelsDown) {
  const WrapMode wrap = lookups.texture.state.wrap;
  const bool cube = !kOneLevel && lookups.texture.cube;
  if (wrap == WrapMode::repeat) return addressSquares<kOneLevel>(lookups, levelsDown, true, true, false);
  if (wrap == WrapMode::clamp && !cube)
    return addressSquares<kOneLevel>(lookups, levelsDown, false, false, false);
  return addressSquares<kOneLevel>(lookups, levelsDown, repeatsAcross(wrap), repeatsDown(wrap), cube);
}

template <bool kOneLevel>
S3DREF_INLINE TexelFetcher::Shape TexelFetcher::addressSquares(const Lookups& lookups, int levelsDown,
                                                               bool repeatU, bool repeatV, bool cube) {
  const SampledTexture texture = lookups.texture;
  const Lookups where = lookups;
  const Level only(texture, where.levelAt(where.finestLod, levelsDown));
  Ints anyAcross = 0;
  Ints anyDown = 0;
  std::uint32_t anySeam = 0;
  for (std::size_t lane = 0; lane < static_cast<std::size_t>(where.laneCount); lane += kLanes) {
    const Level level = kOneLevel ? only : Level(texture, where, levelsDown, lane);
    const Neighbours<Ints> x = neighbours(Floats::load(where.u + lane), level.width, repeatU, cube);
    const Neighbours<Ints> y = neighbours(Floats::load(where.v + lane), level.height, repeatV, cube);

    // Where clamping repeats the last texel, its weight is 0, so any texel will do in its place.
    const Ints inFirstRow = level.start + x.first;
    Ints upper = inFirstRow + y.first * level.width;
    Ints lower = repeatV ? choose(y.second == 0, inFirstRow, upper + level.width)
                         : choose(y.fraction == 0, upper, upper + level.width);
    if (cube || repeatU) {
      const Mask seam = cube ? lesserOf(x.first, y.first) < 0 || greaterOf(x.second, y.second) == level.width
                             : x.second == 0;
      seams_[lane / kLanes] = seam.bits();
      anySeam |= seam.bits();
      if (cube) upper = choose(seam, level.start, upper);
      if (cube) lower = choose(seam, level.start, lower);
    }
    upper.store(&addresses_[0][lane]);
    lower.store(&addresses_[1][lane]);
    x.fraction.store(&fractions_[0][lane]);
    y.fraction.store(&fractions_[1][lane]);
    anyAcross = anyAcross | x.fraction;
    anyDown = anyDown | y.fraction;
  }
  anySeam_ = anySeam != 0;
  if (cube && anySeam_) return Shape::square;
  if (anyOf(anyAcross > 0)) return anyOf(anyDown > 0) ? Shape::square : Shape::across;
  return anyOf(anyDown > 0) ? Shape::down : Shape::single;
}

// Where a sprite is drawn upright and at its own size, a quad reads 2x2 texels. False if any does not.
bool TexelFetcher::copyBlocks(const Lookups& lookups, int levelsDown) {
  if (lookups.texture.format != TexelFormat::bgra8) return false;
  const std::size_t width = levelSide(lookups.texture.width, lookups.levelAt(lookups.finestLod, levelsDown));
  const Words inQuad = (Words::numbers() & 1) + (Words::numbers() >> 1 & 1) * width;
  const std::uint32_t* addresses = addresses_[0].data();
  const std::size_t laneCount = lookups.laneCount;
  const auto misfitAt = [&](std::size_t lane) S3DREF_INLINE_LAMBDA {
    const Words corners = Words::load(addresses + lane) - inQuad;
    return corners ^ bitsAs<std::uint32_t>(quadLane<0>(bitsAs<float>(corners)));
  };
  Words misfit = misfitAt(0);
  if (anyOf(!(misfit == 0))) return false;
  for (std::size_t lane = kLanes; lane < laneCount; lane += kLanes) misfit = misfit | misfitAt(lane);
  if (anyOf(!(misfit == 0))) return false;

  const std::uint8_t* texels = lookups.texture.texels;
  std::uint32_t* copies = texels_[0][0].data();
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < laneCount; lane += 4) {
    const std::uint8_t* corner = texels + std::size_t{4} * addresses[lane];
    std::memcpy(copies + lane, corner, 8);
    std::memcpy(copies + lane + 2, corner + 4 * width, 8);
  }
  return true;
}

// Copies a run of one or two texels from each address.
template <int kRun>
void TexelFetcher::gather(const Lookups& lookups, int row) {
  const TexelFormat format = lookups.texture.format;
  const std::uint8_t* texels = lookups.texture.texels;
  const std::uint32_t* addresses = addresses_[row].data();
  std::uint32_t* first = texels_[0][row].data();
  const std::size_t laneCount = lookups.laneCount;

  if (format == TexelFormat::bgra8) {
    for (std::size_t lane = 0; lane < laneCount; lane += kLanes) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kLanes; ++i) {
        std::memcpy(first + kRun * (lane + i), texels + std::size_t{4} * addresses[lane + i], 4 * kRun);
      }
    }
  } else if (format == TexelFormat::rgbaHalf) {
    for (std::size_t i = 0; i < kRun * laneCount; ++i) {
      const Texel texel = loadTexel(TexelFormat::rgbaHalf, texels, addresses[i / kRun] + i % kRun);
      first[i] = texel[0];
      texels_[1][row][i] = texel[1];
    }
  } else {
    PerLane<std::uint16_t, kRun> packed;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < laneCount; ++i)
      std::memcpy(&packed[kRun * i], texels + std::size_t{2} * addresses[i], 2 * kRun);
    const hn::Rebind<std::uint16_t, Words::Tag> narrow;
    for (std::size_t i = 0; i < kRun * laneCount; i += kLanes) {
      widen(format, Words(hn::PromoteTo(Words::Tag(), hn::LoadU(narrow, &packed[i])))).store(first + i);
    }
  }
}

template <class Mend>
S3DREF_INLINE void TexelFetcher::forEachSeam(const Lookups& lookups, Mend mend) const {
  for (int first = 0, end = lookups.laneCount; first < end; first += 64) {
    std::uint64_t seams = 0;
    for (int lane = 0; lane < std::min(64, end - first); lane += kLanes)
      seams |= std::uint64_t{seams_[(first + lane) / kLanes]} << lane;
    for (; seams != 0; seams &= seams - 1) mend(first + std::countr_zero(seams));
  }
}

// In a small level many lanes are on an edge, and share a few squares.
void TexelFetcher::mendCubeEdges(const Lookups& lookups, int levelsDown) {
  constexpr std::uint64_t kNowhere = ~std::uint64_t{0};
  std::array<std::uint64_t, 16> places;
  places.fill(kNowhere);
  std::array<int, 16> mendedLanes;
  forEachSeam(lookups, [&](int lane) S3DREF_INLINE_LAMBDA {
    const int face = lookups.faces[lane];
    const int level = levelOfLane(lookups, levelsDown, lane);
    const int side = levelSide(lookups.texture.width, level);
    const int x = neighbours(lookups.u[lane], side, false, true).first;
    const int y = neighbours(lookups.v[lane], side, false, true).first;
    const std::uint64_t place = std::uint64_t(face + 8 * level) << 32 | (x + 1) << 16 | (y + 1);
    const int entry = (x + 4 * y + 7 * level) & 15;
    if (std::exchange(places[entry], place) == place) {
      for (auto& rows : texels_) {
        for (auto& row : rows) std::memcpy(&row[2 * lane], &row[2 * mendedLanes[entry]], 8);
      }
      return;
    }
    mendedLanes[entry] = lane;
    for (int corner = 0; corner < 4; ++corner) {
      const Texel texel = texelAt(lookups.texture, face, level, x + corner % 2, y + corner / 2);
      for (int word = 0; word < 2; ++word) texels_[word][corner / 2][2 * lane + corner % 2] = texel[word];
    }
  });
}

// After the last texel of a row that repeats comes its first.
void TexelFetcher::mendRowEnds(const Lookups& lookups, int levelsDown, int rows) {
  const std::uint8_t* texels = lookups.texture.texels;
  const int width = lookups.texture.width;
  const int onlyLevel = lookups.levelAt(lookups.finestLod, levelsDown);
  const auto mendAll = [&](TexelFormat format, bool oneLevel, int rowCount) S3DREF_INLINE_LAMBDA {
    forEachSeam(lookups, [&](int lane) S3DREF_INLINE_LAMBDA {
      const int lastColumn =
          levelSide(width, oneLevel ? onlyLevel : levelOfLane(lookups, levelsDown, lane)) - 1;
      for (int row = 0; row < rowCount; ++row) {
        const Texel wrapped = loadTexel(format, texels, addresses_[row][lane] - lastColumn);
        texels_[0][row][2 * lane + 1] = wrapped[0];
        if (format == TexelFormat::rgbaHalf) texels_[1][row][2 * lane + 1] = wrapped[1];
      }
    });
  };
  const bool isUsual = lookups.texture.format == TexelFormat::bgra8 && rows == 2 &&
                       onlyLevel == lookups.levelAt(lookups.coarsestLod, levelsDown);
  isUsual ? mendAll(TexelFormat::bgra8, true, 2) : mendAll(lookups.texture.format, false, rows);
}

S3DREF_END_LANE_CODE
