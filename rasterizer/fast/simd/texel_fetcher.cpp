#include "rasterizer/fast/simd/texel_fetcher.h"

#include "rasterizer/rules/addressing.h"
#include "rasterizer/texel_lookup.h"
#include "rasterizer/texel_memory.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// The level that each lane of a vector reads.
struct TexelFetcher::Level {
  S3DREF_INLINE explicit Level(const SampledTexture& texture)
      : width(texture.width), height(texture.height), start(0) {}

  S3DREF_INLINE Level(const SampledTexture& texture, const Lookups& lookups, int levelsDown, int lane)
      : Level(texture) {
    if (lookups.lods != nullptr) {
      const Ints level =
          lesserOf((Ints::load(lookups.lods + lane) >> kFractionBits) + levelsDown, texture.lastLevel);
      width = levelSide(texture.width, level);
      height = levelSide(texture.height, level);
      start = levelStart(texture.width * texture.height, level);
    }
    if (lookups.faces != nullptr) start = start + Ints::load(lookups.faces + lane) * texture.faceStride;
  }

  Ints width;
  Ints height;
  Ints start;
};

namespace {

int levelOfLane(const Lookups& lookups, int levelsDown, int lane) {
  return lookups.lods == nullptr
             ? 0
             : std::min((lookups.lods[lane] >> kFractionBits) + levelsDown, lookups.texture.lastLevel);
}

}  // namespace

TexelFetcher::Result TexelFetcher::fetch(const Lookups& lookups, int levelsDown) {
  bool squares = false;
  if (lookups.texture.state.filter == TextureFilter::nearest) {
    addressNearest(lookups, levelsDown);
  } else if (lookups.lods == nullptr && lookups.faces == nullptr) {
    squares = addressSquares<true>(lookups, levelsDown);
  } else {
    squares = addressSquares<false>(lookups, levelsDown);
  }
  if (!squares) {
    gather<1>(lookups, 0);
    return Result::singleTexels;
  }
  gather<2>(lookups, 0);
  gather<2>(lookups, 1);
  if (anySeam_) mendSeams(lookups, levelsDown);
  return Result::squares;
}

void TexelFetcher::addressNearest(const Lookups& lookups, int levelsDown) {
  const SampledTexture texture = lookups.texture;
  for (int lane = 0; lane < lookups.laneCount; lane += kLanes) {
    const Level level(texture, lookups, levelsDown, lane);
    const Ints x =
        nearestTexel(Floats::load(lookups.u + lane), level.width, repeatsAcross(texture.state.wrap));
    const Ints y =
        nearestTexel(Floats::load(lookups.v + lane), level.height, repeatsDown(texture.state.wrap));
    (level.start + y * level.width + x).store(&addresses_[0][lane]);
  }
}

// Says whether any lookup needs more than its first texel.
template <bool kFirstLevelOnly>
bool TexelFetcher::addressSquares(const Lookups& lookups, int levelsDown) {
  const SampledTexture texture = lookups.texture;
  const Lookups where = lookups;
  const bool cube = !kFirstLevelOnly && texture.cube;
  const bool repeatU = repeatsAcross(texture.state.wrap);
  const bool repeatV = repeatsDown(texture.state.wrap);
  Ints anyFraction = 0;
  std::uint32_t anySeam = 0;
  for (int lane = 0; lane < where.laneCount; lane += kLanes) {
    const Level level = kFirstLevelOnly ? Level(texture) : Level(texture, where, levelsDown, lane);
    const Neighbours<Ints> x = neighbours(Floats::load(where.u + lane), level.width, repeatU, cube);
    const Neighbours<Ints> y = neighbours(Floats::load(where.v + lane), level.height, repeatV, cube);
    Ints upper = level.start + x.first + y.first * level.width;
    Ints lower = level.start + x.first + y.second * level.width;

    // Where clamping repeats the last texel, its weight is 0, so whatever follows it in memory will do.
    std::uint32_t seams = 0;
    if (cube) {
      const Mask outside = lesserOf(x.first, y.first) < 0 || greaterOf(x.second, y.second) == level.width;
      upper = choose(outside, Ints(0), upper);
      lower = choose(outside, Ints(0), lower);
      seams = outside.bits();
    } else if (repeatU) {
      seams = (x.second == 0).bits();
    }
    seams_[lane / kLanes] = seams;
    anySeam |= seams;
    upper.store(&addresses_[0][lane]);
    lower.store(&addresses_[1][lane]);
    x.fraction.store(&fractions_[0][lane]);
    y.fraction.store(&fractions_[1][lane]);
    anyFraction = anyFraction | x.fraction | y.fraction;
  }
  anySeam_ = anySeam != 0;
  return (cube && anySeam_) || anyOf(anyFraction > 0);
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

void TexelFetcher::mendSeams(const Lookups& lookups, int levelsDown) {
  const SampledTexture& texture = lookups.texture;
  for (int first = 0; first < lookups.laneCount; first += kLanes) {
    for (std::uint32_t seams = seams_[first / kLanes]; seams != 0; seams &= seams - 1) {
      const int lane = first + std::countr_zero(seams);
      if (texture.cube) {
        mendCubeEdge(lookups, levelsDown, lane);
        continue;
      }
      const int lastColumn = levelSide(texture.width, levelOfLane(lookups, levelsDown, lane)) - 1;
      for (int row = 0; row < 2; ++row) {
        const Texel wrapped = loadTexel(texture.format, texture.texels, addresses_[row][lane] - lastColumn);
        for (int word = 0; word < 2; ++word) texels_[word][row][2 * lane + 1] = wrapped[word];
      }
    }
  }
}

void TexelFetcher::mendCubeEdge(const Lookups& lookups, int levelsDown, int lane) {
  const int level = levelOfLane(lookups, levelsDown, lane);
  const int side = levelSide(lookups.texture.width, level);
  const int x = neighbours(lookups.u[lane], side, false, true).first;
  const int y = neighbours(lookups.v[lane], side, false, true).first;
  for (int corner = 0; corner < 4; ++corner) {
    const Texel texel = texelAt(lookups.texture, lookups.faces[lane], level, x + corner % 2, y + corner / 2);
    for (int word = 0; word < 2; ++word) texels_[word][corner / 2][2 * lane + corner % 2] = texel[word];
  }
}

S3DREF_END_LANE_CODE
