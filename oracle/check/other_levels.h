#pragma once

#include "oracle/verdict/verdict.h"

// GPUs estimate the level of detail in their own ways. Where a texture's levels look unlike each other, so do
// their frames, and ours alone is no fair reference. `bounds` is what computeBounds gave with `options`.
namespace s3dref::oracle {

// Adds to the references our frames at other levels of detail, if they are plainly unlike those so far.
void addOtherLevelsOfDetail(const scene::Script& script, BoundsOptions options, FrameBounds& bounds);

// As judgeByRanges. Only a picture that is unlike the references has those frames drawn and added.
RangeVerdict judgeAtAnyLevelOfDetail(const scene::Script& script, const BoundsOptions& options,
                                     FrameBounds& bounds, const BitmapData& image, const RangeRules& rules);

}  // namespace s3dref::oracle
