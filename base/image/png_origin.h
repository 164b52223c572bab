#pragma once

#include <cstdint>
#include <span>

namespace s3dref {

// Whether a file is laid out as encodePng lays one out with PngEffort::small, which other programs' are not.
bool isOwnSmallPng(std::span<const std::uint8_t> file);

}  // namespace s3dref
