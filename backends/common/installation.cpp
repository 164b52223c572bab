#include "backends/common/installation.h"

#include "base/os/files.h"
#include "base/os/process.h"

namespace s3dref::backends {

std::filesystem::path installedData(const std::filesystem::path& name) {
  const std::filesystem::path folder = runningProgram().parent_path();
  const std::filesystem::path inBuildTree = folder / "../data" / name;
  const std::filesystem::path installed = (folder / S3DREF_DATA_FROM_PROGRAM / name).lexically_normal();
  std::error_code error;
  std::filesystem::path real = std::filesystem::canonical(
      std::filesystem::is_symlink(inBuildTree, error) ? inBuildTree : installed, error);
  if (error) throw FileError(installed, "this part of s3dref is not installed: " + error.message());
  return real;
}

}  // namespace s3dref::backends
