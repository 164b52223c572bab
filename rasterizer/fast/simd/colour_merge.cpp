#include "rasterizer/fast/simd/colour_merge.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

struct Merge {
  FragmentBatch& batch;
  std::array<const float*, 4> source;
  std::array<Plane*, 2> planes;  // by texel word
  int samples;
  std::uint64_t splitPackets;  // a bit for each packet that must be blended sample by sample
};

void splitPartlyCoveredQuads(FragmentBatch& batch, TileBuffer& tile) {
  const std::uint32_t everySample = (1U << tile.samples()) - 1;
  for (int lane = 0; lane < batch.laneCount(); lane += kLanes) {
    const Words coverage = Words::load(batch.fragments(lane)) & kCoverageBits;
    for (std::uint32_t partial = (!(coverage == 0 || coverage == everySample)).bits(); partial != 0;) {
      const int quad = std::countr_zero(partial) / 4;
      const int place = batch.quads(lane)[quad].place;
      if (!tile.isSplit(place)) tile.split(place);
      partial &= ~(0xFU << 4 * quad);
    }
  }
}

std::uint64_t findSplitPackets(FragmentBatch& batch, TileBuffer& tile) {
  splitPartlyCoveredQuads(batch, tile);
  std::uint64_t packets = 0;
  for (int lane = 0; tile.hasSplitQuads() && lane < batch.laneCount(); lane += kLanes) {
    bool anySplit = false;
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q) anySplit |= tile.isSplit(batch.quads(lane)[q].place);
    packets |= std::uint64_t{anySplit} << (lane / kLanes);
  }
  return packets;
}

// The other planes of a quad that is not split take rubbish, which nothing reads.
template <bool kHalf>
S3DREF_INLINE void mergeWith(const BlendState& state, const Merge& job) {
  const Merge merge = job;
  const Texel writable = merge.batch.draw->writable;
  const int laneCount = merge.batch.laneCount();
  for (int lane = 0; lane < laneCount; lane += kLanes) {
    const PacketPlaces places(merge.batch.quads(lane));
    const Words fragments = Words::load(merge.batch.fragments(lane));
    const Rgba<Floats> source = {Floats::load(merge.source[0] + lane), Floats::load(merge.source[1] + lane),
                                 Floats::load(merge.source[2] + lane), Floats::load(merge.source[3] + lane)};
    const int planeCount = (merge.splitPackets >> (lane / kLanes) & 1) != 0 ? merge.samples : 1;
    int sample = 0;
    do {
      const Mask uncovered = (fragments & (1U << sample)) == 0;
      const TexelWords<Words> stored = {places.load(merge.planes[0][sample]),
                                        kHalf ? places.load(merge.planes[1][sample]) : Words(0)};
      const TexelWords<Words> blended = blend(state, kHalf, source, stored);
      places.store(merge.planes[0][sample], blended[0], choose(uncovered, Words(0), writable[0]));
      if (kHalf) places.store(merge.planes[1][sample], blended[1], choose(uncovered, Words(0), writable[1]));
    } while (++sample < planeCount);
  }
}

template <BlendFactor kSource, BlendFactor kDestination>
[[gnu::noinline]] bool mergedAs(const BlendState& state, const Merge& merge) {
  if (state.source != kSource || state.destination != kDestination) return false;
  mergeWith<false>({kSource, kDestination}, merge);
  return true;
}

// The pairs that 2D and 3D engines offer as blend modes get loops of their own.
void mergeBytes(const BlendState& state, const Merge& merge) {
  if (mergedAs<BlendFactor::one, BlendFactor::zero>(state, merge) ||
      mergedAs<BlendFactor::one, BlendFactor::oneMinusSourceAlpha>(state, merge) ||
      mergedAs<BlendFactor::sourceAlpha, BlendFactor::oneMinusSourceAlpha>(state, merge) ||
      mergedAs<BlendFactor::one, BlendFactor::one>(state, merge) ||
      mergedAs<BlendFactor::sourceAlpha, BlendFactor::one>(state, merge)) {
    return;
  }
  mergeWith<false>(state, merge);
}

}  // namespace

void mergeColours(const Pass& pass, FragmentBatch& batch, const agal::Slot* slots, TileBuffer& tile) {
  tile.needColour();
  const std::uint64_t splitPackets = tile.samples() > 1 ? findSplitPackets(batch, tile) : 0;
  const BlendState& state = batch.draw->draw.blend;
  const bool half = pass.isHalfFloat();
  for (int surface = 0; surface < std::ssize(pass.surfaces); ++surface) {
    const int* outputs = &batch.draw->program->fragment.outputSlots[4 * pass.surfaces[surface].output];
    const Merge merge = {batch,
                         {slots[outputs[0]].data(), slots[outputs[1]].data(), slots[outputs[2]].data(),
                          slots[outputs[3]].data()},
                         {tile.colour(surface, 0), tile.colour(surface, half ? 1 : 0)},
                         tile.samples(),
                         splitPackets};
    if (half) {
      mergeWith<true>(state, merge);
    } else {
      mergeBytes(state, merge);
    }
  }
}

S3DREF_END_LANE_CODE
