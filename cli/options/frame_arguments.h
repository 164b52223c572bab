#pragma once

#include <optional>
#include <string>
#include <utility>

#include "cli/options/arguments.h"
#include "oracle/verdict/verdict.h"

namespace s3dref::cli {

// --frame N|last, which leaves `frame` empty for the last; with `all`, also --frame all.
void declareFrame(Arguments& arguments, std::optional<int>& frame, bool* all = nullptr);

// --origin X,Y
void declareOrigin(Arguments& arguments, oracle::RangeRules& rules);

// "X,Y", each at least `least`. Throws std::invalid_argument.
std::pair<int, int> parsePixel(const std::string& text, int least);

}  // namespace s3dref::cli
