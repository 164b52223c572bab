#pragma once

#include <chrono>

namespace s3dref::raster {

// A time after which nobody wants the result. By default there is none, and asking costs no look at the
// clock.
class Deadline {
 public:
  Deadline() = default;
  explicit Deadline(std::chrono::duration<double> fromNow)
      : end_(Clock::now() + std::chrono::duration_cast<Clock::duration>(fromNow)) {}

  bool passed() const { return end_ != Clock::time_point::max() && Clock::now() > end_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point end_ = Clock::time_point::max();
};

}  // namespace s3dref::raster
