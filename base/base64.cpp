#include "base/base64.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace s3dref {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::array<int, 256> kBase64Values = [] {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int digit = 0; digit < 64; ++digit) values[static_cast<unsigned char>(kBase64Digits[digit])] = digit;
  return values;
}();

}  // namespace

std::string encodeBase64(std::span<const std::uint8_t> bytes) {
  std::string text;
  std::uint32_t bits = 0;
  int pending = 0;
  for (const std::uint8_t byte : bytes) {
    bits = bits << 8 | byte;
    for (pending += 8; pending >= 6; pending -= 6) text += kBase64Digits[bits >> (pending - 6) & 63];
  }
  if (pending > 0) text += kBase64Digits[bits << (6 - pending) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::vector<std::uint8_t> decodeBase64(std::string_view text) {
  for (int padding = 0; padding < 2 && text.ends_with('='); ++padding) text.remove_suffix(1);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() * 3 / 4);
  std::uint32_t bits = 0;
  int pending = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const int value = kBase64Values[static_cast<unsigned char>(text[at])];
    if (value < 0)
      throw std::invalid_argument(fmt::format("character {} of the string is not a base64 digit", at + 1));
    bits = bits << 6 | value;
    pending += 6;
    if (pending < 8) continue;
    pending -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> pending));
  }
  if (pending == 6) throw std::invalid_argument("the base64 string ends in the middle of a byte");
  return bytes;
}

}  // namespace s3dref
