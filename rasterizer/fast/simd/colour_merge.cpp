#include "rasterizer/fast/simd/colour_merge.h"

#include "rasterizer/rules/filtering.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

struct Merge {
  FragmentBatch& batch;
  std::array<const float*, 4> source;
  const std::uint32_t* texels;   // if set, they stand for the source
  std::array<Plane*, 2> planes;  // by texel word
  int samples;
  std::uint64_t splitPackets;  // a bit for each packet that must be blended sample by sample
  std::uint64_t solidPackets;  // and for each that is a block with every sample covered
};

// Splits the quads that are partly covered, and gives a bit for each packet that has a split one.
std::uint64_t findSplitPackets(FragmentBatch& batch, TileBuffer& tile) {
  const std::uint32_t everySample = (1U << tile.samples()) - 1;
  const std::uint64_t all = ~std::uint64_t{0} >> (64 - batch.laneCount() / kLanes);
  const std::uint64_t solid = batch.solidPackets();
  const FragmentBatch::Quad* quads = batch.quads(0);
  std::uint64_t partial = 0;  // by quad
  for (std::uint64_t left = batch.draw->shading == Shading::beforeTests ? all : all & ~solid; left != 0;
       left &= left - 1) {
    const int packet = std::countr_zero(left);
    const Words coverage = Words::load(batch.fragments(packet * kLanes)) & kCoverageBits;
    const std::uint32_t lanes = (!(coverage == 0 || coverage == everySample)).bits();
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q) {
      const bool splits = ((lanes >> 4 * q & 0xF) != 0) & !tile.isSplit(quads[packet * kQuads + q].place);
      partial |= std::uint64_t{splits} << (packet * kQuads + q);
    }
  }
  for (; partial != 0; partial &= partial - 1) {
    const int place = quads[std::countr_zero(partial)].place;
    if (!tile.isSplit(place)) tile.split(place);
  }

  std::uint64_t packets = 0;
  for (int packet = batch.laneCount() / kLanes - 1; tile.hasSplitQuads() && packet >= 0; --packet) {
    unsigned anySplit = 0;
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q)
      anySplit |= static_cast<unsigned>(tile.isSplit(quads[packet * kQuads + q].place));
    packets = 2 * packets + anySplit;
  }
  return packets;
}

// Most of a sprite's texels are opaque or empty, and blending gives back the bytes of one side.
S3DREF_INLINE bool mergeAsBytes(const BlendState& state, Words texels, std::uint32_t* block) {
  const bool over = state.destination == BlendFactor::oneMinusSourceAlpha &&
                    (state.source == BlendFactor::one || state.source == BlendFactor::sourceAlpha);
  if (replaces(state) || (over && !anyOf(!((texels >> 24) == 255)))) {
    texels.store(block);
    return true;
  }
  return (over || state.destination == BlendFactor::one) && !anyOf(!(texels == 0));
}

// The other planes of a quad that is not split take rubbish, which nothing reads.
template <bool kHalf>
S3DREF_INLINE void mergeWith(const BlendState& state, const Merge& job) {
  // Copied field by field, which keeps them in registers.
  const Merge merge = {job.batch,       {job.source[0], job.source[1], job.source[2], job.source[3]},
                       job.texels,      {job.planes[0], job.planes[1]},
                       job.samples,     job.splitPackets,
                       job.solidPackets};
  const Texel writable = merge.batch.draw->writable;
  const std::size_t laneCount = merge.batch.laneCount();
  const auto sourceAt = [&](std::size_t lane) S3DREF_INLINE_LAMBDA -> Rgba<Floats> {
    using Filter = FixedPointFilter<Words>;
    if (!kHalf && merge.texels != nullptr)
      return Filter::toRgba(Filter::of({Words::load(merge.texels + lane), Words(0)}));
    return {Floats::load(merge.source[0] + lane), Floats::load(merge.source[1] + lane),
            Floats::load(merge.source[2] + lane), Floats::load(merge.source[3] + lane)};
  };
  const FragmentBatch::Quad* quads = merge.batch.quads(0);
  std::uint32_t* pixels = merge.planes[0][0].data();
  const std::uint64_t wholePackets = writable[0] == ~0U ? merge.solidPackets & ~merge.splitPackets : 0;
  for (std::size_t lane = 0; lane < laneCount; lane += kLanes) {
    const std::size_t wholeEnd = kHalf ? 0 : lane + std::countr_one(wholePackets >> (lane / kLanes)) * kLanes;
    for (; lane < wholeEnd; lane += kLanes) {
      std::uint32_t* block = pixels + quads[lane / 4].place;
      if (merge.texels != nullptr && mergeAsBytes(state, Words::load(merge.texels + lane), block)) continue;
      blend(state, false, sourceAt(lane), TexelWords<Words>{Words::load(block), Words(0)})[0].store(block);
    }
    if (lane == laneCount) return;

    const Rgba<Floats> source = sourceAt(lane);
    const int planeCount = (merge.splitPackets >> (lane / kLanes) & 1) != 0 ? merge.samples : 1;
    int sample = 0;
    if (!kHalf && (merge.solidPackets >> (lane / kLanes) & 1) != 0) {
      do {
        std::uint32_t* block = &merge.planes[0][sample][quads[lane / 4].place];
        const Words stored = Words::load(block);
        mergeBits(blend(state, false, source, TexelWords<Words>{stored, Words(0)})[0], stored, writable[0])
            .store(block);
      } while (++sample < planeCount);
      continue;
    }

    const PacketPlaces places(merge.batch.quads(lane));
    const Words fragments = Words::load(merge.batch.fragments(lane));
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

void mergeColours(FragmentBatch& batch, const agal::Slot* slots, const std::uint32_t* texels,
                  TileBuffer& tile) {
  const Pass& pass = tile.pass();
  tile.needColour();
  tile.prefetchTarget();
  const std::uint64_t splitPackets = tile.samples() > 1 ? findSplitPackets(batch, tile) : 0;
  const bool half = pass.isHalfFloat();
  const bool keepsCoverage =
      !batch.draw->program->fragment.discardSlot && batch.draw->shading != Shading::beforeTests;
  for (int surface = 0; surface < std::ssize(pass.surfaces); ++surface) {
    const int* outputs = &batch.draw->program->fragment.outputSlots[4 * pass.surfaces[surface].output];
    const Merge merge = {batch,
                         {slots[outputs[0]].data(), slots[outputs[1]].data(), slots[outputs[2]].data(),
                          slots[outputs[3]].data()},
                         texels,
                         {tile.colour(surface, 0), tile.colour(surface, half ? 1 : 0)},
                         tile.samples(),
                         splitPackets,
                         keepsCoverage ? batch.solidPackets() : 0};
    mergerFor(batch.draw->draw.blend, half)(merge);
  }
}

S3DREF_END_LANE_CODE
