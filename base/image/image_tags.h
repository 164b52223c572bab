#pragma once

#include <cstdint>
#include <span>

// The two things that matter among the TIFF tags which cameras put in image files.
namespace s3dref {

// From 1 to 8, and 1 if `exif` gives none.
int orientationOf(std::span<const std::uint8_t> exif);

// Whether a JPEG file's multi-picture index lists later pictures, which are all previews of the first.
bool listsOnlyPreviews(std::span<const std::uint8_t> index);

}  // namespace s3dref
