#pragma once

#include <optional>

#include "oracle/gpu/allowances.h"
#include "rasterizer/texels.h"

namespace s3dref::oracle::range {

// As bgra8 or half floats.
struct UploadedRange {
  raster::Texels low;
  std::optional<raster::Texels> high;  // none if every GPU has the same texels
};

// What a GPU may hold after an upload: 16-bit conversions and DXT leave it a choice.
UploadedRange rangeOfUpload(const raster::Texels& texels, const Allowances& allowed);

}  // namespace s3dref::oracle::range
