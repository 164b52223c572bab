#pragma once

#include <filesystem>

namespace s3dref::backends {

// A folder of the project's data, such as "reference_images": in PREFIX/share/s3dref once it is installed,
// and in the source tree while the program is in its build tree. Throws scene::FileError if it is missing.
std::filesystem::path installedData(const std::filesystem::path& name);

}  // namespace s3dref::backends
