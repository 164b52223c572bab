#include "base/os/system_files.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>

#include "base/os/paths.h"
#include "base/os/windows/win32.h"

namespace s3dref {
namespace {

constexpr std::size_t kMostBytesAtOnce = 1 << 24;

HANDLE handleOf(int file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file)); }

void setErrno() {
  const std::error_code error = lastWindowsError();
  errno = error.category() == std::generic_category() ? error.value() : EIO;
}

// The names that scripts use elsewhere work here too.
int standardStreamNamed(const std::filesystem::path& path) {
  return path == "/dev/stdin" ? 0 : path == "/dev/stdout" ? 1 : path == "/dev/stderr" ? 2 : -1;
}

// Only a whole path with this prefix may be longer than 260 letters.
std::wstring nameForWindows(const std::filesystem::path& path) {
  if (path == "/dev/null") return L"NUL";
  std::wstring whole(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), 0);
  whole.resize(GetFullPathNameW(path.c_str(), whole.size(), whole.data(), nullptr));
  return whole.size() < MAX_PATH || whole[1] != L':' ? path.native() : LR"(\\?\)" + whole;
}

Handle openToAsk(const std::filesystem::path& path) {
  return ownHandle(CreateFileW(nameForWindows(path).c_str(), 0,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                               FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<FileStatus> statusOfHandle(HANDLE file) {
  const DWORD type = GetFileType(file);
  if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
    return FileStatus{.number = {UINT64_MAX, reinterpret_cast<std::uintptr_t>(file)}};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!GetFileInformationByHandle(file, &facts)) {
    setErrno();
    return std::nullopt;
  }
  const bool isFolder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return FileStatus{
      isFolder ? FileStatus::Kind::folder : FileStatus::Kind::regular,
      {facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow},
      std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow,
      std::bit_cast<std::uint64_t>(facts.ftLastWriteTime)};
}

}  // namespace

bool Descriptor::close() { return _close(std::exchange(number_, -1)) == 0; }

Descriptor openFile(const std::filesystem::path& path, Opening opening) {
  if (const int stream = standardStreamNamed(path); stream >= 0) return Descriptor(_dup(stream));
  constexpr std::array kFlags{_O_RDONLY, _O_WRONLY, _O_WRONLY | _O_CREAT | _O_EXCL};
  const int flags = kFlags[static_cast<int>(opening)] | _O_BINARY | _O_NOINHERIT;
  Descriptor file(_wopen(nameForWindows(path).c_str(), flags, _S_IREAD | _S_IWRITE));
  if (file.number() < 0 && errno == EACCES) {
    const std::optional<FileStatus> status = statusOfFile(path);
    errno = status && status->kind == FileStatus::Kind::folder ? EISDIR : EACCES;
  }
  return file;
}

std::optional<FileStatus> statusOfFile(int file) { return statusOfHandle(handleOf(file)); }

std::optional<FileStatus> statusOfFile(const std::filesystem::path& path) {
  if (const int stream = standardStreamNamed(path); stream >= 0) return statusOfFile(stream);
  if (const Handle file = openToAsk(path)) return statusOfHandle(file.get());
  setErrno();
  return std::nullopt;
}

std::ptrdiff_t readSomeBytes(int file, void* bytes, std::size_t count) {
  return _read(file, bytes, std::min(count, kMostBytesAtOnce));
}

std::ptrdiff_t writeSomeBytes(int file, std::span<const std::uint8_t> bytes) {
  return _write(file, bytes.data(), std::min(bytes.size(), kMostBytesAtOnce));
}

// A file here takes its permissions from its folder.
void setPermissions(int /*file*/, unsigned /*permissions*/) {}

// A file cannot be replaced while it is open, as it briefly is in a virus scanner or another shard.
bool renameOver(const std::filesystem::path& draft, const std::filesystem::path& target) {
  for (DWORD pause = 1;; pause *= 2) {
    if (MoveFileExW(nameForWindows(draft).c_str(), nameForWindows(target).c_str(), MOVEFILE_REPLACE_EXISTING))
      return true;
    const bool mayBeOpen = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    setErrno();
    if (!mayBeOpen || pause > 512) return false;
    Sleep(pause);
  }
}

std::string_view mapFile(int file, std::size_t size) {
  const Handle mapping(CreateFileMappingW(handleOf(file), nullptr, PAGE_READONLY, 0, 0, nullptr));
  if (const void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size) : nullptr)
    return {static_cast<const char*>(start), size};
  setErrno();
  return {};
}

void unmapFile(std::string_view mapped) { UnmapViewOfFile(mapped.data()); }

// Unlocking pages that were never locked takes them out of the working set.
void releasePagesOf(std::string_view mapped) {
  VirtualUnlock(const_cast<char*>(mapped.data()), mapped.size());
}

std::int64_t processNumber() { return GetCurrentProcessId(); }

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
  const Handle file = openToAsk(path);
  if (!file) {
    error = lastWindowsError();
    return {};
  }
  std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) + 1, 0);
  name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), name.size(), 0));
  if (name.empty()) return std::filesystem::canonical(path, error);  // some virtual drives cannot tell
  error.clear();
  return name.starts_with(LR"(\\?\UNC\)") ? L'\\' + name.substr(7) : name.substr(4);
}

}  // namespace s3dref
