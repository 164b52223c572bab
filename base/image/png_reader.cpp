#include <fmt/format.h>
#include <spng.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "base/image/image_formats.h"
#include "base/image/png_chunks.h"
#include "base/image/png_truecolour.h"
#include "base/limits.h"
#include "base/os/files.h"
#include "rasterizer/argb.h"

namespace s3dref {
namespace {

constexpr std::size_t kMaxPngMetadataBytes = std::size_t{64} << 20;
constexpr std::size_t kLongestPngChunk = 0x7FFFFFFF;

void checkPngStatus(spng_ctx* decoder, int status, const std::filesystem::path& name) {
  if (status == 0) return;
  if (status == SPNG_ESIGNATURE) throw FileError(name, "not a PNG file");
  if (status == SPNG_ECHUNK_LIMITS) {
    // The count is libspng's own limit, which version 0.7.3 refuses to raise.
    std::size_t limit = 0;
    spng_get_chunk_limits(decoder, &limit, &limit);
    throw FileError(name, "its metadata goes past 1000 chunks, or " + describeLimit(limit, "bytes"));
  }
  throw FileError(name, fmt::format("not a valid PNG file: {}", spng_strerror(status)));
}

void checkPngSize(const spng_ihdr& header, std::size_t fileBytes, const std::filesystem::path& name,
                  Limits limits) {
  checkImageSize(header.width, header.height, name, limits);
  const std::int64_t pixels = std::int64_t{header.width} * header.height;
  constexpr std::size_t kBestDeflateRatio = 1032;
  if (static_cast<std::size_t>(pixels) * header.bit_depth / 8 > fileBytes * kBestDeflateRatio) {
    throw FileError(name,
                    fmt::format("not a valid PNG file: too short for {}x{}", header.width, header.height));
  }
}

template <class Sample>
std::vector<Sample> decodeSamples(spng_ctx* decoder, std::size_t pixels, const std::filesystem::path& name) {
  std::vector<Sample> samples(pixels * 4);
  const int format = sizeof(Sample) == 1 ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16;
  checkPngStatus(
      decoder,
      spng_decode_image(decoder, samples.data(), samples.size() * sizeof(Sample), format, SPNG_DECODE_TRNS),
      name);
  checkPngStatus(decoder, spng_decode_chunks(decoder),
                 name);  // the last checksum of the pixels is still unread
  for (std::size_t i = 0; i < samples.size(); i += 4) std::swap(samples[i], samples[i + 2]);
  return samples;
}

template <class Sample>
void roundSamples(const std::vector<Sample>& samples, BitmapData& image) {
  constexpr std::uint32_t kStep = sizeof(Sample) == 1 ? 1 : 257;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const auto level = [&](int channel) { return (samples[4 * i + channel] + kStep / 2) / kStep; };
    image.pixels[i] = argb::pack(level(2), level(1), level(0), level(3));
  }
}

using PngDecoder = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngDecoder newPngDecoder() {
  PngDecoder decoder(spng_ctx_new(0), spng_ctx_free);
  if (!decoder) throw std::bad_alloc();
  return decoder;
}

int readPngHeader(const PngDecoder& decoder, std::span<const std::uint8_t> file, spng_ihdr& header) {
  const int status = spng_set_png_buffer(decoder.get(), file.data(), file.size());
  return status != 0 ? status : spng_get_ihdr(decoder.get(), &header);
}

// Of 8-bit RGB or RGBA that is not interlaced; 0 for any other kind.
int truecolourChannelsOf(const spng_ihdr& header) {
  if (header.bit_depth != 8 || header.interlace_method != SPNG_INTERLACE_NONE) return 0;
  if (header.color_type == SPNG_COLOR_TYPE_TRUECOLOR) return 3;
  return header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4 : 0;
}

ExactImage decodeFirstPngPicture(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                                 Limits limits) {
  if (bytes.empty()) throw FileError(name, "not a PNG file: it is empty");
  const PngDecoder decoder = newPngDecoder();
  // libspng inflates and keeps text and colour profiles, by default without end.
  const std::size_t metadataLimit = limits.raised(kMaxPngMetadataBytes, kLongestPngChunk);
  checkPngStatus(decoder.get(), spng_set_chunk_limits(decoder.get(), metadataLimit, metadataLimit), name);
  // By default it drops a damaged ancillary chunk in silence, and tRNS is one.
  checkPngStatus(decoder.get(), spng_set_crc_action(decoder.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR), name);
  spng_ihdr header{};
  checkPngStatus(decoder.get(), readPngHeader(decoder, bytes, header), name);
  checkPngSize(header, bytes.size(), name, limits);
  const int width = static_cast<int>(header.width);
  const int height = static_cast<int>(header.height);

  if (const int channels = truecolourChannelsOf(header); channels > 0) {
    if (auto image = decodeTruecolourPng(bytes, width, height, channels)) return {std::move(*image)};
  }

  ExactImage image{BitmapData(width, height)};
  const std::size_t pixels = image.rounded.pixels.size();
  if (header.bit_depth <= 8) {
    roundSamples(decodeSamples<std::uint8_t>(decoder.get(), pixels, name), image.rounded);
    return image;
  }
  auto samples = decodeSamples<std::uint16_t>(decoder.get(), pixels, name);
  roundSamples(samples, image.rounded);
  if (std::any_of(samples.begin(), samples.end(), [](std::uint16_t sample) { return sample % 257 != 0; })) {
    image.deepSamples = std::move(samples);
  }
  return image;
}

}  // namespace

