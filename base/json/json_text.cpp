#include "base/json/json_text.h"

#include "agal_vm/text/from_chars.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace s3dref {
namespace {

template <class Real>
std::string listOfNumbers(std::span<const Real> values) {
  std::string list;
  for (const Real value : values) list += (list.empty() ? "" : ", ") + numberAsJson(value);
  return "[" + list + "]";
}

}  // namespace

std::string asValidUtf8(std::string_view text) { return nlohmann::json::parse(stringAsJson(text)); }

std::string stringAsJson(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// The linker might take std::isnan from a user's -ffast-math code.
std::string numberAsJson(double value) {
  if (__builtin_isnan(value)) return R"({"number": "NaN"})";
  if (__builtin_isinf(value)) return value > 0 ? R"({"number": "Infinity"})" : R"({"number": "-Infinity"})";
  if (value == 0 && __builtin_signbit(value)) return "-0.0";
  return fmt::format("{}", value);
}

std::string numberAsJson(float value) {
  if (value == 0 || !__builtin_isfinite(value)) return numberAsJson(double{value});
  // Readers round twice, through binary64, which can spoil the shortest spelling.
  std::string shortest = fmt::format("{}", value);
  double read = 0;
  fromChars(shortest.data(), shortest.data() + shortest.size(), read);
  return static_cast<float>(read) == value ? shortest : numberAsJson(double{value});
}

std::string numbersAsJson(std::span<const double> values) { return listOfNumbers(values); }
std::string numbersAsJson(std::span<const float> values) { return listOfNumbers(values); }

}  // namespace s3dref
