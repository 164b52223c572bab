#pragma once

#include <string>
#include <vector>

#include "base/json/json.h"
#include "scene/model/script.h"

// The value of a scene's "screenshots".
namespace s3dref::scene {

std::vector<Screenshot> readScreenshots(const JsonValue& list);
std::string spellScreenshots(const std::vector<Screenshot>& screenshots);

}  // namespace s3dref::scene
