#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

// JSON whose values remember their place in the text, so that every error can point at its cause.
namespace s3dref {

inline constexpr std::size_t kMaxJsonBytes = std::size_t{1} << 28;
inline constexpr std::size_t kMaxJsonNesting = 32;

// Both count from 1; a column is a character, not a byte.
struct TextPlace {
  int line = 0;
  int column = 0;
};

// `offset` is in bytes from the start of the text.
struct JsonError : std::runtime_error {
  JsonError(std::size_t at, const std::string& cause) : std::runtime_error(cause), offset(at) {}
  std::size_t offset;
};

// LF, CRLF and a lone CR each count once.
int countLineEnds(std::string_view text);
TextPlace placeOf(std::string_view text, std::size_t offset);

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

// Values in the order of the text; an object's are key, value, key, value.
struct JsonTape {
  struct Node {
    JsonKind kind : 8;
    std::uint64_t offset : 56;
    std::uint32_t next;   // the node after this one and all that it contains
    std::uint32_t count;  // of an array's elements, or of the bytes of a string
    double number;        // also a boolean, and where a string starts in `strings`
  };
  std::vector<Node> nodes;
  std::string strings;
};

// Allows comments and a byte order mark. Throws JsonError, also for a duplicate key.
JsonTape parseJson(std::string_view text, Limits limits = {});

// A view of one value of a tape. Asking for another kind than it has throws JsonError.
class JsonValue {
 public:
  explicit JsonValue(const JsonTape& tape, std::uint32_t index = 0) : tape_(&tape), index_(index) {}

  JsonKind kind() const { return node().kind; }
  std::size_t offset() const { return node().offset; }

  bool boolean() const;
  double number() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  std::string_view string() const;
  std::vector<JsonValue> elements() const;

  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue at(std::string_view key) const;
  // Throws for a key that is not in `known`, and suggests the nearest.
  void allowKeys(std::span<const std::string_view> known) const;
  void allowKeys(std::initializer_list<std::string_view> known) const {
    allowKeys(std::span(known.begin(), known.size()));
  }

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void failExpecting(std::string_view expected) const;

 private:
  const JsonTape::Node& node() const { return tape_->nodes[index_]; }
  void require(JsonKind wanted, std::string_view expected) const;

  const JsonTape* tape_;
  std::uint32_t index_;
};

// Users' text as a message shows it: cut short, and with control characters escaped.
std::string printable(std::string_view text);
std::string inQuotes(std::string_view text);

// "unknown WHAT 'name'", with the nearest of `known` if one is near.
std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string_view> known);

}  // namespace s3dref
