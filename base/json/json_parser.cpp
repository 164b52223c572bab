#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/json/json.h"
#include "base/json/json_list.h"
#include "base/limits.h"

namespace s3dref {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// nlohmann/json tells its listener no positions, but it reads through an iterator, which can.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char& operator*() const { return *at; }
  WatchedIterator& operator++() {
    *watch = ++at;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return at == other.at; }

  const char* at;
  const char** watch;
};

std::string describeStrayWord(std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:]}", 1));
  if (word == "NaN" || word == "Infinity") return fmt::format(R"({0} is written {{"number": "{0}"}})", word);
  return "unexpected " + inQuotes(word);
}

// The method names are those that nlohmann/json calls.
class TapeWriter {
 public:
  TapeWriter(std::string_view text, std::size_t maxNesting)
      : text_(text),
        maxNesting_(maxNesting),
        read_(text.data()),
        tokenEnd_(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) {}

  JsonTape parse() && {
    tape_.nodes.reserve(text_.size() / 6);
    nlohmann::json::sax_parse(
        WatchedIterator{text_.data(), &read_}, WatchedIterator{text_.data() + text_.size(), &read_}, this,
        nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    // The parser takes a zero byte for the end.
    if (const std::size_t rest = nextJsonToken(text_, tokenEnd_); rest < text_.size())
      throw JsonError(rest, "text follows the end of the JSON");
    return std::move(tape_);
  }

  bool null() { return add(JsonKind::null); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  // Only a minus sign makes the parser call this, so 0 here was written -0.
  bool number_integer(std::int64_t value) {
    return addNumber(value == 0 ? -0.0 : static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) { return addNumber(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*spelling*/) { return addNumber(value); }
  bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() {
    refuseDuplicateKeys(open_.back());
    return close();
  }
  bool end_array() { return close(); }
  bool key(const std::string& name) { return string(name); }

  bool string(const std::string& value) {
    add(JsonKind::string, static_cast<double>(tape_.strings.size()));
    tape_.nodes.back().count = static_cast<std::uint32_t>(value.size());
    tape_.strings += value;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    const std::size_t token = nextJsonToken(text_, tokenEnd_);
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF"))
      throw JsonError(0, "the text is UTF-16; save it as UTF-8");
    if (!open_.empty() && token < text_.size() && (text_[token] == ']' || text_[token] == '}')) {
      const std::size_t last = text_.find_last_not_of(" \t\r\n", token - 1);
      if (text_[last] == ',') throw JsonError(last, "JSON allows no comma after the last item");
    }
    // Drops the library's prefix and its echo of the input, which may be long or binary.
    std::string cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash != std::string::npos ? dash + 3 : cause.find("] ") + 2);
    cause.resize(std::min({cause.size(), cause.find("; last read"), std::size_t{200}}));
    if (cause.starts_with("invalid literal")) cause = describeStrayWord(text_.substr(token));
    const bool inString = token < text_.size() && text_[token] == '"' && cause.starts_with("invalid string");
    const bool isSeparator = cause.starts_with("unexpected ','") || cause.starts_with("unexpected ':'");
    throw JsonError(inString || isSeparator ? position - 1 : token, "not valid JSON: " + cause);
  }

 private:
  bool add(JsonKind kind, double number = 0) {
    if (!open_.empty()) ++tape_.nodes[open_.back()].count;
    const auto offset = static_cast<std::uint32_t>(nextJsonToken(text_, tokenEnd_));
    tape_.nodes.push_back({kind, offset, static_cast<std::uint32_t>(tape_.nodes.size() + 1), 0, number});
    tokenEnd_ = read_ - text_.data();
    return true;
  }

  // The parser reads one byte past a number to find its end.
  bool addNumber(double value) {
    add(JsonKind::number, value);
    if (text_[tokenEnd_ - 1] < '0' || text_[tokenEnd_ - 1] > '9') --tokenEnd_;
    return true;
  }

  bool open(JsonKind kind) {
    add(kind);
    if (open_.size() == maxNesting_) {
      throw JsonError(tape_.nodes.back().offset,
                      "the JSON nests deeper than " + describeLimit(maxNesting_, "levels"));
    }
    open_.push_back(static_cast<std::uint32_t>(tape_.nodes.size() - 1));
    return true;
  }

  bool close() {
    tape_.nodes[open_.back()].next = static_cast<std::uint32_t>(tape_.nodes.size());
    open_.pop_back();
    tokenEnd_ = read_ - text_.data();
    return true;
  }

  void refuseDuplicateKeys(std::uint32_t object) {
    keys_.clear();
    for (std::uint32_t at = object + 1; at < tape_.nodes.size(); at = tape_.nodes[at + 1].next) {
      keys_.emplace_back(JsonValue(tape_, at).string(), static_cast<std::uint32_t>(tape_.nodes[at].offset));
    }
    std::sort(keys_.begin(), keys_.end());
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      if (keys_[i].first == keys_[i - 1].first)
        throw JsonError(keys_[i].second, "duplicate key " + inQuotes(keys_[i].first));
    }
  }

  std::string_view text_;
  std::size_t maxNesting_;
  const char* read_;
  std::size_t tokenEnd_;
  JsonTape tape_;
  std::vector<std::uint32_t> open_;
  std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

}  // namespace

JsonTape parseJson(std::string_view text, Limits limits) {
  const std::size_t limit = limits.raised(kMaxJsonBytes, std::numeric_limits<std::int32_t>::max());
  if (text.size() > limit) throw JsonError(0, "the JSON is longer than " + describeLimit(limit, "bytes"));
  return TapeWriter(text, limits.raised(kMaxJsonNesting)).parse();
}

int countLineEnds(std::string_view text) {
  auto count = std::count(text.begin(), text.end(), '\n');
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (!text.substr(at).starts_with("\r\n")) ++count;
  }
  return static_cast<int>(count);
}

TextPlace placeOf(std::string_view text, std::size_t offset) {
  std::string_view before = text.substr(0, offset);
  if (before.starts_with(kByteOrderMark)) before.remove_prefix(kByteOrderMark.size());
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  const auto characters = std::count_if(line.begin(), line.end(), [](char c) { return (c & 0xC0) != 0x80; });
  return {countLineEnds(before) + 1, static_cast<int>(characters) + 1};
}

}  // namespace s3dref
