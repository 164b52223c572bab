#pragma once

#include "agal_vm/batch/batch_program.h"
#include "agal_vm/simd/vector_lanes.h"
#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/colour.h"
#include "rasterizer/rules/texture_store.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

template <class T, int kPerLane = 1>
struct alignas(64) PerLane : std::array<T, kPerLane * agal::kBatchLanes> {};

// Where each lane of a batch reads a texture.
struct Lookups {
  const SampledTexture& texture;
  std::span<const SampledTexture> texturesOfDraw;
  int laneCount;
  const float* u;
  const float* v;
  const std::int32_t* faces = nullptr;  // null: face 0
  const std::int32_t* lods = nullptr;   // null: level 0
  int finestLod = 0;
  int coarsestLod = 0;

  int levelAt(int lod, int levelsDown) const {
    return std::min((lod >> kFractionBits) + levelsDown, texture.lastLevel);
  }
};

// The least and the greatest of a batch's values.
std::pair<int, int> spanOf(const std::int32_t* values, int laneCount);

// Brings the texels of one level of each lookup into vectors, as bgra8 or half floats.
//
// Plain loads do the gathering, two neighbours at a time: the gather instructions are no faster on AMD's
// CPUs, and several times slower on Intel's since the Downfall mitigation.
class TexelFetcher {
 public:
  // Only texels with a weight in some lane are fetched, so even a linear filter may give less than squares.
  enum class Shape { single, across, down, square };

  Shape fetch(const Lookups& lookups, int levelsDown);

  // For the shapes that are one texel wide.
  S3DREF_INLINE TexelWords<Words> single(int lane, int row) const {
    return {Words::load(&texels_[0][row][lane]), Words::load(&texels_[1][row][lane])};
  }
  const std::uint32_t* singles() const { return texels_[0][0].data(); }
  // For those that are two wide.
  S3DREF_INLINE TexelWords<Words> paired(int lane, int row, int column) const {
    return {ofPairs(&texels_[0][row][2 * lane], column), ofPairs(&texels_[1][row][2 * lane], column)};
  }
  S3DREF_INLINE Words across(int lane) const { return Words::load(&fractions_[0][lane]); }
  S3DREF_INLINE Words down(int lane) const { return Words::load(&fractions_[1][lane]); }

 private:
  struct Level;

  S3DREF_INLINE static Words ofPairs(const std::uint32_t* pairs, int column) {
    const Words low = Words::load(pairs);
    const Words high = Words::load(pairs + kLanes);
    return Words(column == 0 ? hn::ConcatEven(Words::Tag(), high.raw, low.raw)
                             : hn::ConcatOdd(Words::Tag(), high.raw, low.raw));
  }

  template <bool kOneLevel>
  void addressNearest(const Lookups& lookups, int levelsDown);
  template <bool kOneLevel>
  Shape addressLinear(const Lookups& lookups, int levelsDown);
  template <bool kOneLevel>
  Shape addressSquares(const Lookups& lookups, int levelsDown, bool repeatU, bool repeatV, bool cube);
  template <int kRun>
  void gather(const Lookups& lookups, int row);
  bool copyBlocks(const Lookups& lookups, int levelsDown);
  template <class Mend>
  void forEachSeam(const Lookups& lookups, Mend mend) const;
  void mendCubeEdges(const Lookups& lookups, int levelsDown);
  void mendRowEnds(const Lookups& lookups, int levelsDown, int rows);

  std::array<PerLane<std::uint32_t>, 2> addresses_;  // of the left texel in the upper and the lower row
  std::array<PerLane<std::uint32_t>, 2> fractions_;
  std::array<std::array<PerLane<std::uint32_t, 2>, 2>, 2> texels_{};  // by word and row

  // The lanes whose texels are not side by side in memory.
  std::array<std::uint32_t, agal::kBatchLanes / kLanes> seams_{};
  bool anySeam_ = false;
};

S3DREF_END_LANE_CODE
