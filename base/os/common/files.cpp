#include "base/os/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/os/common/input_guard.h"
#include "base/os/system_files.h"

namespace s3dref {
namespace {

[[noreturn]] void failWithErrno(const std::filesystem::path& path, const char* action) {
  throw FileError(path, fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

FileStatus statusOfInput(const Descriptor& file, const std::filesystem::path& path) {
  const std::optional<FileStatus> status = file.number() < 0 ? std::nullopt : statusOfFile(file.number());
  if (!status) failWithErrno(path, "read");
  return *status;
}

enum class Reading : std::uint8_t { input, peek };

template <class Bytes>
Bytes readWholeFile(const std::filesystem::path& path, std::size_t limit, Reading reading) {
  const Descriptor file(openFile(path, Opening::read));
  const FileStatus status = statusOfInput(file, path);
  if (reading == Reading::input) noteFileRead(status);
  const auto checkSize = [&](std::size_t size) {
    if (size > limit) throw FileError(path, "larger than " + describeLimit(limit, "bytes"));
  };
  checkSize(status.size);

  // One byte more than the stated size finds the end; a pipe states none, and grows the buffer.
  Bytes bytes(status.size + 1, 0);
  for (std::size_t size = 0;;) {
    if (size == bytes.size()) bytes.resize(size + std::min(size + 4096, limit - size + 1));
    const std::ptrdiff_t count = readSomeBytes(file.number(), bytes.data() + size, bytes.size() - size);
    if (count < 0 && errno != EINTR) failWithErrno(path, "read");
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
    size += std::max<std::ptrdiff_t>(count, 0);
    checkSize(size);
  }
}

std::span<const std::uint8_t> bytesOfText(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

bool writeAllBytes(int file, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const std::ptrdiff_t count = writeSomeBytes(file, bytes);
    if (count < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(std::max<std::ptrdiff_t>(count, 0));
  }
  return true;
}

// The shell may have pointed /dev/stdout at a regular file, which must be added to and not replaced.
bool isStandardOutput(const FileStatus& status) {
  const std::optional<FileStatus> output = statusOfFile(kStandardOutput);
  return output && output->number == status.number;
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
                        const std::optional<FileStatus>& existing) {
  std::error_code error;
  const std::filesystem::path target = endOfLinks(path);
  if (target.has_parent_path()) std::filesystem::create_directories(target.parent_path(), error);
  if (error) throw FileError(path, "cannot write: " + error.message());

  static std::atomic<unsigned> serial = 0;
  const auto draft = target.parent_path() / fmt::format(".s3dref-{}-{}.tmp", processNumber(), serial++);
  Descriptor file(openFile(draft, Opening::create));
  if (file.number() < 0) failWithErrno(path, "write");
  if (const std::optional<FileStatus> made = statusOfFile(file.number())) noteFileMade(*made);
  if (existing) setPermissions(file.number(), existing->permissions);
  if (writeAllBytes(file.number(), bytes) && file.close() && renameOver(draft, target)) return;
  const int cause = errno;
  file = Descriptor();  // Windows removes no open file
  std::filesystem::remove(draft, error);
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
  const Descriptor file(openFile(path, Opening::read));
  std::string text(count, 0);
  text.resize(
      file.number() < 0 ? 0 : std::max<std::ptrdiff_t>(readSomeBytes(file.number(), text.data(), count), 0));
  return text;
}

LongText::LongText(const std::filesystem::path& path, Limits limits, std::size_t mostToRead,
                   std::size_t limit) {
  if (statusOfFile(path).value_or(FileStatus()).size <= mostToRead) {
    read_ = readTextFile(path, limits, mostToRead);
    return;
  }
  const Descriptor file(openFile(path, Opening::read));
  const FileStatus status = statusOfInput(file, path);
  if (status.size > limits.raised(limit))
    throw FileError(path, "larger than " + describeLimit(limits.raised(limit), "bytes"));
  noteFileRead(status);
  mapped_ = mapFile(file.number(), status.size);
  if (mapped_.empty()) failWithErrno(path, "read");
}

LongText::~LongText() {
  if (!mapped_.empty()) unmapFile(mapped_);
}

void LongText::breathe() const {
  if (!mapped_.empty()) releasePagesOf(mapped_);
}

bool isWrittenInPlace(const std::filesystem::path& path) {
  const std::optional<FileStatus> status = statusOfFile(path);
  return status && (status->kind == FileStatus::Kind::stream || isStandardOutput(*status));
}

void updateFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  const std::optional<FileStatus> status = statusOfFile(path);
  if (status && isStandardOutput(*status)) {
    if (!writeAllBytes(kStandardOutput, bytes)) failWithErrno(path, "write");
  } else if (!status || status->kind == FileStatus::Kind::regular) {
    replaceRegularFile(path, bytes, status);
  } else {
    const Descriptor file(openFile(path, Opening::write));
    if (file.number() < 0 || !writeAllBytes(file.number(), bytes)) failWithErrno(path, "write");
  }
}

void updateFile(const std::filesystem::path& path, std::string_view text) {
  updateFile(path, bytesOfText(text));
}

void writeFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  const std::optional<FileStatus> status = statusOfFile(path);
  if (status && status->kind == FileStatus::Kind::regular && isGuardedInput(*status))
    throw FileError(path, "this file is an input, so no output may replace it");
  updateFile(path, bytes);
}

void writeFile(const std::filesystem::path& path, std::string_view text) {
  writeFile(path, bytesOfText(text));
}

}  // namespace s3dref
