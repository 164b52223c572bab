#pragma once

#include <filesystem>
#include <vector>

#include "base/limits.h"
#include "harness/run/result.h"

namespace s3dref::harness {

// The results of a whole run, from a JSON file for each of its shards. A lost shard must not look like a
// pass, so this throws if one is missing, given twice or from another run, or if the rows do not add up.
SuiteResults mergeShards(const std::vector<std::filesystem::path>& files, Limits limits = {});

}  // namespace s3dref::harness
