#pragma once

#include <string>
#include <vector>

#include "oracle/range/bounds.h"

namespace s3dref::oracle {

// If a tenth of the frame or more is unjudged, a line for each of the draws and causes that most of it comes
// from.
std::vector<std::string> describeDoubts(const scene::Script& script, const FrameBounds& bounds);

// "its kil may go either way"
std::string_view causeOf(Doubt doubt);

}  // namespace s3dref::oracle
