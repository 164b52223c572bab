#pragma once

#include <span>
#include <string>
#include <string_view>

namespace s3dref {

// The known name that `typed` most likely means, ignoring letter case; empty if none is close.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known);

// The end of a message about an unknown name: "; did you mean 'NAME'?", or nothing.
std::string didYouMean(std::string_view typed, std::span<const std::string_view> known);

}  // namespace s3dref
