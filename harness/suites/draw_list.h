#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/model/script.h"

// What each draw of a scene is made from, as text that is small enough to commit. State and constants are
// spelt out, and data is hashed. A draw lists only what differs from those before it.
namespace s3dref::harness {

// Throws SceneError, as a replay does.
std::string listDraws(const scene::Script& script);
bool isDrawList(std::string_view text);

// Names the first draw that differs, and how. Nothing if the lists agree.
std::vector<std::string> firstChangeOfDraws(const std::string& before, const std::string& now);

}  // namespace s3dref::harness
