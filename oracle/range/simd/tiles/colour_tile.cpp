#include "oracle/range/simd/tiles/colour_tile.h"

#include "rasterizer/rules/blending.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

S3DREF_INLINE Colours<Quad> coloursIn(const Pass::Surface& surface, const QuadInPicture& place, bool half) {
  const auto channelsOf = [&](const std::uint8_t* texels) S3DREF_INLINE_LAMBDA -> std::array<Quad, 4> {
    if (half) return raster::unpackHalves<QuadWords>({place.load(texels, 2), place.load(texels + 4, 2)});
    const QuadWords word = place.load(texels);
    const auto channel = [&](int c) S3DREF_INLINE_LAMBDA {
      return toFloat(bitsAs<std::int32_t>(word >> raster::kBgra8Shifts[c] & 255));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
  };
  const std::array<Quad, 4> low = channelsOf(surface.low);
  const std::array<Quad, 4> high = channelsOf(surface.high);
  Colours<Quad> colours;
  for (int c = 0; c < 4; ++c)
    colours[c] = QuadRanges(low[c], high[c]).unless(!(magnitude(low[c]) + magnitude(high[c]) < kEndless));
  return colours;
}

S3DREF_INLINE void storeEnd(const std::array<Quad, 4>& channels, std::uint8_t* texels,
                            const QuadInPicture& place, bool half) {
  if (half) {
    const auto halfOf = [&](int c) S3DREF_INLINE_LAMBDA { return raster::toHalf(channels[c]); };
    place.store(halfOf(0) | halfOf(1) << 16, texels, 2);
    return place.store(halfOf(2) | halfOf(3) << 16, texels + 4, 2);
  }
  QuadWords word = 0;
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c)
    word = word | (bitsAs<std::uint32_t>(channels[c] + 0x1p23F) & 255) << raster::kBgra8Shifts[c];
  place.store(word, texels);
}

}  // namespace

bool isOpaque(const raster::BlendState& state) { return raster::replaces(state) && state.colourMask == 15; }

ColourTile::ColourTile(const Fragments& tile, int index, const Pass::Surface& surface)
    : kept_((*surface.kept)[index]),
      surface_(surface),
      samples_(static_cast<SampleTile<Colours<Quad>>*>(kept_.release())) {
  if (samples_) return;
  const Pass& pass = *tile.pass;
  samples_ = std::make_unique<SampleTile<Colours<Quad>>>(pass);
  if (pass.clear.colour) {
    const Colours<Quad> colour =
        clearedColour(*pass.clear.colour, pass.target.format(), pass.allowed.colourTolerance);
    for (int quad = 0; quad < kQuadsInTile; ++quad) samples_->shared(quad) = colour;
    return;
  }
  const bool half = pass.target.format() == raster::TexelFormat::rgbaHalf;
  for (int quad = 0; quad < kQuadsInTile; ++quad)
    samples_->shared(quad) = coloursIn(surface, {tile, quad}, half);
}

void ColourTile::blend(Fragments& fragments, const Fragment& fragment, const raster::BlendState& state,
                       const Colours<Quad>& colours) {
  const Pass& pass = *fragments.pass;
  const Blender blender(state, pass.target.format(), pass.allowed.colourTolerance, colours);
  const auto write = [](Colours<Quad>& stored, const Colours<Quad>& blended,
                        Truths written) S3DREF_INLINE_LAMBDA {
    const bool isUnsure = anyOf(written.possible && !written.certain);
    stored = choose(written.certain, blended,
                    isUnsure ? choose(written.possible, hullOf(stored, blended), stored) : stored);
  };
  const int quad = fragment.quad;
  if (isOpaque(state) && !anyOf(!(fragment.certain == fragments.allSamples)) && !samples_->isForked(quad))
    samples_->join(quad);
  if (samples_->isShared(quad) && fragments.isWhole(fragment)) {
    Colours<Quad>& stored = samples_->shared(quad);
    return write(stored, blender(stored), {hasAny(fragment.certain), hasAny(fragment.possible)});
  }

  // A pixel's samples mostly hold one colour.
  Colours<Quad> before = samples_->at(quad).front();
  Colours<Quad> after = blender(before);
  const auto blendInto = [&](Colours<Quad>& stored, Truths written) S3DREF_INLINE_LAMBDA {
    if (!isOpaque(state) && !haveSameBits(stored, before)) after = blender(before = stored);
    write(stored, after, written);
  };
  samples_->update(quad, fragment.possible,
                   [&](Colours<Quad>& stored, int sample, Quad::Mask pixels) S3DREF_INLINE_LAMBDA {
                     blendInto(stored, {pixels && has(fragment.certain, sample), pixels});
                   });
  for (const EdgeSample& one : fragments.edgeSamplesOf(fragment)) {
    if (one.isWritten == Truth::no) continue;
    samples_->updateWhere(quad, one.pixel, one.sample, one.coverage.conditions(),
                          [&](Colours<Quad>& stored, int /*sample*/, Quad::Mask pixel) S3DREF_INLINE_LAMBDA {
                            blendInto(stored, {pixel && inEveryPixel(one.isWritten).certain, pixel});
                          });
  }
}

Quad ColourTile::widthOf(int quad) const {
  const std::span<const Colours<Quad>> samples = samples_->at(quad);
  Quad sum = 0.0F;
  for (const Colours<Quad>& sample : samples)
    sum = sum + greaterOf(greaterOf(sample[0].width(), sample[1].width()),
                          greaterOf(sample[2].width(), sample[3].width()));
  return sum / static_cast<float>(samples.size());
}

void ColourTile::resolve(const Fragments& tile) {
  const Pass& pass = *tile.pass;
  const raster::TexelFormat format = pass.target.format();
  const bool half = format == raster::TexelFormat::rgbaHalf;
  const std::size_t count = pass.target.samples;
  for (int quad = 0; quad < kQuadsInTile; ++quad) {
    const std::span<const Colours<Quad>> samples = samples_->at(quad);
    Colours<Quad> colour = samples.front();
    if (samples.size() > 1)
      colour = hullOf(resolvedColour(half, samples.first(count)), resolvedColour(half, samples.last(count)));
    if (count > 1 && raster::bytesPerTexel(format) == 2) colour = perhapsNarrowed(format, colour);
    const QuadInPicture place(tile, quad);
    storeEnd({colour[0].lo, colour[1].lo, colour[2].lo, colour[3].lo}, surface_.low, place, half);
    storeEnd({colour[0].hi, colour[1].hi, colour[2].hi, colour[3].hi}, surface_.high, place, half);
  }
  if (pass.isLast || (pass.isLeft && count == 1) || !samples_->hasDetail()) return;
  samples_->keep();
  kept_ = std::move(samples_);
}

S3DREF_END_LANE_CODE
