#include "base/image/png_origin.h"

#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "base/image/image_file.h"

namespace s3dref {

// The packed bytes depend on libdeflate's version, so encoding the picture again would not tell.
bool isOwnSmallPng(std::span<const std::uint8_t> file) {
  constexpr std::size_t kStartOfData = 41;
  constexpr std::size_t kFraming = kStartOfData + 16;  // with the data's checksum and IEND
  constexpr std::uint8_t kFilterUp = 2;
  const auto word = [&](std::size_t at) {
    return std::uint64_t{file[at]} << 24 | file[at + 1] << 16 | file[at + 2] << 8 | file[at + 3];
  };
  // One IDAT chunk follows the header, and its zlib stream says that it was packed as hard as can be.
  if (file.size() <= kFraming || std::memcmp(&file[37], "IDAT\x78\xDA", 6) != 0 ||
      word(33) != file.size() - kFraming || word(16) * word(20) - 1 >= maxImagePixels()) {
    return false;
  }
  const std::size_t stride = 1 + word(16) * (file[25] == 6 ? 4 : 3);
  std::vector<std::uint8_t> rows(stride * word(20));
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  if (libdeflate_zlib_decompress(decompressor.get(), &file[kStartOfData], word(33), rows.data(), rows.size(),
                                 nullptr) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  for (std::size_t at = 0; at < rows.size(); at += stride) {
    if (rows[at] != kFilterUp) return false;
  }
  return true;
}

}  // namespace s3dref
