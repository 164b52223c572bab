#pragma once

#include <string>

#include "scene/model/script.h"

namespace s3dref::scene {

// 16 hexadecimal digits, of the scene's settings, calls, data and readings. How its file spells them, and its
// description, change nothing. Users store it with their bounds, so it may never change.
std::string hashOfScript(Script script);

}  // namespace s3dref::scene
