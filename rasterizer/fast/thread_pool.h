#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace s3dref::raster::fast {

// The parallel loop. Threads start when first needed, and run in the default floating-point mode.
class ThreadPool {
 public:
  using Job = std::function<void(int thread, int item)>;

  explicit ThreadPool(int threadCount);  // 0: one for each core
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int threadCount() const { return threadCount_; }

  // Starts the items in order; the caller takes part as thread 0. Once a job throws, no later item is
  // started, and the exception of the earliest is rethrown when the others have ended.
  void forEach(int itemCount, const Job& job);

 private:
  // For changes of an atomic. Its own `wait` misses some where there is no futex, as with mingw's GCC 12.
  class Signal {
   public:
    void awaitChange(const std::atomic<int>& value, int old);
    void announceChange();

   private:
    std::mutex mutex_;
    std::condition_variable changed_;
  };

  void serve(int thread);
  void takeItems(int thread);

  int threadCount_;
  std::vector<std::thread> helpers_;

  const Job* job_ = nullptr;
  int itemCount_ = 0;
  std::atomic<int> untaken_ = 0;  // a thread touches the job only while it holds an item
  std::atomic<int> unfinished_ = 0;
  std::atomic<int> round_ = 0;
  Signal finished_;
  Signal roundBegun_;
  std::atomic<bool> stopping_ = false;
  std::atomic<int> failedItem_ = 0;  // itemCount_ if none has
  std::mutex failureMutex_;
  std::exception_ptr failure_;
};

}  // namespace s3dref::raster::fast
