#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <stdexcept>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "base/os/output_name.h"

namespace s3dref {
namespace {

// stb's settings are global variables, so each thread keeps its own effort here.
thread_local PngEffort currentPngEffort = PngEffort::fast;

unsigned char* deflateForStb(unsigned char* bytes, int size, int* packedSize, int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(currentPngEffort == PngEffort::fast ? 1 : 9), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* packed = static_cast<unsigned char*>(std::malloc(bound));
  if (packed != nullptr) {
    *packedSize = static_cast<int>(libdeflate_zlib_compress(compressor.get(), bytes, size, packed, bound));
  }
  return packed;
}

}  // namespace
}  // namespace s3dref

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS s3dref::deflateForStb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb/stb_image_write.h>

#include "rasterizer/argb.h"

namespace s3dref {
namespace {

template <int kChannels>
std::vector<std::uint8_t> samplesForPng(const BitmapData& image) {
  std::vector<std::uint8_t> samples(image.pixels.size() * kChannels);
  std::uint8_t* out = samples.data();
  for (const std::uint32_t pixel : image.pixels) {
    for (int channel = 0; channel < kChannels; ++channel) *out++ = argb::level(pixel, channel);
  }
  return samples;
}

}  // namespace

std::vector<std::uint8_t> encodePng(const BitmapData& image, PngEffort effort) {
  if (image.pixels.empty()) throw std::invalid_argument("a PNG file cannot hold an empty image");
  if (image.width < 0 || std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    throw std::invalid_argument(fmt::format("an image of {}x{} cannot have {} pixels", image.width,
                                            image.height, image.pixels.size()));
  }
  if (std::ssize(image.pixels) > kMaxImagePixels)  // stb counts bytes in an int
    throw std::invalid_argument("an image of more than 16384x16384 pixels cannot be written");
  // Left alone, stb tries five filters on each row. "Up" alone is far quicker and nearly as small. The HTML
  // report's decoder knows no other.
  [[maybe_unused]] static const int kFilterUp = stbi_write_force_png_filter = 2;
  currentPngEffort = effort;

  const bool opaque =
      std::ranges::all_of(image.pixels, [](std::uint32_t pixel) { return argb::isOpaque(pixel); });
  const auto samples = opaque ? samplesForPng<3>(image) : samplesForPng<4>(image);
  const auto append = [](void* context, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::uint8_t>*>(context);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  const int channels = opaque ? 3 : 4;
  std::vector<std::uint8_t> file;
  if (stbi_write_png_to_func(append, &file, image.width, image.height, channels, samples.data(),
                             image.width * channels) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

void writePng(const std::filesystem::path& path, const BitmapData& image, PngEffort effort) {
  requireNameFor(OutputFormat::png, path);
  writeFile(path, encodePng(image, effort));
}

}  // namespace s3dref
