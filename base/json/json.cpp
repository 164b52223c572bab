#include "base/json/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "agal_vm/text/nearest_name.h"

namespace s3dref {
namespace {

std::string describeJson(const JsonValue& value) {
  switch (value.kind()) {
    case JsonKind::null: return "null";
    case JsonKind::boolean: return value.boolean() ? "true" : "false";
    case JsonKind::number: return fmt::format("{}", value.number());
    case JsonKind::string: return "the string " + inQuotes(value.string());
    case JsonKind::array: return "an array";
    case JsonKind::object: break;
  }
  return "an object";
}

}  // namespace

bool JsonValue::boolean() const {
  require(JsonKind::boolean, "true or false, without quotes");
  return node().number != 0;
}

double JsonValue::number() const {
  require(JsonKind::number, kind() == JsonKind::string ? "a number, without quotes" : "a number");
  return node().number;
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::trunc(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    failExpecting(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<std::int64_t>(value);
}

std::string_view JsonValue::string() const {
  require(JsonKind::string, "a string");
  return std::string_view(tape_->strings).substr(static_cast<std::size_t>(node().number), node().count);
}

std::vector<JsonValue> JsonValue::elements() const {
  require(JsonKind::array, "an array");
  std::vector<JsonValue> values;
  values.reserve(node().count);
  for (std::uint32_t at = index_ + 1; at < node().next; at = tape_->nodes[at].next)
    values.emplace_back(*tape_, at);
  return values;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  require(JsonKind::object, "an object");
  for (std::uint32_t at = index_ + 1; at < node().next; at = tape_->nodes[at + 1].next) {
    if (JsonValue(*tape_, at).string() == key) return JsonValue(*tape_, at + 1);
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
  const std::optional<JsonValue> value = find(key);
  if (!value) fail(fmt::format("the key '{}' is missing", key));
  return *value;
}

void JsonValue::allowKeys(std::span<const std::string_view> known) const {
  require(JsonKind::object, "an object");
  for (std::uint32_t at = index_ + 1; at < node().next; at = tape_->nodes[at + 1].next) {
    const JsonValue key(*tape_, at);
    if (std::find(known.begin(), known.end(), key.string()) == known.end())
      key.fail(unknownName("key", key.string(), known));
  }
}

void JsonValue::fail(const std::string& cause) const { throw JsonError(offset(), cause); }

void JsonValue::failExpecting(std::string_view expected) const {
  fail(fmt::format("expected {}, but found {}", expected, describeJson(*this)));
}

void JsonValue::require(JsonKind wanted, std::string_view expected) const {
  if (kind() != wanted) failExpecting(expected);
}

std::string printable(std::string_view text) {
  constexpr std::size_t kMostBytes = 100;
  std::string shown;
  for (const char c : text) {
    if (shown.size() > kMostBytes && (c & 0xC0) != 0x80) return shown + "...";
    const auto byte = static_cast<unsigned char>(c);
    shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return shown;
}

std::string inQuotes(std::string_view text) { return "'" + printable(text) + "'"; }

std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string_view> known) {
  constexpr std::size_t kMostListed = 10;
  std::string message = fmt::format("unknown {} {}", what, inQuotes(name));
  if (const std::string hint = didYouMean(name, known); !hint.empty()) return message + hint;
  if (known.empty() || known.size() > kMostListed) return message;
  return fmt::format("{}; expected one of: {}", message, fmt::join(known, ", "));
}

}  // namespace s3dref
