#include "oracle/range/simd/tiles/depth_tile.h"

#include "oracle/range/values/identity.h"
#include "rasterizer/rules/depth_stencil.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

constexpr auto kLastStep = static_cast<float>(kDepthSteps);

S3DREF_INLINE QuadDepths inEveryPixel(const DepthRange& depth) {
  return {{static_cast<float>(depth.lo), static_cast<float>(depth.hi)}, 0.0F, 0.0F, depth.identity};
}
S3DREF_INLINE QuadWords inEveryPixel(StencilSet stencil) { return std::bit_cast<std::uint32_t>(stencil); }

S3DREF_INLINE Quad::Mask isOneValue(QuadWords stencils) {
  return (stencils & 255) == inEveryPixel(StencilSet(0));
}

S3DREF_INLINE QuadDepths choose(Quad::Mask condition, const QuadDepths& a, const QuadDepths& b) {
  return {choose(condition, a.steps, b.steps), choose(condition, a.perX, b.perX),
          choose(condition, a.perY, b.perY), choose(condition, a.identity, b.identity)};
}
S3DREF_INLINE QuadTests choose(Quad::Mask condition, const QuadTests& a, const QuadTests& b) {
  return {choose(condition, a.depth, b.depth), choose(condition, a.stencils, b.stencils)};
}

S3DREF_INLINE Quad::Mask isSloped(const QuadDepths& depth) {
  return magnitude(depth.perX) + magnitude(depth.perY) > 0.0F;
}
S3DREF_INLINE Quad::Mask areEqual(const QuadDepths& a, const QuadDepths& b) {
  return a.identity == b.identity && a.steps.lo == b.steps.lo && a.steps.hi == b.steps.hi &&
         a.perX == b.perX && a.perY == b.perY;
}

// Neither may be sloped.
S3DREF_INLINE QuadDepths hullOf(const QuadDepths& a, const QuadDepths& b) {
  return {hullOf(a.steps, b.steps), 0.0F, 0.0F, choose(areEqual(a, b), a.identity, 0)};
}
QuadTests hullOf(const QuadTests& a, const QuadTests& b) {
  QuadTests result = {hullOf(a.depth, b.depth), a.stencils};
  for (int pixel = 0; pixel < 4 && anyOf(!(result.stencils == b.stencils)); ++pixel) {
    const auto of = [&](const QuadTests& tests) S3DREF_INLINE_LAMBDA {
      return std::bit_cast<StencilSet>(lanesOf(tests.stencils)[pixel]);
    };
    setLane(result.stencils, pixel, std::bit_cast<std::uint32_t>(hull(of(a), of(b))));
  }
  return result;
}

S3DREF_INLINE QuadRanges stepsAt(const QuadDepths& depth, const std::array<double, 2>& offset) {
  const Quad shift = depth.perX * static_cast<float>(offset[0]) + depth.perY * static_cast<float>(offset[1]);
  return depth.steps + QuadRanges(roundDown(shift), roundUp(shift));
}
S3DREF_INLINE QuadDepths atSample(const QuadDepths& depth, const std::array<double, 2>& offset) {
  return {clampedTo(stepsAt(depth, offset), 0.0F, kLastStep), 0.0F, 0.0F, depth.identity};
}
S3DREF_INLINE QuadTests atSample(const QuadTests& tests, const std::array<double, 2>& offset) {
  return {atSample(tests.depth, offset), tests.stencils};
}

