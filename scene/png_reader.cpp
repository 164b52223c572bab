#include <fmt/core.h>
#include <spng.h>

#include <memory>
#include <new>

#include "scene/files.h"
#include "scene/image_file.h"

namespace s3dref::scene {

BitmapData decodePng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
  if (!decoder) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status != 0) throw FileError(name, fmt::format("not a valid PNG file: {}", spng_strerror(status)));
  };
  spng_ihdr header{};
  check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
  check(spng_get_ihdr(decoder.get(), &header));
  if (header.width > kMaxImageSide || header.height > kMaxImageSide ||
      std::int64_t{header.width} * header.height > kMaxImagePixels) {
    throw FileError(name, fmt::format("{}x{} is too large an image", header.width, header.height));
  }
  BitmapData image(static_cast<int>(header.width), static_cast<int>(header.height));
  std::vector<std::uint16_t> samples(image.pixels.size() * 4);
  check(spng_decode_image(decoder.get(), samples.data(), samples.size() * 2, SPNG_FMT_RGBA16,
                          SPNG_DECODE_TRNS));
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const auto channel = [&](int index) { return (samples[4 * i + index] + 128U) / 257; };
    image.pixels[i] = channel(3) << 24 | channel(0) << 16 | channel(1) << 8 | channel(2);
  }
  return image;
}

BitmapData readPng(const std::filesystem::path& path) { return decodePng(readFile(path), path); }

}  // namespace s3dref::scene
