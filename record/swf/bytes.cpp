#include "record/swf/bytes.h"

#include <fmt/format.h>

namespace s3dref::swf {

ByteView ByteReader::take(std::size_t count) {
  if (count > left())
    fail(fmt::format("it is cut short: {} more bytes are needed, and {} are left", count, left()));
  position_ += count;
  return bytes_.subspan(position_ - count, count);
}

std::uint16_t ByteReader::u16() {
  const ByteView bytes = take(2);
  return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
}

std::uint32_t ByteReader::u32() {
  const ByteView bytes = take(4);
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
}

std::uint32_t ByteReader::varint() {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    const std::uint32_t byte = u8();
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

std::string_view ByteReader::text(std::size_t length) {
  return {reinterpret_cast<const char*>(take(length).data()), length};
}

std::string_view ByteReader::zeroTerminatedText() {
  const std::size_t start = position_;
  while (u8() != 0) {
  }
  return {reinterpret_cast<const char*>(&bytes_[start]), position_ - start - 1};
}

void ByteReader::fail(std::string_view cause) const {
  throw FormatError(fmt::format("{}, byte {}: {}", what_, position_, cause));
}

void appendBytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

void appendText(Bytes& out, std::string_view text) { out.insert(out.end(), text.begin(), text.end()); }

void appendU16(Bytes& out, std::uint16_t value) {
  out.push_back(static_cast<std::uint8_t>(value));
  out.push_back(static_cast<std::uint8_t>(value >> 8));
}

void appendU32(Bytes& out, std::uint32_t value) {
  appendU16(out, static_cast<std::uint16_t>(value));
  appendU16(out, static_cast<std::uint16_t>(value >> 16));
}

void appendVarint(Bytes& out, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
  out.push_back(static_cast<std::uint8_t>(value));
}

}  // namespace s3dref::swf
