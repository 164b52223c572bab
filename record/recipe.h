#pragma once

#include <filesystem>

#include "record/recording.h"

namespace s3dref::record {

// Gives the movie or page that a recipe names, and sets those of the options that are not set yet. Throws
// FileError.
std::filesystem::path readRecipe(const std::filesystem::path& file, RecordOptions& options);

}  // namespace s3dref::record
