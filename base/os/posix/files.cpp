#include "base/os/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/os/posix/descriptor.h"
#include "base/os/posix/input_guard.h"

namespace s3dref {
namespace {

[[noreturn]] void failWithErrno(const std::filesystem::path& path, const char* action) {
  throw FileError(path, fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

enum class Reading : std::uint8_t { input, peek };

template <class Bytes>
Bytes readWholeFile(const std::filesystem::path& path, std::size_t limit, Reading reading) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file.number() < 0 || ::fstat(file.number(), &status) != 0) failWithErrno(path, "read");
  if (reading == Reading::input) noteFileRead(status);
  const auto checkSize = [&](std::size_t size) {
    if (size > limit) throw FileError(path, "larger than " + describeLimit(limit, "bytes"));
  };
  checkSize(status.st_size);

  // One byte more than the stated size finds the end; a pipe states none, and grows the buffer.
  Bytes bytes(status.st_size + 1, 0);
  for (std::size_t size = 0;;) {
    if (size == bytes.size()) bytes.resize(size + std::min(size + 4096, limit - size + 1));
    const ssize_t count = ::read(file.number(), bytes.data() + size, bytes.size() - size);
    if (count < 0 && errno != EINTR) failWithErrno(path, "read");
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
    size += std::max<ssize_t>(count, 0);
    checkSize(size);
  }
}

std::span<const std::uint8_t> bytesOfText(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

bool writeAllBytes(int file, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(std::max<ssize_t>(count, 0));
  }
  return true;
}

// The shell may have pointed /dev/stdout at a regular file, which must be added to and not replaced.
bool isStandardOutput(const struct stat& status) {
  struct stat output {};
  return ::fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status.st_dev &&
         output.st_ino == status.st_ino;
}

// The file need not exist: it may be yet to be made, or another process may just have removed it.
std::filesystem::path endOfLinks(const std::filesystem::path& path) {
  constexpr int kMostLinks = 40;
  std::filesystem::path end = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code noLink;
    const std::filesystem::path next = read_symlink(end, noLink);
    if (noLink) return end;
    end = end.parent_path() / next;
  }
  errno = ELOOP;
  failWithErrno(path, "write");
}

void replaceRegularFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                        const struct stat* existing) {
  std::error_code error;
  const std::filesystem::path target = endOfLinks(path);
  if (target.has_parent_path()) std::filesystem::create_directories(target.parent_path(), error);
  if (error) throw FileError(path, "cannot write: " + error.message());

  static std::atomic<unsigned> serial = 0;
  const auto draft = target.parent_path() / fmt::format(".s3dref-{}-{}.tmp", ::getpid(), serial++);
  Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number() < 0) failWithErrno(path, "write");
  if (struct stat made{}; ::fstat(file.number(), &made) == 0) noteFileMade(made);
  if (existing != nullptr) ::fchmod(file.number(), existing->st_mode & 0777);
  if (writeAllBytes(file.number(), bytes) && file.close() && ::rename(draft.c_str(), target.c_str()) == 0)
    return;
  const int cause = errno;
  ::unlink(draft.c_str());
  errno = cause;
  failWithErrno(path, "write");
}

}  // namespace

std::vector<std::uint8_t> readFile(const std::filesystem::path& path, Limits limits, std::size_t usualLimit) {
  return readWholeFile<std::vector<std::uint8_t>>(path, limits.raised(usualLimit), Reading::input);
}

std::string readTextFile(const std::filesystem::path& path, Limits limits, std::size_t usualLimit) {
  return readWholeFile<std::string>(path, limits.raised(usualLimit), Reading::input);
}

std::string peekAtTextFile(const std::filesystem::path& path, Limits limits, std::size_t usualLimit) {
  return readWholeFile<std::string>(path, limits.raised(usualLimit), Reading::peek);
}

std::string peekAtStartOfFile(const std::filesystem::path& path, std::size_t count) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text(count, 0);
  text.resize(file.number() < 0 ? 0 : std::max<ssize_t>(::read(file.number(), text.data(), count), 0));
  return text;
}

LongText::LongText(const std::filesystem::path& path, Limits limits, std::size_t mostToRead,
                   std::size_t limit) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || static_cast<std::size_t>(status.st_size) <= mostToRead) {
    read_ = readTextFile(path, limits, mostToRead);
    return;
  }
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0 || ::fstat(file.number(), &status) != 0) failWithErrno(path, "read");
  const std::size_t size = status.st_size;
  if (size > limits.raised(limit))
    throw FileError(path, "larger than " + describeLimit(limits.raised(limit), "bytes"));
  noteFileRead(status);
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) failWithErrno(path, "read");  // NOLINT(performance-no-int-to-ptr)
  mapped_ = {static_cast<const char*>(start), size};
}

LongText::~LongText() {
  if (!mapped_.empty()) ::munmap(const_cast<char*>(mapped_.data()), mapped_.size());
}

void LongText::breathe() const {
  if (!mapped_.empty()) ::madvise(const_cast<char*>(mapped_.data()), mapped_.size(), MADV_DONTNEED);
}

bool isWrittenInPlace(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return false;
  return !S_ISREG(status.st_mode) || isStandardOutput(status);
}

void updateFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    replaceRegularFile(path, bytes, nullptr);
  } else if (isStandardOutput(status)) {
    if (!writeAllBytes(STDOUT_FILENO, bytes)) failWithErrno(path, "write");
  } else if (S_ISREG(status.st_mode)) {
    replaceRegularFile(path, bytes, &status);
  } else {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (file.number() < 0 || !writeAllBytes(file.number(), bytes)) failWithErrno(path, "write");
  }
}

void updateFile(const std::filesystem::path& path, std::string_view text) {
  updateFile(path, bytesOfText(text));
}

void writeFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  struct stat status {};
  if (::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && isGuardedInput(status))
    throw FileError(path, "this file is an input, so no output may replace it");
  updateFile(path, bytes);
}

void writeFile(const std::filesystem::path& path, std::string_view text) {
  writeFile(path, bytesOfText(text));
}

bool matchesGlob(const std::string& name, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace s3dref
