#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace s3dref {

// A path as it is stored or matched, so that it reads alike on every system. Only Windows' paths change.
std::string withForwardSlashes(const std::filesystem::path& path);

// As std::filesystem::canonical, which in mingw's library follows no link.
std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error);

// As a shell matches it, but `*` also matches a slash.
bool matchesGlob(const std::string& name, const std::string& pattern);

}  // namespace s3dref
