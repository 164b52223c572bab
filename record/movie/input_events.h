#pragma once

#include <filesystem>
#include <string>

#include "base/limits.h"

namespace s3dref::record {

// Checks a file of mouse and key events (docs/recording.md), and gives it as the one line of JSON that
// backends/web/record.mjs takes. Throws scene::FileError.
std::string loadInputEvents(const std::filesystem::path& file, Limits limits = {});

}  // namespace s3dref::record
