#pragma once

#include <string>
#include <vector>

#include "oracle/range/bounds.h"

namespace s3dref::oracle {

// If a tenth of the frame or more is unjudged, a line for each of the draws and causes that most of it comes
// from.
std::vector<std::string> describeDoubts(const scene::Script& script, const FrameBounds& bounds);

// The same for the drawn pixels that are not narrow, however few, with errors traced to their instructions.
std::vector<std::string> describeWidths(const scene::Script& script, BoundsOptions options);

// "its kil may go either way", or "a result may be rounded either way, at token 3 (add ft0, ft0, fc0)"
std::string causeOf(const FrameBounds& bounds, const DoubtedDraw& doubt);

}  // namespace s3dref::oracle
