#include "base/image/png_truecolour.h"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/image/png_chunks.h"
#include "rasterizer/argb.h"

namespace s3dref {
namespace {

// One pixel's channels side by side; the compiler picks the instructions.
using PngLanes = std::int16_t __attribute__((vector_size(16)));
using PngBytes = std::uint8_t __attribute__((vector_size(16)));
using PngWords = std::uint32_t __attribute__((vector_size(16)));

enum PngFilter : std::uint8_t { kPngNone, kPngSub, kPngUp, kPngAverage, kPngPaeth };

// A decoder may skip only the chunks that the specification calls ancillary.
bool mayChangePixels(std::string_view type) {
  constexpr char kAncillary = 0x20;
  if ((type[0] & kAncillary) != 0) return type == "tRNS";
  return type != "IHDR" && type != "PLTE" && type != "IDAT" && type != "IEND";
}

// The data of the IDAT chunks; none unless each chunk up to IEND is whole and no other may change the pixels.
std::vector<std::span<const std::uint8_t>> imageChunksOf(std::span<const std::uint8_t> file) {
  std::vector<std::span<const std::uint8_t>> chunks;
  const bool plain = forEachPngChunk(file, [&](const PngChunk& chunk) {
    if (chunk.type == "IDAT") chunks.push_back(chunk.data);
    return !mayChangePixels(chunk.type) && libdeflate_crc32(0, chunk.type.data(), 4 + chunk.data.size()) ==
                                               pngWordAt(chunk.data.data() + chunk.data.size());
  });
  if (!plain) chunks.clear();
  return chunks;
}

PngLanes widenPixel(std::uint32_t pixel) {
  const auto bytes = std::bit_cast<PngBytes>(PngWords{pixel, 0, 0, 0});
  return std::bit_cast<PngLanes>(
      __builtin_shufflevector(bytes, PngBytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

std::uint32_t narrowPixel(PngLanes lanes) {
  const auto bytes = std::bit_cast<PngBytes>(lanes);
  return std::bit_cast<PngWords>(
      __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30))[0];
}

template <PngFilter kFilter>
PngLanes predictPixel(PngLanes left, PngLanes above, PngLanes corner) {
  if (kFilter == kPngNone) return PngLanes{};
  if (kFilter == kPngSub) return left;
  if (kFilter == kPngUp) return above;
  if (kFilter == kPngAverage) return (left + above) >> 1;
  // Paeth takes the neighbour nearest to left + above - corner. Put as two thresholds, little of the work
  // has to wait for the pixel on the left.
  const PngLanes threshold = corner * 3 - above - left;
  const PngLanes low = left < above ? left : above;
  const PngLanes high = left > above ? left : above;
  return threshold > low ? (high > threshold ? corner : low) : high;
}

// Filters treat each channel alone, so they can be undone after the channels are put in our order.
template <PngFilter kFilter>
void unfilterRow(const std::uint8_t* filtered, int channels, const std::uint32_t* previous,
                 std::span<std::uint32_t> row) {
  const std::uint32_t opaque = argb::withAlpha(0, channels == 3 ? 255 : 0);
  PngLanes left{};
  PngLanes corner{};
  for (std::uint32_t& pixel : row) {
    const PngLanes above = widenPixel(*previous++);
    const PngLanes residual = widenPixel(std::rotr(pngWordAt(filtered), 8));
    left = (residual + predictPixel<kFilter>(left, above, corner)) & 0xFF;
    pixel = narrowPixel(left) | opaque;
    corner = above;
    filtered += channels;
  }
}

// These two filters make no pixel wait for its neighbour, so four go at once.
template <PngFilter kFilter>
void unfilterRowByFours(const std::uint8_t* filtered, int channels, const std::uint32_t* previous,
                        std::span<std::uint32_t> row) {
  const std::uint32_t opaque = argb::withAlpha(0, channels == 3 ? 255 : 0);
  for (; row.size() >= 4; row = row.subspan(4), previous += 4, filtered += 4 * channels) {
    const auto wordAt = [&](int pixel) {
      std::uint32_t word = 0;
      std::memcpy(&word, filtered + pixel * channels, sizeof word);
      return word;
    };
    const PngWords rgba{wordAt(0), wordAt(1), wordAt(2), wordAt(3)};
    const PngWords redAndBlue = rgba & 0xFF00FF;
    PngBytes above{};
    if (kFilter == kPngUp) std::memcpy(&above, previous, sizeof above);
    const auto residual = std::bit_cast<PngBytes>((rgba & 0xFF00FF00) | redAndBlue << 16 | redAndBlue >> 16);
    const PngWords pixels = std::bit_cast<PngWords>(residual + above) | opaque;
    std::memcpy(row.data(), &pixels, sizeof pixels);
  }
  unfilterRow<kFilter>(filtered, channels, previous, row);
}

}  // namespace

bool isPlainPng(std::span<const std::uint8_t> file) { return !imageChunksOf(file).empty(); }

// Fresh memory costs as much as decoding, so the filtered rows go at the end of the image's own, with
// room enough that finished rows never catch up with them. The last word is there to be read past RGB.
std::size_t wordsToDecodePng(int width, int height) { return (std::size_t{1} + width) * (1 + height); }

bool decodeTruecolourPng(std::span<const std::uint8_t> file, int width, int height, int channels,
                         std::span<std::uint32_t> room) {
  if constexpr (std::endian::native != std::endian::little) return false;
  const auto chunks = imageChunksOf(file);
  if (chunks.empty() || room.size() < wordsToDecodePng(width, height)) return false;
  std::vector<std::uint8_t> joined;
  for (std::size_t i = 0; chunks.size() > 1 && i < chunks.size(); ++i) {
    joined.reserve(file.size());
    joined.insert(joined.end(), chunks[i].begin(), chunks[i].end());
  }

  const std::size_t columns = width;
  const std::size_t stride = 1 + columns * channels;
  std::uint8_t* filtered =
      reinterpret_cast<std::uint8_t*>(&room[wordsToDecodePng(width, height) - 1]) - stride * height;
  if (!inflatePngRows(chunks.size() > 1 ? joined : chunks[0], {filtered, stride * height})) return false;

  constexpr decltype(&unfilterRow<kPngNone>) kUnfilter[] = {unfilterRowByFours<kPngNone>,
                                                            unfilterRow<kPngSub>, unfilterRowByFours<kPngUp>,
                                                            unfilterRow<kPngAverage>, unfilterRow<kPngPaeth>};
  std::fill_n(room.begin(), columns, 0);  // the first row stands for the one above it
  for (int y = 0; y < height; ++y, filtered += stride) {
    if (filtered[0] > kPngPaeth) return false;
    const std::uint32_t* previous = &room[y > 0 ? (y - 1) * columns : 0];
    kUnfilter[filtered[0]](filtered + 1, channels, previous, room.subspan(y * columns, columns));
  }
  return true;
}

std::optional<BitmapData> decodeTruecolourPng(std::span<const std::uint8_t> file, int width, int height,
                                              int channels) {
  BitmapData image;
  image.pixels.resize(wordsToDecodePng(width, height));
  if (!decodeTruecolourPng(file, width, height, channels, image.pixels)) return std::nullopt;
  image.width = width;
  image.height = height;
  image.pixels.resize(static_cast<std::size_t>(width) * height);
  return image;
}

}  // namespace s3dref
