#pragma once

#include "cli/options/arguments.h"
#include "harness/diff/ignored_area.h"

namespace s3dref::cli {

// --ignore and --mask
void declareIgnoredArea(Arguments& arguments, harness::IgnoredArea& area);

}  // namespace s3dref::cli
