#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// The limits on the size of input (docs/limits.md) stand beside their readers, which pass them through here.
namespace s3dref {

struct Limits {
  int factor = 1;  // as --raise-limits gives it

  // `ceiling` is the most that the reader's own types can hold.
  std::uint64_t raised(std::uint64_t usual,
                       std::uint64_t ceiling = std::numeric_limits<std::uint64_t>::max()) const {
    if (factor <= 1) return usual;
    return usual > ceiling / factor ? ceiling : usual * factor;
  }
};

// "the limit of 32 levels (--raise-limits raises it)"
inline std::string describeLimit(std::uint64_t limit, std::string_view unit) {
  return "the limit of " + std::to_string(limit) + ' ' + std::string(unit) + " (--raise-limits raises it)";
}

}  // namespace s3dref
