#pragma once

#include "rasterizer/fast/simd/fragment_batch.h"
#include "rasterizer/fast/simd/tile_buffer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Blends the colour outputs in `slots` into the samples that the batch still covers. If there are
// `texels`, those bgra8 words are the colour instead.
void mergeColours(FragmentBatch& batch, const agal::Slot* slots, const std::uint32_t* texels,
                  TileBuffer& tile);

S3DREF_END_LANE_CODE
