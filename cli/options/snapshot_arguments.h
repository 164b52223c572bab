#pragma once

#include "cli/options/arguments.h"
#include "oracle/debug/snapshot.h"

namespace s3dref::cli {

// --after-draw, --after-call, --buffer, --texture, --face and --level
void declareSnapshot(Arguments& arguments, oracle::SnapshotRequest& request);

// Throws std::invalid_argument for options that contradict each other.
void checkSnapshot(const oracle::SnapshotRequest& request, bool choosesFrames);

}  // namespace s3dref::cli
