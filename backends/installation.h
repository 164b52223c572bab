#pragma once

#include <filesystem>

// Where the running program and its files are.
namespace s3dref::backends {

std::filesystem::path runningProgram();

// A folder of the project's data, such as "reference_images": in PREFIX/share/s3dref once it is installed,
// and in the source tree while the program is in its build tree. Throws scene::FileError if it is missing.
std::filesystem::path installedData(const std::filesystem::path& name);

}  // namespace s3dref::backends
