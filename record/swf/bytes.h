#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

// The number and text encodings of SWF and ABC, all little-endian.
namespace s3dref::swf {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

// The message gives the place and the cause, but not the file.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws FormatError at the end of its bytes; `what` names them in that message.
class ByteReader {
 public:
  ByteReader(ByteView bytes, std::string_view what) : bytes_(bytes), what_(what) {}

  std::size_t position() const { return position_; }
  std::size_t left() const { return bytes_.size() - position_; }
  bool atEnd() const { return position_ == bytes_.size(); }
  // All that was read from `start` on.
  ByteView since(std::size_t start) const { return bytes_.subspan(start, position_ - start); }

  ByteView take(std::size_t count);
  ByteView rest() { return take(bytes_.size() - position_); }
  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16();
  std::uint32_t u32();
  // Seven bits a byte, in up to five bytes.
  std::uint32_t varint();
  std::string_view text(std::size_t length);
  std::string_view zeroTerminatedText();

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  ByteView bytes_;
  std::string_view what_;
  std::size_t position_ = 0;
};

void appendBytes(Bytes& out, ByteView bytes);
void appendText(Bytes& out, std::string_view text);
void appendU16(Bytes& out, std::uint16_t value);
void appendU32(Bytes& out, std::uint32_t value);
void appendVarint(Bytes& out, std::uint32_t value);

}  // namespace s3dref::swf
