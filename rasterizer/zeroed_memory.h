#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace s3dref::raster {

// Bytes that start as zero. Unlike a vector's, large ones cost no time or memory until they are touched.
class ZeroedMemory {
 public:
  // Vector code may read, and ignore, this many bytes past the end.
  static constexpr std::size_t kSlack = 16;

  explicit ZeroedMemory(std::size_t size)
      : bytes_(static_cast<std::uint8_t*>(std::calloc(size + kSlack, 1))) {
    if (!bytes_) throw std::bad_alloc();
  }

  std::uint8_t* data() { return bytes_.get(); }
  const std::uint8_t* data() const { return bytes_.get(); }

 private:
  struct Free {
    void operator()(std::uint8_t* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<std::uint8_t, Free> bytes_;
};

}  // namespace s3dref::raster
