#pragma once

#include <optional>
#include <string>

#include "conform/judge/trial.h"

// How a backend fails on a scene, so that a known failure cannot hide a new one.
namespace s3dref::conform {

harness::Way wayOf(const Trial& trial);

// "call7=2008 pixels=120 levels=6"
std::string wayAsText(const harness::Way& way);
// Throws std::invalid_argument.
harness::Way parseWay(const std::string& text);

// The faults are the same, and the pixels not far worse. An entry that states no way covers any in which the
// backend gives its frames.
bool covers(const std::optional<harness::Way>& listed, const harness::Way& actual);

}  // namespace s3dref::conform
