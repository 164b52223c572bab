#pragma once

#include <vector>

#include "stage3d/atf/container.h"

namespace s3dref::stage3d::atf {

// What each level hands to the GPU: its blocks as a raw file would hold them, or for the image formats
// its B, G, R or B, G, R, A bytes.
std::vector<std::vector<std::uint8_t>> unpack(std::span<const StoredLevel> levels, const Format& format,
                                              BlockFamily family);

}  // namespace s3dref::stage3d::atf
