#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace s3dref::test {

// Recorded scenes and files that are not part of the project. Tests run from the project's root.
inline std::filesystem::path sharedData() {
  const char* folder = std::getenv("S3DREF_SHARED_DATA");
  return folder != nullptr ? folder : "../shared/data";
}

// An empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "s3dref-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace s3dref::test

#define SKIP_WITHOUT_SHARED_DATA()                          \
  if (!std::filesystem::exists(s3dref::test::sharedData())) \
  GTEST_SKIP() << s3dref::test::sharedData() << " is absent"