namespace {

// For the samples that are certainly covered. It is not clamped yet.
S3DREF_INLINE QuadDepths depthsOf(const Pass& pass, const Triangle& triangle, int left, int top) {
  if (triangle.hasOneDepth())
    return inEveryPixel(
        depthRangeOf(triangle.depthAt(0, 0, true), pass.allowed.depthError, triangle.depthIdentity));
  const double centre = triangle.depth.at(left + 1, top + 1) * kDepthSteps;
  const auto nearest = static_cast<float>(centre);
  const auto perX = static_cast<float>(triangle.depth.perX * kDepthSteps);
  const auto perY = static_cast<float>(triangle.depth.perY * kDepthSteps);
  const bool hasSlopes = pass.offsets.size() > 1;
  const double ownError = (std::abs(perX) + std::abs(perY)) * 0x1p-21 + (hasSlopes ? 1 : 0);
  const double error =
      (triangle.depthErrorIn(raster::PixelRect::sized(left, top, 2, 2)) + pass.allowed.depthError) *
          kDepthSteps +
      ownError;
  const Quad rest =
      (columnsOfQuad() - 0.5F) * perX + (rowsOfQuad() - 0.5F) * perY + static_cast<float>(centre - nearest);
  const QuadRanges steps = outerSum(widenedBy(QuadRanges(rest), static_cast<float>(error)), nearest);
  if (!(std::abs(centre) + error < 0x1p100)) return {{-1.0F, 2 * kLastStep}, 0.0F, 0.0F, 0};
  return {{roundDown(steps.lo), roundUp(steps.hi)},
          hasSlopes ? perX : 0.0F,
          hasSlopes ? perY : 0.0F,
          triangle.depthIdentity};
}

QuadDepths depthsWrittenAs(const QuadRanges& written, const Allowances& allowed) {
  QuadDepths depths = inEveryPixel(DepthRange());
  for (int pixel = 0; pixel < 4; ++pixel) {
    const Interval own = intervalOf(written, pixel);
    const auto identity = static_cast<std::uint32_t>(own.isPoint() ? identityOf(own, 0) | 1 : 0);
    depths =
        choose(pixelsIn(1U << pixel), inEveryPixel(depthRangeOf(own, allowed.depthError, identity)), depths);
  }
  return depths;
}

void clipByDepth(const Pass& pass, const QuadDepths& depth, Fragment& fragment) {
  const Triangle& triangle = *fragment.triangle;
  for (int sample = 0; sample < std::ssize(pass.offsets); ++sample) {
    const QuadRanges steps = stepsAt(depth, pass.offsets[sample]);
    const Truths within =
        triangle.hasOneDepth()
            ? inEveryPixel(triangle.isWithinDepthRange(triangle.depthAt(0, 0, true)))
            : Truths{steps.lo >= 0.0F && steps.hi <= kLastStep, steps.hi >= 0.0F && steps.lo <= kLastStep};
    fragment.certain = without(fragment.certain, onlyIn(!within.certain, 1U << sample));
    fragment.possible = without(fragment.possible, onlyIn(!within.possible, 1U << sample));
  }
}

// In all of each pixel.
S3DREF_INLINE Truths passesDepth(CompareMode mode, const QuadDepths& incoming, const QuadDepths& stored) {
  const Quad tilt = (magnitude(incoming.perX - stored.perX) + magnitude(incoming.perY - stored.perY)) * 0.5F;
  const QuadRanges steps = widenedBy(incoming.steps, choose(tilt > 0.0F, tilt + 2.0F, 0.0F));
  const Quad::Mask differs = incoming.identity == 0 || !areEqual(incoming, stored);
  const std::array<Quad::Mask, 3> mayBe = {differs && steps.lo < stored.steps.hi,
                                           steps.lo <= stored.steps.hi && stored.steps.lo <= steps.hi,
                                           differs && steps.hi > stored.steps.lo};
  std::array<Quad::Mask, 2> mayGive = {pixelsIn(0), pixelsIn(0)};
#pragma GCC unroll 3
  for (int order = 0; order < 3; ++order) {
    const Quad::Mask passes = raster::passes<QuadOf<std::int32_t>>(mode, order, 1);
    mayGive = {mayGive[0] || (mayBe[order] && !passes), mayGive[1] || (mayBe[order] && passes)};
  }
  return {!mayGive[0], mayGive[1]};
}

// Whichever way a near tie goes, the winner stays.
S3DREF_INLINE QuadDepths winnerOf(CompareMode mode, const QuadDepths& incoming, const QuadDepths& stored) {
  QuadDepths winner = hullOf(incoming, stored);
  if (!raster::passes(mode, 1, 0) && raster::passes(mode, 0, 1))
    winner.steps.hi = lesserOf(incoming.steps.hi, stored.steps.hi);
  if (!raster::passes(mode, 0, 1) && raster::passes(mode, 1, 0))
    winner.steps.lo = greaterOf(incoming.steps.lo, stored.steps.lo);
  return mode == CompareMode::equal ? stored : winner;
}

}  // namespace

DepthTile::DepthTile(const Pass& pass, int tile) : pass_(pass), tile_(tile) {
  if (pass.depthStencil != nullptr) samples_ = std::move(pass.depthStencil->tiles[tile]);
  if (samples_ && (pass.clear.depth || pass.clear.stencil)) clearPartly();
}

void DepthTile::clearPartly() {
  const auto change = [&](QuadTests& stored, int /*sample*/, Quad::Mask pixels) S3DREF_INLINE_LAMBDA {
    if (pass_.clear.depth)
      stored.depth = choose(
          pixels, inEveryPixel(depthRangeOf(*pass_.clear.depth, pass_.allowed.depthError, 0)), stored.depth);
    if (pass_.clear.stencil)
      stored.stencils = choose(pixels, inEveryPixel(StencilSet(*pass_.clear.stencil)), stored.stencils);
  };
  for (int quad = 0; quad < kQuadsInTile; ++quad) samples().updateAlike(quad, pass_.allSamples(), change);
}

