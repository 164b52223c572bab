#pragma once

#include "s3dref/bitmap_data.h"

namespace s3dref::canvas3d {

// Resampled to sides that are powers of two, up to `maxSide`, as mipmaps and repeating need.
BitmapData withTextureSize(const BitmapData& opaque, int maxSide, bool clamped);

}  // namespace s3dref::canvas3d
