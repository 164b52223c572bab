#include "rasterizer/fast/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "agal_vm/float_mode.h"

namespace s3dref::raster::fast {

// The next phase of a frame usually comes sooner than a sleeping thread would wake.
void ThreadPool::Signal::awaitChange(const std::atomic<int>& value, int old) {
  const auto sleepTime = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value == old && std::chrono::steady_clock::now() < sleepTime) std::this_thread::yield();
  if (value != old) return;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return value != old; });
}

void ThreadPool::Signal::announceChange() {
  const std::lock_guard lock(mutex_);
  changed_.notify_all();
}

ThreadPool::ThreadPool(int threadCount)
    : threadCount_(threadCount > 0 ? threadCount : std::max<int>(1, std::thread::hardware_concurrency())) {}

ThreadPool::~ThreadPool() {
  stopping_ = true;
  ++round_;
  roundBegun_.announceChange();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::forEach(int itemCount, const Job& job) {
  while (std::ssize(helpers_) + 1 < std::min(threadCount_, itemCount)) {
    helpers_.emplace_back(&ThreadPool::serve, this, static_cast<int>(helpers_.size()) + 1);
  }
  job_ = &job;
  itemCount_ = itemCount;
  failedItem_ = itemCount;
  unfinished_ = itemCount;
  untaken_ = itemCount;
  if (itemCount > 1) {
    ++round_;
    roundBegun_.announceChange();
  }
  takeItems(0);
  for (int left = unfinished_; left != 0; left = unfinished_) finished_.awaitChange(unfinished_, left);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int thread) {
  const DefaultFloatMode floatMode;
  for (int round = round_; !stopping_; round = round_) {
    takeItems(thread);
    roundBegun_.awaitChange(round_, round);
  }
}

void ThreadPool::takeItems(int thread) {
  int untaken = untaken_;
  while (untaken > 0) {
    if (!untaken_.compare_exchange_weak(untaken, untaken - 1)) continue;
    const int item = itemCount_ - untaken;
    try {
      if (item < failedItem_) (*job_)(thread, item);
    } catch (...) {
      const std::lock_guard lock(failureMutex_);
      if (item < failedItem_) failure_ = std::current_exception();
      failedItem_ = std::min<int>(failedItem_, item);
    }
    if (--unfinished_ == 0) finished_.announceChange();
    untaken = untaken_;
  }
}

}  // namespace s3dref::raster::fast
