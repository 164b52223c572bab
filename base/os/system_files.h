#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

// What files.h is made of, once for each system. A function that fails sets errno.
namespace s3dref {

struct FileStatus {
  enum class Kind : std::uint8_t { regular, folder, stream };

  Kind kind = Kind::stream;
  std::pair<std::uint64_t, std::uint64_t> number;  // the same under every name of a file
  std::uint64_t size = 0;
  std::uint64_t timeWritten = 0;
  unsigned permissions = 0;
};

// A file descriptor that closes itself.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(number_, other.number_); }
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close();
  }

  int number() const { return number_; }
  // A network file system may report a full disk only now.
  bool close();

 private:
  int number_ = -1;
};

inline constexpr int kStandardOutput = 1;

enum class Opening : std::uint8_t { read, write, create };

Descriptor openFile(const std::filesystem::path& path, Opening opening);
std::optional<FileStatus> statusOfFile(int file);
std::optional<FileStatus> statusOfFile(const std::filesystem::path& path);
// These give the number of bytes, or -1.
std::ptrdiff_t readSomeBytes(int file, void* bytes, std::size_t count);
std::ptrdiff_t writeSomeBytes(int file, std::span<const std::uint8_t> bytes);
void setPermissions(int file, unsigned permissions);
bool renameOver(const std::filesystem::path& draft, const std::filesystem::path& target);

// Empty on failure.
std::string_view mapFile(int file, std::size_t size);
void unmapFile(std::string_view mapped);
void releasePagesOf(std::string_view mapped);

std::int64_t processNumber();

}  // namespace s3dref
