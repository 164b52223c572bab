#pragma once

#include <vector>

#include "stage3d/atf/atf.h"

namespace s3dref::stage3d::atf {

// The 16-bit kinds are little-endian words with red in the high bits.
enum class PixelKind : std::uint8_t { grey, rgb555, rgb565, bgr, bgra };

// A JPEG XR file, and what it has to hold.
struct JpegXrImage {
  Bytes file;
  PixelKind kind = PixelKind::bgra;
  int width = 0;
  int height = 0;
};

// The pixels of each image in turn, in rows without padding. The result stops short of the first image
// that is damaged or is not what it should be.
std::vector<std::vector<std::uint8_t>> decodeJpegXr(std::span<const JpegXrImage> images);

}  // namespace s3dref::stage3d::atf
