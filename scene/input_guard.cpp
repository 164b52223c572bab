#include "scene/input_guard.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace s3dref::scene {
namespace {

using FileIdentity = std::pair<dev_t, ino_t>;

// Plain lists, as a suite reads many files and replaces few.
struct FileLedger {
  std::mutex mutex;
  bool guarding = false;
  std::vector<FileIdentity> read;
  std::vector<FileIdentity> made;
};

FileLedger fileLedger;

void noteFile(std::vector<FileIdentity>& list, const struct stat& file) {
  const std::lock_guard lock(fileLedger.mutex);
  if (fileLedger.guarding) list.emplace_back(file.st_dev, file.st_ino);
}

bool listsFile(const std::vector<FileIdentity>& list, const struct stat& file) {
  return std::find(list.begin(), list.end(), FileIdentity(file.st_dev, file.st_ino)) != list.end();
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
  return listsFile(fileLedger.read, file) && !listsFile(fileLedger.made, file);
}

}  // namespace s3dref::scene
