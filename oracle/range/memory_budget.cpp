#include "oracle/range/memory_budget.h"

#include <stdexcept>

#include "scene/model/script.h"

namespace s3dref::oracle::range {

void MemoryBudget::take(std::uint64_t bytes) {
  const std::uint64_t needed = taken_ += bytes;
  if (needed <= limit_) return;
  giveBack(bytes);
  throw std::length_error(scene::pastMemoryLimit("the target's ranges", needed, limit_));
}

}  // namespace s3dref::oracle::range
