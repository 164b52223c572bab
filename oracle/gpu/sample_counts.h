#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "rasterizer/draw.h"

namespace s3dref::oracle {

// Whether Stage3D can ask for this many samples.
inline bool isSampleCount(int count) {
  return count >= 1 && count <= raster::kMaxSamples && std::has_single_bit(static_cast<unsigned>(count));
}

// GpuModel::sampleCounts for a driver that states these: 1, and then those that Stage3D can ask for, rising.
inline std::vector<int> sampleCountsAmong(const std::vector<int>& stated) {
  std::vector<int> counts = {1};
  for (int count = 2; count <= raster::kMaxSamples; count *= 2) {
    if (std::ranges::count(stated, count) > 0) counts.push_back(count);
  }
  return counts;
}

}  // namespace s3dref::oracle
