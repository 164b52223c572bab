#include "rasterizer/fast/simd/colour_merge.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

struct Merge {
  FragmentBatch& batch;
  std::array<const float*, 4> source;
  std::array<Plane*, 2> planes;  // by texel word
  int samples;
  std::uint64_t splitPackets;  // a bit for each packet that must be blended sample by sample
  std::uint64_t wholePackets;  // and for each whose every bit is written
};

void splitPartlyCoveredQuads(FragmentBatch& batch, TileBuffer& tile) {
  const std::uint32_t everySample = (1U << tile.samples()) - 1;
  for (int lane = 0; lane < batch.laneCount(); lane += kLanes) {
    if ((batch.solidPackets() >> (lane / kLanes) & 1) != 0 && batch.draw->shading != Shading::beforeTests)
      continue;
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
    if ((batch.solidPackets() >> (lane / kLanes) & 1) != 0) {
      anySplit = tile.blockHasSplitQuad(batch.quads(lane)->place);
    } else {
#pragma GCC unroll 4
      for (int q = 0; q < kQuads; ++q) anySplit |= tile.isSplit(batch.quads(lane)[q].place);
    }
    packets |= std::uint64_t{anySplit} << (lane / kLanes);
  }
  return packets;
}

// The other planes of a quad that is not split take rubbish, which nothing reads.
template <bool kHalf>
S3DREF_INLINE void mergeWith(const BlendState& state, const Merge& job) {
  // Copied field by field, which keeps them in registers.
  const Merge merge = {job.batch,
                       {job.source[0], job.source[1], job.source[2], job.source[3]},
                       {job.planes[0], job.planes[1]},
                       job.samples,
                       job.splitPackets,
                       job.wholePackets};
  const Texel writable = merge.batch.draw->writable;
  const std::size_t laneCount = merge.batch.laneCount();
  const auto sourceAt = [&](std::size_t lane) S3DREF_INLINE_LAMBDA -> Rgba<Floats> {
    return {Floats::load(merge.source[0] + lane), Floats::load(merge.source[1] + lane),
            Floats::load(merge.source[2] + lane), Floats::load(merge.source[3] + lane)};
  };
  const FragmentBatch::Quad* quads = merge.batch.quads(0);
  std::uint32_t* pixels = merge.planes[0][0].data();
  for (std::size_t lane = 0; lane < laneCount; lane += kLanes) {
    const std::size_t wholeEnd =
        kHalf ? 0 : lane + std::countr_one(merge.wholePackets >> (lane / kLanes)) * kLanes;
    for (; lane < wholeEnd; lane += kLanes) {
      std::uint32_t* block = pixels + quads[lane / 4].place;
      blend(state, false, sourceAt(lane), TexelWords<Words>{Words::load(block), Words(0)})[0].store(block);
    }
    if (lane == laneCount) return;

    const Rgba<Floats> source = sourceAt(lane);
    const PacketPlaces places(merge.batch.quads(lane));
    const Words fragments = Words::load(merge.batch.fragments(lane));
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
[[gnu::noinline]] void mergeAs(const Merge& merge) {
  mergeWith<false>({kSource, kDestination}, merge);
}

template <bool kHalf>
[[gnu::noinline]] void mergeAnyPair(const Merge& merge) {
  mergeWith<kHalf>(merge.batch.draw->draw.blend, merge);
}

// The pairs that 2D and 3D engines offer as blend modes get loops of their own.
auto mergerFor(const BlendState& state, bool half) -> void (*)(const Merge&) {
  constexpr BlendFactor kOne = BlendFactor::one;
  constexpr BlendFactor kAlpha = BlendFactor::sourceAlpha;
  constexpr BlendFactor kRest = BlendFactor::oneMinusSourceAlpha;
  if (half) return mergeAnyPair<true>;
  if (replaces(state)) return mergeAs<kOne, BlendFactor::zero>;
  if (state.source == kOne && state.destination == kRest) return mergeAs<kOne, kRest>;
  if (state.source == kAlpha && state.destination == kRest) return mergeAs<kAlpha, kRest>;
  if (state.source == kOne && state.destination == kOne) return mergeAs<kOne, kOne>;
  if (state.source == kAlpha && state.destination == kOne) return mergeAs<kAlpha, kOne>;
  return mergeAnyPair<false>;
}

}  // namespace

void mergeColours(FragmentBatch& batch, const agal::Slot* slots, TileBuffer& tile) {
  const Pass& pass = tile.pass();
  tile.needColour();
  tile.prefetchTarget();
  const std::uint64_t splitPackets = tile.samples() > 1 ? findSplitPackets(batch, tile) : 0;
  const bool half = pass.isHalfFloat();
  const bool writesAll = batch.draw->writable[0] == ~0U && !half &&
                         !batch.draw->program->fragment.discardSlot &&
                         batch.draw->shading != Shading::beforeTests;
  for (int surface = 0; surface < std::ssize(pass.surfaces); ++surface) {
    const int* outputs = &batch.draw->program->fragment.outputSlots[4 * pass.surfaces[surface].output];
    const Merge merge = {batch,
                         {slots[outputs[0]].data(), slots[outputs[1]].data(), slots[outputs[2]].data(),
                          slots[outputs[3]].data()},
                         {tile.colour(surface, 0), tile.colour(surface, half ? 1 : 0)},
                         tile.samples(),
                         splitPackets,
                         writesAll ? batch.solidPackets() & ~splitPackets : 0};
    mergerFor(batch.draw->draw.blend, half)(merge);
  }
}

S3DREF_END_LANE_CODE
