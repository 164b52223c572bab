#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace s3dref::raster {

// How texels lie in memory, as little-endian words. Compressed textures arrive decoded, as bgra8.
enum class TexelFormat : std::uint8_t {
  bgra8,     // 0xAARRGGBB
  bgr565,    // red in the high bits
  bgra4444,  // 0xARGB
  rgbaHalf,  // four binary16, red first
};

constexpr int bytesPerTexel(TexelFormat format) {
  if (format == TexelFormat::rgbaHalf) return 8;
  return format == TexelFormat::bgra8 ? 4 : 2;
}

// One level of one face: tightly packed rows, top row first.
struct Texels {
  // How they were made, where another runtime may make others of the same upload.
  enum class Origin : std::uint8_t { exact, narrowed, encoded, dxt1, dxt5, lossyAlpha };

  TexelFormat format = TexelFormat::bgra8;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
  Origin origin = Origin::exact;
  std::vector<std::uint8_t> source = {};  // the bgra8 that was narrowed or encoded, or the DXT blocks

  // While they are still packed, this stands in for `bytes`. It puts the texels at the start of `room`, and
  // may spoil the rest. Only an engine that keeps its textures in a TextureStore takes such texels.
  using Unpack = std::function<void(std::span<std::uint8_t> room)>;
  Unpack unpack = nullptr;
};

Texels unpacked(Texels texels);

// Transparent black (black for bgr565).
Texels blankTexels(TexelFormat format, int width, int height);

// Narrowing rounds to nearest, but to a half float toward zero. Half floats are clamped to 0..1 on the way
// to any other format.
Texels convert(Texels texels, TexelFormat format);

}  // namespace s3dref::raster
