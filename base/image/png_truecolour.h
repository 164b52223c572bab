#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "base/limits.h"
#include "s3dref/bitmap_data.h"

namespace s3dref {

// The short way through a PNG file of the kind that screenshots are: 8-bit RGB (3 `channels`) or RGBA (4),
// not interlaced. It inflates with libdeflate, which the general decoder cannot use, and gives nothing if
// the file is in any way unusual or damaged. On the textures of recorded games it was measured at 2.9 times
// the speed of libspng 0.7.3, and on screenshots at 3.5; below 1.3 it would not be worth having.
std::optional<BitmapData> decodeTruecolourPng(std::span<const std::uint8_t> file, int width, int height,
                                              int channels);
// The same into the start of `room`, if that has at least wordsToDecodePng.
bool decodeTruecolourPng(std::span<const std::uint8_t> file, int width, int height, int channels,
                         std::span<std::uint32_t> room);
std::size_t wordsToDecodePng(int width, int height);

// Whether its chunks are all there, with the right checksums, and of the kinds that the short way knows.
bool isPlainPng(std::span<const std::uint8_t> file);

struct TruecolourPng {
  int width;
  int height;
  int channels;
};

// Of a plain file of that kind, without decoding it. Throws FileError for a size that the decoder refuses.
std::optional<TruecolourPng> findTruecolourPng(std::span<const std::uint8_t> file,
                                               const std::filesystem::path& name, Limits limits);

}  // namespace s3dref
