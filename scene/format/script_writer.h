#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "scene/model/script.h"

// A script as a scene file that stands alone, has the same calls at the same indices, and gives the same
// frames.
namespace s3dref::scene {

enum class SceneStyle : std::uint8_t {
  plain,     // for other programs to play: docs/backends.md defines it
  readable,  // for people: AGAL as text, and defaults left out
  oneFile,   // readable, with all data in place
  compact,   // for recordings: readable, with all but the smallest data in side files, and bitmaps as PNG
};

struct SideFile {
  std::string name;
  std::vector<std::uint8_t> bytes;
};

struct WrittenScene {
  std::string json;
  std::vector<SideFile> sideFiles;  // large data, each piece once
};

// Side files are named STEM-0.bin, STEM-1.bin and so on; a second is needed only past 256 MiB. Images are
// STEM-0.png and so on.
WrittenScene writeScript(const Script& script, SceneStyle style, const std::string& stem = "scene");
// The same, but the JSON goes to `write` piece by piece.
std::vector<SideFile> streamScript(const Script& script, SceneStyle style, const std::string& stem,
                                   const std::function<void(std::string_view)>& write);

// Puts the side files beside `file`, with its stem. Throws FileError.
void saveScript(const Script& script, SceneStyle style, const std::filesystem::path& file);

}  // namespace s3dref::scene
