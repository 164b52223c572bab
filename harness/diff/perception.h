#pragma once

#include <cstdint>

#include "s3dref/bitmap_data.h"

// Guesses at which differences a person would not notice.
namespace s3dref::harness {

// The HyAB distance in OKLab between two sRGB pixels, on the scale of pixelmatch 8: black to white is 1.
// Translucent pixels are laid over black and over white, and the larger distance counts.
float perceptualDistance(std::uint32_t first, std::uint32_t second);

// Whether the pixel of `image` lies on a slope of brightness that ends in an area which is flat in both
// images (Vysniauskas, "Anti-aliased Pixel and Intensity Slope Detector", 2009).
bool looksAntiAliased(const BitmapData& image, const BitmapData& other, int x, int y);

}  // namespace s3dref::harness
