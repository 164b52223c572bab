#pragma once

#include <filesystem>

#include "scene/model/script.h"

namespace s3dref::record {

// Writes the scene player's movie with the scene inside it. Throws SceneError for a scene that no movie can
// play, Unsupported if the player is not installed, and scene::FileError.
void exportMovie(const scene::Script& script, const std::filesystem::path& file);

}  // namespace s3dref::record
