#include "base/os/common/input_guard.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/os/files.h"

namespace s3dref {
namespace {

// Plain lists, as a suite reads many files and replaces few.
struct FileLedger {
  std::mutex mutex;
  bool guarding = false;
  std::vector<FileStatus> read;
  std::vector<FileStatus> made;
};

FileLedger fileLedger;

void noteFile(std::vector<FileStatus>& list, const FileStatus& file) {
  const std::lock_guard lock(fileLedger.mutex);
  if (fileLedger.guarding) list.push_back(file);
}

}  // namespace

void guardInputs() {
  const std::lock_guard lock(fileLedger.mutex);
  fileLedger.guarding = true;
}

void noteFileRead(const FileStatus& file) { noteFile(fileLedger.read, file); }

void noteFileMade(const FileStatus& file) { noteFile(fileLedger.made, file); }

bool isGuardedInput(const FileStatus& file) {
  const std::lock_guard lock(fileLedger.mutex);
  // A removed file's number goes to the next one made, by any process. So a file that was read is also known
  // by its size and time.
  const auto isThisFile = [&](const FileStatus& read) {
    return read.number == file.number && read.size == file.size && read.timeWritten == file.timeWritten;
  };
  return std::ranges::any_of(fileLedger.read, isThisFile) &&
         std::ranges::find(fileLedger.made, file.number, &FileStatus::number) == fileLedger.made.end();
}

}  // namespace s3dref
