#pragma once

#include <optional>
#include <vector>

#include "stage3d/atf/atf.h"

namespace s3dref::stage3d::atf {

// The first `size` bytes of an LZMA stream that has five bytes of settings, no size and no end marker.
// Empty if it is damaged. liblzma cannot do this job: it refuses lc + lp > 4, which real files have.
// With `mayEndEarly`, an end marker gives fewer bytes.
std::optional<std::vector<std::uint8_t>> decodeLzma(Bytes stream, std::size_t size, bool mayEndEarly = false);

}  // namespace s3dref::stage3d::atf
