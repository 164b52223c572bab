#include "stage3d/atf/unpack.h"

#include <fmt/format.h>

#include <cstring>

#include "stage3d/atf/blocks.h"
#include "stage3d/atf/jpeg_xr.h"
#include "stage3d/atf/lzma.h"

// A packed level splits each block. Its two base values go into a JPEG XR picture, every block's first
// in the upper half and its second in the lower, and its other bits go into LZMA streams.
namespace s3dref::stage3d::atf {
namespace {

using Buffer = std::vector<std::uint8_t>;

// ETC1 with alpha is packed as one picture of twice the height.
BlockGrid packedGrid(const StoredLevel& level, const Format& format, BlockFamily family) {
  BlockGrid grid = gridOf(family, level.width, level.height);
  if (family == BlockFamily::etc1 && format.alpha) grid.rows *= 2;
  return grid;
}

std::vector<JpegXrImage> imagesIn(const StoredLevel& level, const Format& format, BlockFamily family) {
  if (format.coding == Coding::raw) return {};
  if (format.coding == Coding::image) {
    return {{level.records[0], format.alpha ? PixelKind::bgra : PixelKind::bgr, level.width, level.height}};
  }
  if (family == BlockFamily::etc2) {
    level.fail("packed ETC2 is not supported, as its layout is not public; choose another family of blocks");
  }
  const BlockGrid grid = packedGrid(level, format, family);
  const auto image = [&](int record, PixelKind kind) {
    return JpegXrImage{level.records[record], kind, grid.columns, 2 * grid.rows};
  };
  if (family != BlockFamily::dxt) return {image(2, PixelKind::rgb555)};
  if (!format.alpha) return {image(1, PixelKind::rgb565)};
  return {image(1, PixelKind::grey), image(3, PixelKind::rgb565)};
}

// Puts the blocks of one level together again.
class Reassembly {
 public:
  Reassembly(const StoredLevel& level, BlockGrid grid, std::span<const Buffer> pictures)
      : level_(level), grid_(grid), count_(grid.count()), pictures_(pictures), blocks_(8 * count_) {}

  Buffer dxt(bool alpha) {
    if (alpha) blocks_.resize(16 * count_);
    const Buffer alphaIndices = alpha ? stream(0, 6) : Buffer();
    const Buffer colourIndices = stream(alpha ? 2 : 0, 4);
    for (std::size_t i = 0; i < count_; ++i) {
      if (alpha) {
        append(pictures_.front(), i, 1);
        append(pictures_.front(), count_ + i, 1);
        append(alphaIndices, i, 6);
      }
      append(pictures_.back(), i, 2);
      append(pictures_.back(), count_ + i, 2);
      append(colourIndices, i, 4);
    }
    return std::move(blocks_);
  }

  Buffer etc1() {
    const Buffer modes = stream(0, 1);
    const Buffer indices = stream(1, 4);
    for (std::size_t i = 0; i < count_; ++i) {
      const bool differential = (modes[i] & 2) != 0;
      for (const int lowest : {10, 5, 0}) {
        const int first = bitsOf(colour(i), lowest + 4, lowest);
        const int second = bitsOf(colour(count_ + i), lowest + 4, lowest);
        blocks_[filled_++] =
            differential ? first << 3 | ((second - first) & 7) : first >> 1 << 4 | second >> 1;
      }
      append(modes, i, 1);
      append(indices, i, 4);
    }
    return std::move(blocks_);
  }

  // The streams are in the order of storage, but the picture is in rows.
  Buffer pvrtc(bool alpha) {
    const Buffer flags = stream(0, 1);
    const Buffer modulations = stream(1, 4);
    std::vector<std::size_t> pixelOfBlock(count_);
    for (int i = 0; i < grid_.columns * grid_.rows; ++i) {
      pixelOfBlock[pvrtcBlockIndex(grid_, i % grid_.columns, i / grid_.columns)] = i;
    }
    for (std::size_t i = 0; i < count_; ++i) {
      const auto opaqueBit = [&](int flag) { return alpha ? bitsOf(flags[i], flag, flag) << 15 : 0x8000; };
      const int a = opaqueBit(1) | (colour(pixelOfBlock[i]) & 0x7FFE) | (flags[i] & 1);
      const int b = opaqueBit(2) | (colour(count_ + pixelOfBlock[i]) & 0x7FFF);
      append(modulations, i, 4);
      for (const int byte : {a, a >> 8, b, b >> 8}) blocks_[filled_++] = static_cast<std::uint8_t>(byte);
    }
    return std::move(blocks_);
  }

 private:
  Buffer stream(int record, std::size_t bytesPerBlock) const {
    std::optional<Buffer> bytes = decodeLzma(level_.records[record], bytesPerBlock * count_);
    if (!bytes) level_.fail("an LZMA stream is damaged");
    return std::move(*bytes);
  }

  int colour(std::size_t pixel) const {
    return static_cast<int>(littleEndianWord(Bytes(pictures_.back()).subspan(2 * pixel, 2)));
  }

  void append(const Buffer& source, std::size_t index, std::size_t size) {
    std::memcpy(&blocks_[filled_], &source[index * size], size);
    filled_ += size;
  }

  const StoredLevel& level_;
  BlockGrid grid_;
  std::size_t count_;
  std::span<const Buffer> pictures_;
  Buffer blocks_;
  std::size_t filled_ = 0;
};

Buffer unpackLevel(const StoredLevel& level, const Format& format, BlockFamily family,
                   std::span<Buffer> pictures) {
  if (format.coding == Coding::image) return std::move(pictures.front());
  if (format.coding == Coding::raw) {
    const Bytes record = level.records.front();
    const std::size_t size = blockBytes(family, format.alpha, level.width, level.height);
    if (record.size() != size)
      level.fail(fmt::format("its blocks take {} bytes, not {}", record.size(), size));
    return {record.begin(), record.end()};
  }
  Reassembly reassembly(level, packedGrid(level, format, family), pictures);
  if (family == BlockFamily::dxt) return reassembly.dxt(format.alpha);
  return family == BlockFamily::etc1 ? reassembly.etc1() : reassembly.pvrtc(format.alpha);
}

}  // namespace

std::vector<Buffer> unpack(std::span<const StoredLevel> levels, const Format& format, BlockFamily family) {
  if (levels.empty()) return {};
  std::vector<JpegXrImage> images;  // all at once, as each call of the decoder starts a process
  for (const StoredLevel& level : levels) {
    for (const JpegXrImage& image : imagesIn(level, format, family)) images.push_back(image);
  }
  const std::size_t imagesPerLevel = images.size() / levels.size();
  std::vector<Buffer> pictures = decodeJpegXr(images);
  if (pictures.size() < images.size()) {
    levels[pictures.size() / imagesPerLevel].fail("a JPEG XR image is damaged, or of the wrong size or kind");
  }

  std::vector<Buffer> unpacked;
  unpacked.reserve(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    unpacked.push_back(unpackLevel(levels[i], format, family,
                                   std::span(pictures).subspan(i * imagesPerLevel, imagesPerLevel)));
  }
  return unpacked;
}

}  // namespace s3dref::stage3d::atf
