#pragma once

#include <libdeflate.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string_view>

namespace s3dref {

inline std::uint32_t pngWordAt(const std::uint8_t* bytes) {
  return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// In the file the type, the data and the checksum follow each other.
struct PngChunk {
  std::string_view type;
  std::span<const std::uint8_t> data;
};

// Visits the chunks of a file while `visit` gives true. Says whether it got past IEND.
template <class Visit>
bool forEachPngChunk(std::span<const std::uint8_t> file, const Visit& visit) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kChunkFrameBytes = 12;  // length, type and checksum
  if (file.size() < kSignatureBytes) return false;
  for (auto rest = file.subspan(kSignatureBytes); rest.size() >= kChunkFrameBytes;) {
    const std::size_t length = pngWordAt(rest.data());
    if (length > rest.size() - kChunkFrameBytes) break;
    const PngChunk chunk{{reinterpret_cast<const char*>(&rest[4]), 4}, rest.subspan(8, length)};
    if (!visit(chunk)) break;
    if (chunk.type == "IEND") return true;
    rest = rest.subspan(length + kChunkFrameBytes);
  }
  return false;
}

// Whether the data of the IDAT chunks gives exactly so many bytes of filtered rows.
inline bool inflatePngRows(std::span<const std::uint8_t> packed, std::span<std::uint8_t> rows) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  return libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), rows.data(), rows.size(),
                                    nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace s3dref
