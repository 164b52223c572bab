#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace s3dref::raster::fast {

// A parallel for loop. Threads start when first needed, and run in the default floating-point mode.
class ThreadPool {
 public:
  using Job = std::function<void(int thread, int item)>;

  explicit ThreadPool(int threadCount) : threadCount_(threadCount) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int threadCount() const { return threadCount_; }

  // The caller takes part as thread 0. Throws what a job threw, once the others have ended.
  void forEach(int itemCount, const Job& job);

 private:
  void serve(int thread);
  void takeItems(int thread);

  int threadCount_;
  std::vector<std::thread> helpers_;

  const Job* job_ = nullptr;
  int itemCount_ = 0;
  std::atomic<int> untaken_ = 0;  // a thread touches the job only while it holds an item
  std::atomic<int> unfinished_ = 0;
  std::atomic<int> round_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex failureMutex_;
  std::exception_ptr failure_;
};

}  // namespace s3dref::raster::fast