StoredImage decodeStoredPng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                            Limits limits) {
  StoredImage stored{decodeFirstPngPicture(bytes, name, limits)};
  forEachPngChunk(bytes, [&](const PngChunk& chunk) {
    if (chunk.type == "eXIf") stored.exif.assign(chunk.data.begin(), chunk.data.end());
    const bool countsFrames = chunk.type == "acTL" && chunk.data.size() >= 4;
    if (chunk.type == "fdAT" || (countsFrames && pngWordAt(chunk.data.data()) > 1))
      stored.hasMorePictures = true;
    return true;
  });
  return stored;
}

std::uint64_t pixelCountOfPng(std::span<const std::uint8_t> file, Limits limits) {
  spng_ihdr header{};
  if (readPngHeader(newPngDecoder(), file, header) != 0) return 0;
  const std::uint64_t pixels = std::uint64_t{header.width} * header.height;
  return pixels > maxImagePixels(limits) ? 0 : pixels;
}

std::optional<TruecolourPng> findTruecolourPng(std::span<const std::uint8_t> file,
                                               const std::filesystem::path& name, Limits limits) {
  spng_ihdr header{};
  if (readPngHeader(newPngDecoder(), file, header) != 0 || truecolourChannelsOf(header) == 0 ||
      !isPlainPng(file))
    return std::nullopt;
  checkPngSize(header, file.size(), name, limits);
  return TruecolourPng{static_cast<int>(header.width), static_cast<int>(header.height),
                       truecolourChannelsOf(header)};
}

// The packed bytes depend on libdeflate's version, so encoding the picture again would not tell.
bool isOwnSmallPng(std::span<const std::uint8_t> file) {
  // One IDAT chunk follows the header, and its zlib stream says that it was packed as hard as can be.
  std::vector<PngChunk> chunks;
  const bool whole = forEachPngChunk(file, [&](const PngChunk& chunk) {
    chunks.push_back(chunk);
    return chunks.size() <= 3;
  });
  spng_ihdr header{};
  if (!whole || chunks.size() != 3 || !asCharacters(file).ends_with("IEND\xAE\x42\x60\x82") ||
      !asCharacters(chunks[1].data).starts_with("\x78\xDA") ||
      readPngHeader(newPngDecoder(), file, header) != 0 ||
      std::int64_t{header.width} * header.height > kMaxImagePixels) {
    return false;
  }
  const std::size_t stride = 1 + std::size_t{header.width} * truecolourChannelsOf(header);
  std::vector<std::uint8_t> rows(stride * header.height);
  bool allUp = inflatePngRows(chunks[1].data, rows);
  for (std::size_t at = 0; at < rows.size(); at += stride) allUp &= rows[at] == SPNG_FILTER_UP;
  return allUp;
}

}  // namespace s3dref
