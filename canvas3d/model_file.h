#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "s3dref/model3d.h"

namespace s3dref::canvas3d {

inline constexpr std::size_t kMaxModelBytes = std::size_t{1} << 28;

// `offset` is in bytes from the start of the text.
struct ModelError : std::runtime_error {
  ModelError(std::size_t at, const std::string& cause) : std::runtime_error(cause), offset(at) {}
  std::size_t offset;
};

// Both throw ModelError.
Model3D parseXmlModel(std::string_view text);
Model3D parseObjModel(std::string_view text);

// These throw std::invalid_argument unless all of `word` is one finite number. Rounding is to the nearest.
float parseCoordinate(std::string_view word);
int parseIndex(std::string_view word);

}  // namespace s3dref::canvas3d
