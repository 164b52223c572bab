#pragma once

#include "oracle/range/shading/plan.h"

namespace s3dref::oracle::range {

// An interval cannot tell a value that may be NaN from one that must be. This follows one run of a vertex
// program, and finds whether IEEE 754 makes the position NaN wherever the values lie in their ranges.
// `inputs` are the plan's, and `ranges` are by node.
bool positionIsNan(const Plan& plan, std::span<const agal::Vec4> constants, std::span<const float> inputs,
                   std::span<const Interval> ranges);

}  // namespace s3dref::oracle::range
