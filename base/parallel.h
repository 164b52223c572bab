#pragma once

#include <cstddef>
#include <functional>

#include "rasterizer/fast/thread_pool.h"

namespace s3dref {

// ThreadPool::forEach, for those who have one loop to run and so keep no pool.
inline void forEachInParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& job) {
  raster::fast::ThreadPool(threads).forEach(static_cast<int>(count),
                                            [&](int /*thread*/, int index) { job(index); });
}

}  // namespace s3dref
