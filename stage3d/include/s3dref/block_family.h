#pragma once

#include <cstdint>

namespace s3dref {

// An ATF file holds its picture once for each kind of GPU; this chooses the one that is sampled.
enum class BlockFamily : std::uint8_t { dxt, etc1, etc2, pvrtc };

}  // namespace s3dref
