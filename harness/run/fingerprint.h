#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "s3dref/scene.h"

// Hashes by which the shards of a run can tell that they had the same inputs, wherever those lay.
namespace s3dref::harness {

// Each is 16 hexadecimal digits. The last two throw if the file cannot be read.
std::string fingerprintOf(std::string_view bytes);
std::string fingerprintOfFile(const std::filesystem::path& file, Limits limits);
// Of its calls and all their data, so line ends and comments change nothing.
std::string fingerprintOfScene(const std::filesystem::path& file, const LoadOptions& options);

}  // namespace s3dref::harness
