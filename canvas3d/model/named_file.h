#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace s3dref::canvas3d {

// The regular file that a model in `folder` means by `name`, which was written on its author's machine: it
// may have quotes, backslashes, the wrong letter case, or leading folders that are not here.
std::optional<std::filesystem::path> findNamedFile(const std::filesystem::path& folder, std::string name);

}  // namespace s3dref::canvas3d