SampleTile<QuadTests>& DepthTile::samples() {
  if (!samples_) {
    auto fresh = std::make_unique<SampleTile<QuadTests>>(pass_);
    const QuadTests blank = {
        inEveryPixel(depthRangeOf(pass_.depthStencil->depth, pass_.allowed.depthError, 0)),
        inEveryPixel(StencilSet(pass_.depthStencil->stencil))};
    for (int quad = 0; quad < kQuadsInTile; ++quad) fresh->shared(quad) = blank;
    samples_ = std::move(fresh);
  }
  return static_cast<SampleTile<QuadTests>&>(*samples_);
}

void DepthTile::keep() {
  if (!samples_) return;
  samples().keep();
  pass_.depthStencil->tiles[tile_] = std::move(samples_);
}

S3DREF_INLINE Truths DepthTile::apply(const Fragment& fragment, const QuadDepths& depth, Truths drawn,
                                      QuadTests& stored) {
  const raster::DepthStencilState& state = fragment.stroke->draw.depthStencil;
  Truths writesColour = passesDepth(state.depthCompare, depth, stored.depth);
  Truths writesDepth = state.depthMask ? writesColour : inEveryPixel(Truth::no);
  Quad::Mask onlyDepthDecides = pixelsIn(15);
  if (usesStencil_)
    applyStencil(fragment, drawn, writesColour, writesDepth, onlyDepthDecides, stored.stencils);

  const Quad::Mask isWritten = drawn.certain && writesDepth.certain;
  const Quad::Mask mayBeWritten = drawn.possible && writesDepth.possible && !isWritten;
  if (anyOf(mayBeWritten)) {
    const QuadDepths ifDrawn = choose(onlyDepthDecides, winnerOf(state.depthCompare, depth, stored.depth),
                                      hullOf(depth, stored.depth));
    stored.depth =
        choose(mayBeWritten, choose(drawn.certain, ifDrawn, hullOf(ifDrawn, stored.depth)), stored.depth);
  }
  stored.depth = choose(isWritten, depth, stored.depth);
  return {drawn.certain && writesColour.certain, drawn.possible && writesColour.possible};
}

// `writesColour` comes as the depth's passing.
void DepthTile::applyStencil(const Fragment& fragment, Truths drawn, Truths& writesColour,
                             Truths& writesDepth, Quad::Mask& onlyDepthDecides, QuadWords& stencils) {
  const Truths passes = writesColour;
  std::array<std::uint32_t, 4> words = lanesOf(stencils);
  std::uint32_t bits = 0;  // four for each result
  for (int pixel = 0; pixel < 4; ++pixel) {
    const Truth isDrawn = truthIn(drawn, pixel);
    if (isDrawn == Truth::no) continue;
    const auto stencil = std::bit_cast<StencilSet>(words[pixel]);
    const bool front = fragment.triangle->isFront;
    Memo& memo = memos_[front ? 1 : 0][static_cast<int>(truthIn(passes, pixel))];
    if (memo.stroke != fragment.stroke || memo.stencil != stencil)
      memo = {fragment.stroke, stencil,
              outcomesOf(fragment.stroke->draw.depthStencil, front, truthIn(passes, pixel), stencil)};
    const StencilOutcomes& may = memo.outcomes;
    words[pixel] =
        std::bit_cast<std::uint32_t>(isDrawn == Truth::yes ? may.stencils : hull(stencil, may.stencils));
    int shift = pixel;
    for (const bool holds :
         {may.writesColour == Truth::yes, may.writesColour != Truth::no, may.writesDepth == Truth::yes,
          may.writesDepth != Truth::no, may.onlyDepthDecides}) {
      bits |= (holds ? 1U : 0U) << shift;
      shift += 4;
    }
  }
  stencils = QuadWords::load(words.data());
  writesColour = {pixelsIn(bits), pixelsIn(bits >> 4)};
  writesDepth = {pixelsIn(bits >> 8), pixelsIn(bits >> 12)};
  onlyDepthDecides = pixelsIn(bits >> 16);
}

// Tests all of each pixel at once, if that loses nothing.
bool DepthTile::testShared(const Fragments& fragments, Fragment& fragment, const QuadDepths& depth) {
  if (!samples().isShared(fragment.quad)) return false;
  QuadTests& stored = samples().shared(fragment.quad);
  QuadTests next = stored;
  const Truths drawn = {hasAny(fragment.certain), hasAny(fragment.possible)};
  const Truths written = apply(fragment, depth, drawn, next);
  if (pass_.offsets.size() > 1) {
    const Truths passes = passesDepth(fragment.stroke->draw.depthStencil.depthCompare, depth, stored.depth);
    const Quad::Mask isUnsure = drawn.possible && (!drawn.certain || (passes.possible && !passes.certain) ||
                                                   !isOneValue(stored.stencils));
    if (anyOf(isUnsure && (isSloped(depth) || isSloped(stored.depth)))) return false;
    if (!fragments.isWhole(fragment) && !haveSameBits(next, stored)) return false;
  }
  stored = next;
  fragment.certain = onlyIn(written.certain, fragment.certain);
  fragment.possible = onlyIn(written.possible, fragment.possible);
  return true;
}

