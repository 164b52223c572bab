#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "scene/model/script.h"

// The arguments of a call, for those who study a script without playing it.
namespace s3dref::scene {

// Of an integer, a flag or a known name.
inline int integerAt(const Call& call, std::size_t argument) {
  return static_cast<int>(static_cast<std::int64_t>(std::get<double>(call.arguments[argument])));
}

// A position in Script::resources, or -1 for null.
inline int resourceAt(const Call& call, std::size_t argument) {
  const auto* reference = std::get_if<ResourceRef>(&call.arguments[argument]);
  return reference != nullptr ? reference->index : -1;
}

}  // namespace s3dref::scene
