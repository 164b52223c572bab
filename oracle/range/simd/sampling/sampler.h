#pragma once

#include "oracle/range/simd/sampling/footprint.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// All the colours that a GPU may read from a texture. The footprint counts only if the texture is mipmapped
// or anisotropic.
Ranges4 sampled(const BoundTexture& texture, const Allowances& allowed, const Ranges3& coordinates,
                const Footprint& footprint);
Ranges4 sampledAnywhere(const BoundTexture& texture);

S3DREF_END_LANE_CODE
