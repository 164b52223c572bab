#pragma once

#include "cli/output/json_output.h"
#include "oracle/debug/pixel_history.h"

namespace s3dref::cli {

// docs/debugging.md describes it.
Json historyAsJson(const oracle::PixelQuestion& question, const oracle::PixelHistory& history);

}  // namespace s3dref::cli
