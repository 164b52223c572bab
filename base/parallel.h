#pragma once

#include <cstddef>
#include <functional>

namespace s3dref {

// Calls `job` for each index below `count`, starting them in order, on up to `threads` threads (0: one for
// each core). If a job throws, no more are started and the exception of the lowest index is rethrown.
void forEachInParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& job);

}  // namespace s3dref
