#pragma once

#include <filesystem>
#include <string_view>

#include "base/json/json.h"

// The files that a scene or a recipe may name.
namespace s3dref::scene {

// A file of this name opens its folder to the scenes below it. No scene can so reach past a folder that it
// came in.
inline constexpr std::string_view kRootMarker = "s3dref.root";

// The nearest folder at or above this one that has the marker; without one, this folder.
std::filesystem::path rootAround(const std::filesystem::path& folder);

// The real path of what `name` names from `folder`. Throws JsonError unless it exists within `root`.
std::filesystem::path resolveWithin(const std::filesystem::path& root, const std::filesystem::path& folder,
                                    const JsonValue& name);

// Whether the file has a movie or page to "record" in place of calls.
bool isRecipe(const std::filesystem::path& file);

}  // namespace s3dref::scene
