#pragma once

#include <cstdint>
#include <filesystem>

#include "scene/model/script.h"

namespace s3dref::record {

// Writes FOLDER/scene.json and its side files, and returns their size in bytes. A failure leaves the folder
// as it was. Throws scene::FileError.
std::uint64_t saveSceneFolder(scene::Script script, const std::filesystem::path& folder);

}  // namespace s3dref::record
