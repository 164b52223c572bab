#include "base/os/posix/input_guard.h"

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "base/os/files.h"

namespace s3dref {
namespace {

// A removed file's number goes to the next one made, by any process. So a file that was read is also known by
// its size and time.
struct FileStamp {
  explicit FileStamp(const struct stat& file)
      : number(file.st_dev, file.st_ino),
        size(file.st_size),
        nanoseconds(static_cast<std::uint64_t>(file.st_mtim.tv_sec) * 1'000'000'000 + file.st_mtim.tv_nsec) {}

  bool operator==(const FileStamp&) const = default;

  std::pair<dev_t, ino_t> number;
  off_t size;
  std::uint64_t nanoseconds;
};

// Plain lists, as a suite reads many files and replaces few.
struct FileLedger {
  std::mutex mutex;
  bool guarding = false;
  std::vector<FileStamp> read;
  std::vector<FileStamp> made;
};

FileLedger fileLedger;

void noteFile(std::vector<FileStamp>& list, const struct stat& file) {
  const std::lock_guard lock(fileLedger.mutex);
  if (fileLedger.guarding) list.emplace_back(file);
}

}  // namespace

void guardInputs() {
  const std::lock_guard lock(fileLedger.mutex);
  fileLedger.guarding = true;
}

void noteFileRead(const struct stat& file) { noteFile(fileLedger.read, file); }

void noteFileMade(const struct stat& file) { noteFile(fileLedger.made, file); }

bool isGuardedInput(const struct stat& file) {
  const std::lock_guard lock(fileLedger.mutex);
  const FileStamp stamp(file);
  return std::ranges::find(fileLedger.read, stamp) != fileLedger.read.end() &&
         std::ranges::find(fileLedger.made, stamp.number, &FileStamp::number) == fileLedger.made.end();
}

}  // namespace s3dref