void DepthTile::test(Fragments& fragments, Fragment& fragment, const QuadRanges* written) {
  const raster::DepthStencilState& state = fragment.stroke->draw.depthStencil;
  usesStencil_ = state.front != raster::StencilFace() || state.back != raster::StencilFace();
  const bool isIdle = pass_.depthStencil == nullptr ||
                      (!usesStencil_ && !state.depthMask && state.depthCompare == CompareMode::always);
  if (isIdle && !fragment.triangle->crossesDepthRange) return;

  QuadDepths depth =
      depthsOf(pass_, *fragment.triangle, fragments.leftOf(fragment.quad), fragments.topOf(fragment.quad));
  if (fragment.triangle->crossesDepthRange) clipByDepth(pass_, depth, fragment);
  if (written != nullptr) depth = depthsWrittenAs(*written, pass_.allowed);
  if (!anyOf(isSloped(depth))) depth.steps = clampedTo(depth.steps, 0.0F, kLastStep);

  const SampleSet wasCertain = fragment.certain;
  if (!isIdle && anyOf(hasAny(fragment.possible)) && !testShared(fragments, fragment, depth)) {
    SampleSet possible = 0;
    samples().update(fragment.quad, fragment.possible,
                     [&](QuadTests& stored, int sample, Quad::Mask pixels) S3DREF_INLINE_LAMBDA {
                       const Truths passes = apply(fragment, atSample(depth, pass_.offsets[sample]),
                                                   {pixels && has(wasCertain, sample), pixels}, stored);
                       fragment.certain =
                           without(fragment.certain, onlyIn(pixels && !passes.certain, 1U << sample));
                       possible = possible | onlyIn(passes.possible, 1U << sample);
                     });
    fragment.possible = possible;
  }
  if (anyOf(hasAny(without(wasCertain & fragment.possible, fragment.certain))))
    fragment.doubt = Doubt::depthOrStencil;
  if (fragment.edgeSampleCount > 0)
    testEdgeSamples(fragments, fragment, written != nullptr ? &depth : nullptr, isIdle);
}

void DepthTile::testEdgeSamples(Fragments& fragments, const Fragment& fragment, const QuadDepths* written,
                                bool isIdle) {
  const Triangle& triangle = *fragment.triangle;
  for (EdgeSample& one : fragments.edgeSamplesOf(fragment)) {
    const Interval z = triangle.depthAt(
        fragments.leftOf(fragment.quad) + (one.pixel & 1) + 0.5 + pass_.offsets[one.sample][0],
        fragments.topOf(fragment.quad) + (one.pixel >> 1) + 0.5 + pass_.offsets[one.sample][1],
        one.coverage.covered == Truth::yes && one.coverage.sideCount == 0);
    one.isWritten = both(one.isWritten, triangle.isWithinDepthRange(z));
    if (isIdle || one.isWritten == Truth::no) continue;
    const QuadDepths depth =
        written != nullptr ? *written
                           : inEveryPixel(depthRangeOf(z, pass_.allowed.depthError, triangle.depthIdentity));
    const Truths drawn = inEveryPixel(one.isWritten);
    bool isCertain = true;
    bool isPossible = false;
    samples().updateWhere(
        fragment.quad, one.pixel, one.sample, one.coverage.conditions(),
        [&](QuadTests& stored, int /*sample*/, Quad::Mask pixel) S3DREF_INLINE_LAMBDA {
          const Truths passes = apply(fragment, depth, {pixel && drawn.certain, pixel}, stored);
          isCertain = isCertain && anyOf(passes.certain);
          isPossible = isPossible || anyOf(passes.possible);
        });
    one.isWritten = truthOf(isCertain && isPossible, isPossible);
  }
}

void DepthTile::spoil(const raster::DepthStencilState& state, int quad, SampleSet spoilt) {
  if (pass_.depthStencil == nullptr) return;
  const bool changesStencil = state.front != raster::StencilFace{state.front.compare} ||
                              state.back != raster::StencilFace{state.back.compare};
  const auto change = [&](QuadTests& stored, int /*sample*/, Quad::Mask pixels) S3DREF_INLINE_LAMBDA {
    if (state.depthMask)
      stored.depth = choose(pixels, inEveryPixel(depthRangeOf({0, 1}, 0, 0)), stored.depth);
    if (changesStencil) stored.stencils = choose(pixels, inEveryPixel(StencilSet::all()), stored.stencils);
  };
  samples().updateAlike(quad, spoilt, change);
}

S3DREF_END_LANE_CODE
