#pragma once

#include "oracle/check/check_basis.h"
#include "oracle/verdict/overlay.h"

namespace s3dref::oracle {

// Adds the origin and what the display list covers, if the image is a screenshot of the stage that the scene
// was recorded on, and remarks on that in `basis`. Rules that have an origin stay as they are.
RangeRules rulesForScreenshot(RangeRules rules, CheckBasis& basis, const BitmapData& image);

}  // namespace s3dref::oracle
