#pragma once

#include <charconv>
#include <type_traits>

// Apple's library has std::from_chars only for whole numbers. fast_float is what GCC's uses for the others.
#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace s3dref {

template <class Number>
std::from_chars_result fromChars(const char* first, const char* last, Number& value) {
#ifndef __cpp_lib_to_chars
  if constexpr (std::is_floating_point_v<Number>) {
    const auto [end, error] = fast_float::from_chars(first, last, value);
    return {end, error};
  } else
#endif
    return std::from_chars(first, last, value);
}

}  // namespace s3dref
