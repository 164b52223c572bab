#include "conform/random/scene_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/base64.h"

namespace s3dref::conform {

Argument::Argument(float value) {
  if (std::isnan(value)) {
    json_ = R"({"number": "NaN"})";
  } else if (std::isinf(value)) {
    json_ = value > 0 ? R"({"number": "Infinity"})" : R"({"number": "-Infinity"})";
  } else {
    json_ = value == 0 && std::signbit(value) ? "-0.0" : fmt::to_string(value);  // "-0" is an integer
  }
}

Argument::Argument(std::string_view name) : json_(fmt::format(R"("{}")", name)) {}

Argument::Argument(const std::vector<float>& vector) {
  std::vector<std::string> numbers;
  numbers.reserve(vector.size());
  for (const float value : vector) numbers.push_back(Argument(value).json());
  json_ = fmt::format("[{}]", fmt::join(numbers, ", "));
}

Argument Argument::fromJson(std::string json) {
  Argument argument;
  argument.json_ = std::move(json);
  return argument;
}

Argument Argument::ref(std::string_view id) { return fromJson(fmt::format(R"({{"ref": "{}"}})", id)); }

Argument Argument::rect(float x, float y, float width, float height) {
  return fromJson(fmt::format(R"({{"rect": [{}, {}, {}, {}]}})", x, y, width, height));
}

Argument Argument::agal(const std::vector<std::string>& lines, std::string_view type, int version) {
  return fromJson(fmt::format("{{\"type\": \"{}\", \"version\": {}, \"agal\": [\n  \"{}\"]}}", type, version,
                              fmt::join(lines, "\",\n  \"")));
}

Argument Argument::bytes(std::span<const std::uint8_t> data) {
  return fromJson(fmt::format(R"({{"base64": "{}"}})", encodeBase64(data)));
}

SceneText::SceneText(std::string_view description, std::string_view profile, std::string_view order)
    : header_(fmt::format(R"("stage3d": 1, "description": "{}", "profile": "{}", "order": "{}")", description,
                          profile, order)) {}

void SceneText::set(std::string_view property, const Argument& value) {
  add(fmt::format(R"("set": "{}")", property), {value});
}

void SceneText::call(std::string_view method, Arguments arguments) {
  add(fmt::format(R"("call": "{}")", method), arguments);
}

void SceneText::callOn(std::string_view id, std::string_view method, Arguments arguments) {
  add(fmt::format(R"("on": "{}", "call": "{}")", id, method), arguments);
}

std::string SceneText::create(std::string_view kind, Arguments arguments) {
  std::string id = fmt::format("{}{}", kind, ++resourceCount_);
  add(fmt::format(R"("id": "{}", "call": "create{}")", id, kind), arguments);
  return id;
}

std::string SceneText::text() const {
  return fmt::format("{{{}, \"calls\": [\n{}\n]}}\n", header_, fmt::join(calls_, ",\n"));
}

void SceneText::add(std::string_view keys, Arguments arguments) {
  std::vector<std::string_view> values;
  for (const Argument& argument : arguments) values.emplace_back(argument.json());
  calls_.push_back(fmt::format(R"({{{}, "args": [{}]}})", keys, fmt::join(values, ", ")));
}

}  // namespace s3dref::conform
