#pragma once

#include <string>
#include <string_view>

#include "oracle/debug/pixel_history.h"

namespace s3dref::oracle {

std::string historyAsText(const scene::Script& script, const PixelQuestion& question,
                          const PixelHistory& history);

// "written", "depth-failed" and so on.
std::string_view nameOf(Fate fate);
// A 24-bit depth, from 0 to 1.
float depthAsFraction(std::int32_t depth);

}  // namespace s3dref::oracle
