#include "base/image/image_tags.h"

#include <cstddef>
#include <optional>

#include "base/image/image_formats.h"

namespace s3dref {
namespace {

struct TiffTags {
  std::span<const std::uint8_t> bytes;

  // 0 past the end.
  std::size_t number(std::size_t at, std::size_t size) const {
    if (at + size > bytes.size()) return 0;
    std::size_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
      value = value << 8 | bytes[at + (bytes[0] == 'M' ? i : size - 1 - i)];
    return value;
  }

  // The place of an entry of the first directory, which has its count 4 bytes on and its value 8.
  std::optional<std::size_t> find(std::size_t tag) const {
    constexpr std::size_t kEntryBytes = 12;
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
      const std::size_t entry = directory + 2 + i * kEntryBytes;
      if (number(entry, 2) == tag) return entry;
    }
    return std::nullopt;
  }
};

}  // namespace

int orientationOf(std::span<const std::uint8_t> exif) {
  constexpr std::size_t kOrientationTag = 0x0112;
  const TiffTags tags{exif.subspan(exif.size() > 6 && asCharacters(exif).starts_with("Exif") ? 6 : 0)};
  const auto entry = tags.find(kOrientationTag);
  const std::size_t value = entry ? tags.number(*entry + 8, 2) : 1;
  return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
}

bool listsOnlyPreviews(std::span<const std::uint8_t> index) {
  constexpr std::size_t kPictureListTag = 0xB002;
  constexpr std::size_t kPictureBytes = 16;
  constexpr std::size_t kPreviewClass = 1;
  const TiffTags tags{index};
  const auto entry = tags.find(kPictureListTag);
  if (!entry) return false;
  const std::size_t pictures = tags.number(*entry + 4, 4) / kPictureBytes;
  const std::size_t list = tags.number(*entry + 8, 4);
  for (std::size_t i = 1; i < pictures; ++i) {
    if ((tags.number(list + i * kPictureBytes, 4) >> 16 & 0xFF) != kPreviewClass) return false;
  }
  return pictures > 1;
}

}  // namespace s3dref
