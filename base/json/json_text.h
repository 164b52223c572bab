#pragma once

#include <span>
#include <string>
#include <string_view>

// Values as a scene file spells them.
namespace s3dref {

// `text` with U+FFFD for each sequence that is not UTF-8.
std::string asValidUtf8(std::string_view text);

// In quotes, and as valid UTF-8.
std::string stringAsJson(std::string_view text);

// The fewest digits that the reader turns into the same bits.
std::string numberAsJson(double value);
std::string numberAsJson(float value);

std::string numbersAsJson(std::span<const double> values);
std::string numbersAsJson(std::span<const float> values);

}  // namespace s3dref
