#include "rasterizer/fast/simd/sampling/batch_sampler.h"

#include "rasterizer/rules/cube.h"
#include "rasterizer/rules/filtering.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

// From each quad's top left pixel to its neighbour 1 (across) or 2 (down).
template <int kNeighbour>
S3DREF_INLINE Floats stepTo(Floats coordinate) {
  return quadLane<kNeighbour>(coordinate) - quadLane<0>(coordinate);
}

S3DREF_INLINE void storeChannels(const Rgba<Floats>& colour, const std::array<float*, 4>& channels,
                                 int lane) {
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) colour[c].store(channels[c] + lane);
}

bool needsFootprints(const SampledTexture& texture) { return texture.lastLevel > 0 || maxTaps(texture) > 1; }

}  // namespace

void BatchSampler::sample(const agal::Sampler& sampler, const std::array<const float*, 3>& coordinates,
                          const std::array<float*, 4>& colour, int laneCount) {
  std::size_t binding = 0;
  while (prepared_->draw.samplers[binding].slot != sampler.number) ++binding;
  const SampledTexture& texture = prepared_->textures[binding];

  Lookups lookups = {texture, prepared_->textures, laneCount, coordinates[0], coordinates[1]};
  if (texture.cube) {
    locateOnCube(lookups, coordinates, sampler.biasEighths);
  } else if (needsFootprints(texture)) {
    measureFootprints(lookups, sampler.biasEighths);
  }
  if (lookups.lods != nullptr)
    std::tie(lookups.finestLod, lookups.coarsestLod) = spanOf(lookups.lods, laneCount);
  keepsTexels_ = keepsTexels_ && maxTaps(texture) == 1 && texture.format != TexelFormat::rgbaHalf;
  if (maxTaps(texture) > 1) return averageTaps(lookups, colour);
  filter(lookups, colour);
}

template <class Store>
S3DREF_INLINE void BatchSampler::keepFootprint(const SampledTexture& texture, int biasEighths,
                                               const Derivatives<Floats>& change, Store store) {
  const Footprint<Floats> footprint = footprintOf(
      texture, biasEighths, stage_ == ProgramType::vertex ? vertexDerivatives<Floats>(texture) : change);
  store(bitsAs<float>(footprint.lod), reinterpret_cast<float*>(lods_.data()));
  if (maxTaps(texture) == 1) return;
  store(footprint.taps, taps_.data());
  for (int i = 0; i < 2; ++i) store(footprint.axis[i], axes_[i].data());
}

void BatchSampler::locateOnCube(Lookups& lookups, const std::array<const float*, 3>& direction,
                                int biasEighths) {
  const SampledTexture texture = lookups.texture;
  std::array<std::array<PerLane<float>, 2>, 2> changes;  // across and down, of each coordinate
  for (int lane = 0; lane < lookups.laneCount; lane += kLanes) {
    const Vector3<Floats> own = {Floats::load(direction[0] + lane), Floats::load(direction[1] + lane),
                                 Floats::load(direction[2] + lane)};
    const CubeFace<Floats> face(own);
    const FacePoint<Floats> point(face.inOwnAxes(own));
    face.number().store(&faces_[lane]);
    for (int axis = 0; axis < 2; ++axis) point.coordinate(axis).store(&coordinates_[axis][lane]);
    if (!needsFootprints(texture)) continue;

    const Vector3<Floats> across = face.inOwnAxes({stepTo<1>(own[0]), stepTo<1>(own[1]), stepTo<1>(own[2])});
    const Vector3<Floats> down = face.inOwnAxes({stepTo<2>(own[0]), stepTo<2>(own[1]), stepTo<2>(own[2])});
    for (int axis = 0; axis < 2; ++axis) {
      point.change(axis, across).store(&changes[0][axis][lane]);
      point.change(axis, down).store(&changes[1][axis][lane]);
    }
  }
  // In one loop, the chain of steps would be too long for the processor to overlap its turns.
  for (int lane = 0; needsFootprints(texture) && lane < lookups.laneCount; lane += kLanes) {
    const auto change = [&](int way, int axis)
                            S3DREF_INLINE_LAMBDA { return Floats::load(&changes[way][axis][lane]); };
    keepFootprint(texture, biasEighths, {{change(0, 0), change(0, 1)}, {change(1, 0), change(1, 1)}},
                  [lane](Floats values, float* to) S3DREF_INLINE_LAMBDA { values.store(to + lane); });
  }
  lookups.u = coordinates_[0].data();
  lookups.v = coordinates_[1].data();
  lookups.faces = faces_.data();
  if (needsFootprints(texture)) lookups.lods = lods_.data();
}

// A quad has one footprint, so those of four vectors are worked out in one.
void BatchSampler::measureFootprints(Lookups& lookups, int biasEighths) {
  const SampledTexture texture = lookups.texture;
  for (int lane = 0; lane < lookups.laneCount; lane += 4 * kLanes) {
    const auto byPixel = [lane](const float* coordinate) S3DREF_INLINE_LAMBDA {
      const auto at = [&](int i)
                          S3DREF_INLINE_LAMBDA { return Floats::load(coordinate + lane + i * kLanes); };
      return transposed<float>({at(0), at(1), at(2), at(3)});
    };
    const std::array<Floats, 4> u = byPixel(lookups.u);
    const std::array<Floats, 4> v = byPixel(lookups.v);
    keepFootprint(texture, biasEighths, {{u[1] - u[0], v[1] - v[0]}, {u[2] - u[0], v[2] - v[0]}},
                  [lane](Floats values, float* to) S3DREF_INLINE_LAMBDA {
                    const std::array<Floats, 4> spread = eachQuadLane(values);
#pragma GCC unroll 4
                    for (int i = 0; i < 4; ++i) spread[i].store(to + lane + i * kLanes);
                  });
  }
  lookups.lods = lods_.data();
}

