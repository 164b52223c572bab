#pragma once

#include "agal_vm/lanes.h"
#include "rasterizer/draw.h"

// The depth and stencil tests, on words that hold depth << 8 | stencil.
S3DREF_BEGIN_LANE_CODE(s3dref::raster)

template <class F>
S3DREF_INLINE As<std::int32_t, F> toDepth24(F z) {
  return nearestInt(clampTo(z, 0.0F, 1.0F) * 16777215.0F);
}

template <class W>
S3DREF_INLINE As<std::int32_t, W> depthOf(W word) {
  return bitsAs<std::int32_t>(word >> 8);
}

template <class W>
S3DREF_INLINE As<std::int32_t, W> stencilOf(W word) {
  return bitsAs<std::int32_t>(word & 0xFF);
}

template <class I, class W>
S3DREF_INLINE W withDepth(W word, I depth) {
  return bitsAs<std::uint32_t>(depth) << 8 | (word & 0xFF);
}

template <class I>
S3DREF_INLINE auto passes(CompareMode mode, I incoming, I stored) {
  switch (mode) {
    case CompareMode::never: return I(1) < I(0);
    case CompareMode::less: return incoming < stored;
    case CompareMode::equal: return incoming == stored;
    case CompareMode::lessEqual: return stored >= incoming;
    case CompareMode::greater: return incoming > stored;
    case CompareMode::notEqual: return !(incoming == stored);
    case CompareMode::greaterEqual: return incoming >= stored;
    case CompareMode::always: break;
  }
  return I(0) < I(1);
}

// Only the low 8 bits of the result count.
template <class I>
S3DREF_INLINE I afterAction(StencilAction action, I stencil, int reference) {
  switch (action) {
    case StencilAction::keep: return stencil;
    case StencilAction::zero: return 0;
    case StencilAction::set: return reference;
    case StencilAction::invert: return stencil ^ 255;
    case StencilAction::incrementSaturate: return lesserOf(stencil + 1, 255);
    case StencilAction::decrementSaturate: return greaterOf(stencil - 1, 0);
    case StencilAction::incrementWrap: return stencil + 1;
    case StencilAction::decrementWrap: break;
  }
  return stencil - 1;
}

template <class W>
S3DREF_INLINE auto passesStencil(const DepthStencilState& state, const StencilFace& face, W word) {
  using I = As<std::int32_t, W>;
  return passes(face.compare, I(state.reference & state.readMask),
                bitsAs<std::int32_t>(word & state.readMask));
}

// Updates `word`, and says whether the fragment's colour is written.
template <class I, class W>
S3DREF_INLINE auto testDepthStencil(const DepthStencilState& state, bool front, I depth, W& word) {
  const StencilFace& face = front ? state.front : state.back;
  const I stencil = stencilOf(word);
  const auto depthPasses = passes(state.depthCompare, depth, depthOf(word));
  const auto stencilPasses = passesStencil(state, face, word);
  const auto bothPass = depthPasses && stencilPasses;

  // The two orders differ in which test has the first word on a failure, and in when depth is written.
  const I onDepthFail = afterAction(face.onDepthFail, stencil, state.reference);
  const I onStencilFail = afterAction(face.onDepthPassStencilFail, stencil, state.reference);
  const bool depthFirst = state.order == TestOrder::documented;
  const I onFail = depthFirst ? choose(depthPasses, onStencilFail, onDepthFail)
                              : choose(stencilPasses, onDepthFail, onStencilFail);
  if (state.depthMask) word = choose(depthFirst ? depthPasses : bothPass, withDepth(word, depth), word);

  const I next = choose(bothPass, afterAction(face.onBothPass, stencil, state.reference), onFail);
  word = word ^ bitsAs<std::uint32_t>((stencil ^ next) & state.writeMask);
  return bothPass;
}

inline std::uint32_t afterClear(const Clear& clear, std::uint32_t word) {
  if (clear.depth) word = withDepth(word, toDepth24(*clear.depth));
  if (clear.stencil) word = withDepth<std::int32_t, std::uint32_t>(*clear.stencil, depthOf(word));
  return word;
}

S3DREF_END_LANE_CODE
