#pragma once

#include "rasterizer/rules/colour.h"
#include "rasterizer/rules/texture_store.h"

namespace s3dref::raster {

// On a cube, x and y may lie one texel outside the face: that reads the face next to it, or at a corner
// the mean of the three texels that meet there.
Texel texelAt(const SampledTexture& texture, int face, int level, int x, int y);

}  // namespace s3dref::raster
