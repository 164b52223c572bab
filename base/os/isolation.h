#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>

namespace s3dref {

// Runs code that may crash or loop for ever, in a child process. All that comes back is what the code
// wrote to the memory it was given, which starts as zeros.
class Isolation {
 public:
  explicit Isolation(std::size_t size);
  Isolation(const Isolation&) = delete;
  Isolation& operator=(const Isolation&) = delete;
  ~Isolation();

  // Returns once the work has finished, crashed or used up its processor time.
  std::span<const std::uint8_t> run(std::chrono::seconds limit,
                                    const std::function<void(std::span<std::uint8_t>)>& work);

 private:
  std::span<std::uint8_t> shared_;
};

}  // namespace s3dref
