#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref {

std::string encodeBase64(std::span<const std::uint8_t> bytes);

// RFC 4648, with or without the padding. Throws std::invalid_argument for anything else: a decoder that
// skipped stray characters would shift the data in silence.
std::vector<std::uint8_t> decodeBase64(std::string_view text);

}  // namespace s3dref
