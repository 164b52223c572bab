#include "base/os/system_files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>

#include "base/os/paths.h"

namespace s3dref {
namespace {

constexpr std::size_t kMostBytesAtOnce = INT_MAX;  // macOS refuses more

FileStatus asFileStatus(const struct stat& file) {
#ifdef __APPLE__
  const timespec written = file.st_mtimespec;
#else
  const timespec written = file.st_mtim;
#endif
  return {S_ISREG(file.st_mode)   ? FileStatus::Kind::regular
          : S_ISDIR(file.st_mode) ? FileStatus::Kind::folder
                                  : FileStatus::Kind::stream,
          {file.st_dev, file.st_ino},
          static_cast<std::uint64_t>(file.st_size),
          static_cast<std::uint64_t>(written.tv_sec) * 1'000'000'000 + written.tv_nsec,
          file.st_mode & 0777U};
}

}  // namespace

bool Descriptor::close() { return ::close(std::exchange(number_, -1)) == 0; }

Descriptor openFile(const std::filesystem::path& path, Opening opening) {
  constexpr std::array kFlags{O_RDONLY, O_WRONLY, O_WRONLY | O_CREAT | O_EXCL};
  return Descriptor(::open(path.c_str(), kFlags[static_cast<int>(opening)] | O_CLOEXEC, 0666));
}

std::optional<FileStatus> statusOfFile(int file) {
  struct stat status {};
  return ::fstat(file, &status) == 0 ? std::optional(asFileStatus(status)) : std::nullopt;
}

std::optional<FileStatus> statusOfFile(const std::filesystem::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(asFileStatus(status)) : std::nullopt;
}

std::ptrdiff_t readSomeBytes(int file, void* bytes, std::size_t count) {
  return ::read(file, bytes, std::min(count, kMostBytesAtOnce));
}

std::ptrdiff_t writeSomeBytes(int file, std::span<const std::uint8_t> bytes) {
  return ::write(file, bytes.data(), std::min(bytes.size(), kMostBytesAtOnce));
}

void setPermissions(int file, unsigned permissions) { ::fchmod(file, permissions); }

bool renameOver(const std::filesystem::path& draft, const std::filesystem::path& target) {
  return ::rename(draft.c_str(), target.c_str()) == 0;
}

std::string_view mapFile(int file, std::size_t size) {
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) return {};  // NOLINT(performance-no-int-to-ptr)
  return {static_cast<const char*>(start), size};
}

void unmapFile(std::string_view mapped) { ::munmap(const_cast<char*>(mapped.data()), mapped.size()); }

void releasePagesOf(std::string_view mapped) {
  ::madvise(const_cast<char*>(mapped.data()), mapped.size(), MADV_DONTNEED);
}

std::int64_t processNumber() { return ::getpid(); }

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
  return std::filesystem::canonical(path, error);
}

}  // namespace s3dref