// The whole batch takes as many taps as its longest footprint, and each lane keeps those that it needs.
void BatchSampler::averageTaps(const Lookups& lookups, const Channels& colour) {
  Lookups moved = lookups;
  moved.u = coordinates_[0].data();
  moved.v = coordinates_[1].data();
  const std::array centres = {lookups.u, lookups.v};
  bool more = true;
  for (int tap = 1; more; ++tap) {
    more = false;
    for (int lane = 0; lane < lookups.laneCount; lane += kLanes) {
      const Floats taps = Floats::load(&taps_[lane]);
      for (int i = 0; i < 2; ++i) {
        tapCoordinate(Floats::load(centres[i] + lane), Floats::load(&axes_[i][lane]), tap, taps)
            .store(&coordinates_[i][lane]);
      }
      more |= anyOf(taps > toFloat(tap));
    }
    filter(moved, {tapColour_[0].data(), tapColour_[1].data(), tapColour_[2].data(), tapColour_[3].data()});
    for (int lane = 0; lane < lookups.laneCount; lane += kLanes) {
      const Floats taps = Floats::load(&taps_[lane]);
      for (int c = 0; c < 4; ++c) {
        const Floats before = Floats::load(colour[c] + lane);
        const Floats next = Floats::load(&tapColour_[c][lane]);
        const Floats sum = tap == 1 ? next : choose(taps >= toFloat(tap), before + next, before);
        (more ? sum : sum / taps).store(colour[c] + lane);
      }
    }
  }
}

void BatchSampler::filter(const Lookups& lookups, const Channels& colour) {
  if (lookups.texture.format == TexelFormat::rgbaHalf)
    return filterLevels<FloatFilter<Words>>(lookups, colour);
  filterLevels<FixedPointFilter<Words>>(lookups, colour);
}

template <class Filter>
void BatchSampler::filterLevels(const Lookups& lookups, const Channels& colour) {
  using Colour = typename Filter::Colour;
  const std::int32_t* lods = lookups.lods;
  const auto fraction = [lods](int lane)
                            S3DREF_INLINE_LAMBDA { return Words::load(lods + lane) & (kWhole - 1); };
  const bool oneLod = lookups.finestLod == lookups.coarsestLod;
  if (lookups.texture.state.mipFilter != MipFilter::miplinear ||
      (oneLod && lookups.finestLod % kWhole == 0)) {
    return filterLevel<Filter>(lookups, 0, [colour](int lane, const Colour& only) S3DREF_INLINE_LAMBDA {
      storeChannels(Filter::toRgba(only), colour, lane);
    });
  }

  keepsTexels_ = false;
  std::array<Colour, agal::kBatchLanes / kLanes> finer;
  filterLevel<Filter>(lookups, 0, [&finer](int lane, const Colour& first) S3DREF_INLINE_LAMBDA {
    finer[lane / kLanes] = first;
  });
  filterLevel<Filter>(
      lookups, 1, [&finer, fraction, colour](int lane, const Colour& coarser) S3DREF_INLINE_LAMBDA {
        storeChannels(Filter::toRgba(Filter::mix(finer[lane / kLanes], coarser, fraction(lane))), colour,
                      lane);
      });
}

template <class Filter, class Consume>
void BatchSampler::filterLevel(const Lookups& lookups, int levelsDown, Consume consume) {
  const auto forEachVector = [&, laneCount = static_cast<std::size_t>(lookups.laneCount)](auto colourAt)
                                 S3DREF_INLINE_LAMBDA {
                                   for (std::size_t lane = 0; lane < laneCount; lane += kLanes)
                                     consume(lane, colourAt(lane));
                                 };
  const TexelFetcher& texels = fetcher_;
  const auto inRow = [&texels](int lane, int row) S3DREF_INLINE_LAMBDA {
    return Filter::mixTexels(texels.paired(lane, row, 0), texels.paired(lane, row, 1), texels.across(lane));
  };
  const auto alone = [&texels](int lane, int row)
                         S3DREF_INLINE_LAMBDA { return Filter::of(texels.single(lane, row)); };

  // bilinear(), less the steps whose weights are all 0.
  const TexelFetcher::Shape shape = fetcher_.fetch(lookups, levelsDown);
  keepsTexels_ = keepsTexels_ && shape == TexelFetcher::Shape::single;
  switch (shape) {
    case TexelFetcher::Shape::single:
      if (keepsTexels_) return;
      return forEachVector([&](int lane) S3DREF_INLINE_LAMBDA { return alone(lane, 0); });
    case TexelFetcher::Shape::across:
      return forEachVector([&](int lane) S3DREF_INLINE_LAMBDA { return inRow(lane, 0); });
    case TexelFetcher::Shape::down:
      return forEachVector([&](int lane) S3DREF_INLINE_LAMBDA {
        return Filter::mix(alone(lane, 0), alone(lane, 1), texels.down(lane));
      });
    case TexelFetcher::Shape::square:
      return forEachVector([&](int lane) S3DREF_INLINE_LAMBDA {
        return Filter::mix(inRow(lane, 0), inRow(lane, 1), texels.down(lane));
      });
  }
}

S3DREF_END_LANE_CODE
