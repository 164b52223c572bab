#include "base/json/json_list.h"

#include <algorithm>
#include <array>
#include <string>

namespace s3dref {
namespace {

constexpr std::size_t kObjectsABreath = std::size_t{1} << 18;

// Just past the string, object or list that starts there, or the end of the text if it is not closed.
std::size_t endOfJsonValue(std::string_view text, std::size_t at) {
  static constexpr auto kIsMark = [] {
    std::array<bool, 256> isMark{};
    for (const unsigned char mark : std::string_view("\"{}[]/")) isMark[mark] = true;
    return isMark;
  }();
  const char* const bytes = text.data();
  const std::size_t size = text.size();
  for (int depth = 0; at < size; ++at) {
    const char c = bytes[at];
    if (!kIsMark[static_cast<unsigned char>(c)]) continue;
    if (c == '/') {
      at = std::max(at, nextJsonToken(text, at) - 1);
    } else if (c == '"') {
      for (++at; at < size && bytes[at] != '"'; ++at) {
        if (bytes[at] == '\\') ++at;
      }
    } else {
      depth += c == '{' || c == '[' ? 1 : -1;
    }
    if (depth <= 0) return std::min(at + 1, size);
  }
  return size;
}

// Of the first thing in the list that the root has under `key`, or the end of the text.
std::size_t startOfJsonList(std::string_view text, std::string_view key) {
  const std::string quoted = '"' + std::string(key) + '"';
  std::size_t at = nextJsonToken(text, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (!text.substr(at).starts_with('{')) return text.size();
  for (bool afterKey = false; (at = nextJsonToken(text, at + 1)) < text.size();) {
    if (afterKey && text[at] == '[') return nextJsonToken(text, at + 1);
    afterKey = text.substr(at).starts_with(quoted);
    if (text[at] == '"' || text[at] == '{' || text[at] == '[') at = endOfJsonValue(text, at) - 1;
  }
  return text.size();
}

// Whether white space and comments stand around exactly one comma.
bool isOneComma(std::string_view gap) {
  int commas = 0;
  for (std::size_t at = 0; at < gap.size(); ++at) {
    if (gap[at] == ':') return false;
    if (gap[at] == ',') ++commas;
    if (gap[at] == '/') at = gap[at + 1] == '/' ? gap.find_first_of("\r\n", at) : gap.find("*/", at + 2) + 1;
  }
  return commas == 1;
}

}  // namespace

// `part` lacks `gap` bytes of the whole text at `gapStart`.
JsonTape JsonWithList::parsePart(std::string_view part, std::size_t gapStart, std::size_t gap,
                                 const MayTake& mayTake) const {
  const auto inWhole = [&](std::size_t offset) { return offset >= gapStart ? offset + gap : offset; };
  // A copy of its strings, and for each value a node and a view. Only the first has no mark before it.
  const auto isMark = [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; };
  mayTake(part.size() + std::ranges::count_if(part, isMark) * (sizeof(JsonTape::Node) + sizeof(JsonValue)),
          inWhole(0));
  try {
    JsonTape tape = parseJson(part, limits_);
    for (JsonTape::Node& node : tape.nodes) node.offset = inWhole(node.offset);
    return tape;
  } catch (const JsonError& error) {
    throw JsonError(inWhole(error.offset), error.what());
  }
}

std::size_t nextJsonToken(std::string_view text, std::size_t offset) {
  while (offset < text.size()) {
    const char c = text[offset];
    if (c == ',' || c == ' ' || c == ':' || c == '\n' || c == '\r' || c == '\t') {
      ++offset;
    } else if (c == '/' && text.substr(offset, 2) == "//") {
      offset = text.find_first_of("\r\n", offset);
    } else if (c == '/' && text.substr(offset, 2) == "/*") {
      offset = std::min(text.find("*/", offset + 2), text.size()) + 2;
    } else {
      return offset;
    }
  }
  return text.size();
}

JsonWithList::JsonWithList(std::string_view text, std::string_view key, std::function<void()> breathe,
                           Limits limits)
    : text_(text), breathe_(std::move(breathe)), limits_(limits) {
  for (std::size_t at = startOfJsonList(text, key); at < text.size() && text[at] == '{';) {
    starts_.push_back(at);
    if (starts_.size() % kObjectsABreath == 0) breathe_();
    const std::size_t end = endOfJsonValue(text, at);
    at = nextJsonToken(text, end);
    if (at == text.size() || !isOneComma(text.substr(end, at - end))) break;
  }
}

void JsonWithList::forEachObject(const std::function<void(std::string_view)>& visit) const {
  for (std::size_t at = 0; at < objectCount(); ++at) {
    if ((at + 1) % kObjectsABreath == 0) breathe_();
    visit(text_.substr(starts_[at], starts_[at + 1] - starts_[at]));
  }
}

JsonTape JsonWithList::parseObject(std::string_view object, const MayTake& mayTake) const {
  return parsePart(object.substr(0, endOfJsonValue(object, 0)), 0, object.data() - text_.data(), mayTake);
}

JsonTape JsonWithList::parseTheRest(const MayTake& mayTake) const {
  if (starts_.empty()) return parsePart(text_, 0, 0, mayTake);
  const std::size_t first = starts_.front();
  const std::size_t last = starts_.back();
  if (text_.size() - last > kMaxJsonBytes)
    throw JsonError(last,
                    "the list breaks off at this item, or just after it, and a great deal of text follows");
  return parsePart(std::string(text_.substr(0, first)).append(text_.substr(last)), first, last - first,
                   mayTake);
}

}  // namespace s3dref
