#pragma once

#include "base/limits.h"
#include "cli/options/arguments.h"
#include "harness/diff/ignored_area.h"

namespace s3dref::cli {

// --ignore and --mask
void declareIgnoredArea(Arguments& arguments, harness::IgnoredArea& area, const Limits& limits);

}  // namespace s3dref::cli
