#pragma once

#include <filesystem>
#include <string>

#include "base/json/json.h"
#include "base/limits.h"

namespace s3dref::record {

// Checks a file of mouse and key events (docs/recording.md), and gives it as the one line of JSON that
// backends/web/record.mjs takes. Throws scene::FileError.
std::string loadInputEvents(const std::filesystem::path& file, Limits limits = {});
// The same for a list that is part of another file. Throws JsonError.
std::string spellInputEvents(const JsonValue& list);

}  // namespace s3dref::record
