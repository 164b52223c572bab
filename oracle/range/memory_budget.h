#pragma once

#include <atomic>
#include <cstdint>

namespace s3dref::oracle::range {

// What the samples of all targets may take together. Any thread may use it.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t limit) : limit_(limit) {}

  // Throws std::length_error past the limit.
  void take(std::uint64_t bytes);
  void giveBack(std::uint64_t bytes) { taken_ -= bytes; }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> taken_ = 0;
};

}  // namespace s3dref::oracle::range
