#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// The limits on the size of input (docs/limits.md) stand beside their readers, which pass them through here.
namespace s3dref {

// Multiplies them, for the whole process.
void raiseLimits(int factor);

// `ceiling` is the most that the reader's own types can hold.
std::uint64_t raisedLimit(std::uint64_t usual,
                          std::uint64_t ceiling = std::numeric_limits<std::uint64_t>::max());

// "the limit of 32 levels (--raise-limits raises it)"
std::string describeLimit(std::uint64_t limit, std::string_view unit);

}  // namespace s3dref
