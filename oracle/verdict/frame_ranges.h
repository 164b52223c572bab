#pragma once

#include <cstddef>
#include <cstdint>

#include "oracle/verdict/verdict.h"

// Small questions about one frame's ranges.
namespace s3dref::oracle {

// Throws SceneError if the frame is empty.
void requirePixels(const scene::Script& script, const FrameBounds& bounds);

// Of `options.onlyFrame`, or else of the last frame, which must have pixels.
FrameBounds boundsOfFrame(const scene::Script& script, BoundsOptions options);

// Whether each pixel of the frame is that pixel of a back buffer. Layers and drawToBitmapData can move them.
bool isInPlace(const scene::Script& script, const scene::Excerpt& frame);

// A mask that was painted over the image, and so has its size, is cut to the frame. Throws
// std::invalid_argument if the origin puts all of the frame outside the image.
RangeRules fittedToImage(RangeRules rules, const FrameBounds& bounds, const BitmapData& image);

}  // namespace s3dref::oracle
