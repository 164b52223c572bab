#include <webp/decode.h>
#include <webp/demux.h>

#include <bit>
#include <memory>

#include "base/image/image_formats.h"
#include "base/os/files.h"

namespace s3dref {

StoredImage decodeStoredWebp(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                             Limits limits) {
  const WebPData data{bytes.data(), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
  if (!file) throw FileError(name, "not a valid WebP file: it is cut short or damaged");
  if ((WebPDemuxGetI(file.get(), WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0)
    throw FileError(name, kSeveralPictures);
  const std::uint32_t width = WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH);
  const std::uint32_t height = WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT);
  checkImageSize(width, height, name, limits);

  StoredImage stored{{BitmapData(static_cast<int>(width), static_cast<int>(height))}};
  BitmapData& image = stored.first.rounded;
  const auto decode = std::endian::native == std::endian::little ? WebPDecodeBGRAInto : WebPDecodeARGBInto;
  if (decode(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
             image.pixels.size() * 4, image.width * 4) == nullptr) {
    throw FileError(name, "not a valid WebP file: its pixels are damaged");
  }
  if (WebPChunkIterator exif{}; WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) != 0) {
    stored.exif.assign(exif.chunk.bytes, exif.chunk.bytes + exif.chunk.size);
    WebPDemuxReleaseChunkIterator(&exif);
  }
  return stored;
}

}  // namespace s3dref
