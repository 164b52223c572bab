#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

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

// A value for each sample of each pixel. A pixel whose samples are equal, as most are, keeps one. Different
// pixels may be changed from different threads.
template <class Value>
class SampleGrid {
 public:
  SampleGrid(std::size_t pixels, std::size_t samples, std::shared_ptr<MemoryBudget> budget)
      : samples_(samples), budget_(std::move(budget)) {
    budget_->take(bytesFor(pixels));
    shared_.resize(pixels);
    separate_.resize(samples > 1 ? pixels : 0);
  }
  SampleGrid(const SampleGrid&) = delete;
  SampleGrid& operator=(const SampleGrid&) = delete;
  ~SampleGrid() {
    for (std::size_t pixel = 0; pixel < separate_.size(); ++pixel) join(pixel);
    budget_->giveBack(bytesFor(shared_.size()));
  }

  std::size_t samples() const { return samples_; }
  bool isShared(std::size_t pixel) const { return samples_ == 1 || !separate_[pixel]; }
  // One value if it is shared.
  std::span<const Value> at(std::size_t pixel) const {
    return isShared(pixel) ? std::span<const Value>(&shared_[pixel], 1)
                           : std::span<const Value>(separate_[pixel].get(), samples_);
  }

  void set(std::size_t pixel, const Value& value) {
    join(pixel);
    shared_[pixel] = value;
  }
  // `count` is the number of samples, or 1 for all of them alike.
  template <class ValueOf>
  void set(std::size_t pixel, std::size_t count, const ValueOf& valueOf) {
    const Value first = valueOf(0);
    std::size_t equal = 1;
    while (equal < count && valueOf(equal) == first) ++equal;
    if (equal == count) return set(pixel, first);
    if (isShared(pixel)) {
      budget_->take(samples_ * sizeof(Value));
      separate_[pixel] = std::make_unique<Values>(samples_);
    }
    for (std::size_t i = 0; i < count; ++i) separate_[pixel][i] = valueOf(i);
  }
  void fill(const Value& value) {
    for (std::size_t pixel = 0; pixel < shared_.size(); ++pixel) set(pixel, value);
  }

 private:
  using Values = Value[];  // NOLINT(modernize-avoid-c-arrays): a vector would triple what each pixel takes

  std::uint64_t bytesFor(std::size_t pixels) const {
    return pixels * (sizeof(Value) + (samples_ > 1 ? sizeof(std::unique_ptr<Values>) : 0));
  }
  void join(std::size_t pixel) {
    if (isShared(pixel)) return;
    separate_[pixel].reset();
    budget_->giveBack(samples_ * sizeof(Value));
  }

  std::size_t samples_;
  std::shared_ptr<MemoryBudget> budget_;
  std::vector<Value> shared_;
  std::vector<std::unique_ptr<Values>> separate_;
};

}  // namespace s3dref::oracle::range
