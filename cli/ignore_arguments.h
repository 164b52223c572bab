#pragma once

#include "cli/arguments.h"
#include "oracle/diff/ignored_area.h"

namespace s3dref::cli {

// --ignore and --mask
void declareIgnoredArea(Arguments& arguments, oracle::IgnoredArea& area);

}  // namespace s3dref::cli
