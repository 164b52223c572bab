#pragma once

#include <bit>
#include <cstdint>

#include "rasterizer/draw.h"
#include "s3dref/context3d.h"

// Between the caller's bitmaps and rectangles, and the engine's.
namespace s3dref::stage3d {

static_assert(std::endian::native == std::endian::little, "pixels and ByteArrays are copied as they lie");

// Error 2015 for a bitmap that is empty, or whose pixels do not fit its size.
void checkBitmap(const BitmapData& bitmap);

// The bitmap's top left corner as bgra8, padded with zeros.
raster::Texels texelsFrom(const BitmapData& bitmap, int width, int height);
BitmapData bitmapFrom(raster::Texels texels);
BitmapData madeOpaque(BitmapData bitmap);

// Rounds each edge to the nearest pixel boundary, halves upwards. NaN gives an empty rectangle.
raster::PixelRect roundEdges(const Rectangle& rectangle);

}  // namespace s3dref::stage3d
