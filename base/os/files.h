#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace s3dref {

// A file that cannot be read, understood or written. The message is "PATH: cause".
class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& path, const std::string& cause)
      : std::runtime_error(path.string() + ": " + cause) {}
};

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

// The whole of a file or pipe. One longer than `usualLimit` bytes, once that is raised, is refused.
std::vector<std::uint8_t> readFile(const std::filesystem::path& path, Limits limits = {},
                                   std::size_t usualLimit = kMaxFileBytes);
std::string readTextFile(const std::filesystem::path& path, Limits limits = {},
                         std::size_t usualLimit = kMaxFileBytes);
// To find out what a file is, which does not yet make it an input.
std::string peekAtTextFile(const std::filesystem::path& path, Limits limits = {},
                           std::size_t usualLimit = kMaxFileBytes);
// At most `count` bytes; none if it cannot be read.
std::string peekAtStartOfFile(const std::filesystem::path& path, std::size_t count);

// A text that may be larger than memory. Up to `mostToRead` bytes, and from a pipe, it is simply read.
class LongText {
 public:
  LongText(const std::filesystem::path& path, Limits limits, std::size_t mostToRead, std::size_t limit);
  LongText(const LongText&) = delete;
  LongText& operator=(const LongText&) = delete;
  ~LongText();

  std::string_view view() const { return mapped_.empty() ? std::string_view(read_) : mapped_; }
  // Gives back the memory of what has been looked at. It can still be looked at again.
  void breathe() const;

 private:
  std::string read_;
  std::string_view mapped_;
};

// Replaces the file in one step, so that a failure leaves what was there before. Missing folders are
// created and symbolic links are followed. A device or pipe, such as /dev/stdout, is written in place.
// After guardInputs, a file that has been read is refused.
void writeFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
void writeFile(const std::filesystem::path& path, std::string_view text);

// Whether it is such a device or pipe, to which each write adds.
bool isWrittenInPlace(const std::filesystem::path& path);

// The same as writeFile, for a file that is meant to be read and then replaced, such as a golden.
void updateFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
void updateFile(const std::filesystem::path& path, std::string_view text);

// Keeps a program's outputs off its inputs. From this call on, writeFile refuses to replace a file that
// readFile or readTextFile has read, by whatever name or link, unless this process made it.
void guardInputs();

}  // namespace s3dref
