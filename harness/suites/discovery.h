#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace s3dref::harness {

enum class HiddenFolders : std::uint8_t { leftOut, entered };

// Visits the files in and below `folder`, by their paths from it. Links are followed, though not in circles.
// The folders of version control, node_modules and macOS's ._* files are left out. Throws scene::FileError.
void forEachFileBelow(const std::filesystem::path& folder, const std::function<void(std::string name)>& visit,
                      HiddenFolders hidden = HiddenFolders::leftOut);

// In any letter case. `extension` is in lower case, with its dot.
bool hasExtension(std::string_view name, std::string_view extension);

struct SceneList {
  std::filesystem::path folder;
  std::vector<std::string> names;  // sorted paths from `folder`
};

// The one scene that `path` names, or all below it: the .json files other than those that are plainly
// something else, being valid JSON with neither of a scene's keys and no goldens. So a damaged scene is
// found.
SceneList findScenes(const std::filesystem::path& path, Limits limits = {});

// A path as a word of a command, where it must not look like an option.
std::string asArgument(const std::filesystem::path& path);

}  // namespace s3dref::harness
