#include "record/movie/input_events.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/json/json_file.h"
#include "base/json/json_text.h"

namespace s3dref::record {
namespace {

constexpr std::size_t kMaxInputBytes = std::size_t{16} << 20;
constexpr int kLatestEvent = 3'600'000;  // in milliseconds, and also in frames
constexpr int kFarthestPosition = 16384;

constexpr std::array<std::string_view, 10> kEventKeys = {"time",  "frame", "move",    "down",  "up",
                                                         "click", "wheel", "keyDown", "keyUp", "press"};
constexpr std::span<const std::string_view> kActions = std::span(kEventKeys).subspan(2);

std::string spellOperand(std::string_view action, const JsonValue& value) {
  if (action == "wheel") return std::to_string(value.integer(-kFarthestPosition, kFarthestPosition));
  if (action == "press" || action.starts_with("key")) return stringAsJson(value.string());
  if (value.kind() != JsonKind::array || value.elements().size() != 2)
    value.failExpecting("a position: [x, y]");
  const std::vector<JsonValue> position = value.elements();
  const std::int64_t x = position[0].integer(0, kFarthestPosition);
  return fmt::format("[{},{}]", x, position[1].integer(0, kFarthestPosition));
}

std::string spellEvent(const JsonValue& event) {
  event.allowKeys(kEventKeys);
  std::vector<std::string> actions;
  for (const std::string_view action : kActions) {
    if (const auto operand = event.find(action))
      actions.push_back(fmt::format(R"("action":"{}","operand":{})", action, spellOperand(action, *operand)));
  }
  if (actions.size() != 1)
    event.fail(fmt::format("an event needs exactly one of the keys {}", fmt::join(kActions, ", ")));
  const auto moment = [&](std::string_view key) {
    return event.find(key) ? event.at(key).integer(0, kLatestEvent) : 0;
  };
  const std::int64_t time = moment("time");
  return fmt::format(R"({{"time":{},"frame":{},{}}})", time, moment("frame"), actions.front());
}

}  // namespace

std::string spellInputEvents(const JsonValue& list) {
  std::vector<std::string> events;
  for (const JsonValue& event : list.elements()) events.push_back(spellEvent(event));
  return fmt::format("[{}]", fmt::join(events, ","));
}

std::string loadInputEvents(const std::filesystem::path& file, Limits limits) {
  return readJsonFile(file, limits, kMaxInputBytes, spellInputEvents);
}

}  // namespace s3dref::record
