#include "stage3d/atf/jpeg_xr.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/os/isolation.h"

// Last, and kept out of unity builds: it defines min, max and many more as macros.
#include <JXRGlue.h>

namespace s3dref::stage3d::atf {
namespace {

std::size_t rowBytesOf(const JpegXrImage& image) {
  constexpr std::array<std::size_t, 5> kBytesByKind{1, 2, 2, 3, 4};
  return image.width * kBytesByKind[static_cast<int>(image.kind)];
}

std::size_t bytesOf(const JpegXrImage& image) { return rowBytesOf(image) * image.height; }

bool isOfKind(const PKPixelFormatGUID& format, PixelKind kind) {
  const auto is = [&](const PKPixelFormatGUID& other) {
    return std::memcmp(&format, &other, sizeof format) == 0;
  };
  switch (kind) {
    case PixelKind::grey: return is(GUID_PKPixelFormat8bppGray);
    case PixelKind::rgb555: return is(GUID_PKPixelFormat16bppRGB555);
    case PixelKind::rgb565: return is(GUID_PKPixelFormat16bppRGB565);
    case PixelKind::bgr: return is(GUID_PKPixelFormat24bppBGR) || is(GUID_PKPixelFormat24bppRGB);
    case PixelKind::bgra: return is(GUID_PKPixelFormat32bppBGRA);
  }
  return false;
}

// After a failure nothing is released, as the process is about to end.
bool decodeImage(const JpegXrImage& image, std::span<std::uint8_t> pixels) {
  WMPStream* stream = nullptr;
  PKImageDecode* decoder = nullptr;
  if (Failed(CreateWS_Memory(&stream, const_cast<std::uint8_t*>(image.file.data()), image.file.size())) ||
      Failed(PKImageDecode_Create_WMP(&decoder)) || Failed(decoder->Initialize(decoder, stream))) {
    return false;
  }
  const WmpDEMisc& layout = decoder->WMP.wmiDEMisc;
  if (!isOfKind(decoder->guidPixFormat, image.kind) || decoder->uWidth != static_cast<U32>(image.width) ||
      decoder->uHeight != static_cast<U32>(image.height) ||
      std::size_t{layout.uImageOffset} + layout.uImageByteCount > image.file.size()) {
    return false;
  }

  constexpr U8 kColourAndAlpha = 2;  // without it libjxr leaves the alpha bytes unwritten
  if (image.kind == PixelKind::bgra) decoder->WMP.wmiSCP.uAlphaMode = kColourAndAlpha;
  if (image.kind == PixelKind::bgr) decoder->WMP.wmiI.bRGB = FALSE;
  std::vector<std::uint8_t> scratch(pixels.size());  // an overrun must not reach the shared memory
  const PKRect whole{0, 0, image.width, image.height};
  if (Failed(decoder->Copy(decoder, &whole, scratch.data(), static_cast<U32>(rowBytesOf(image)))))
    return false;
  std::copy(scratch.begin(), scratch.end(), pixels.begin());
  decoder->Release(&decoder);
  stream->Close(&stream);
  return true;
}

// Each image is its struct, and then its file.
std::vector<std::uint8_t> packImages(std::span<const JpegXrImage> images) {
  std::vector<std::uint8_t> packed;
  for (const JpegXrImage& image : images) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(&image);
    packed.insert(packed.end(), start, start + sizeof image);
    packed.insert(packed.end(), image.file.begin(), image.file.end());
  }
  return packed;
}

void decodePackedImages(Bytes packed, std::span<std::uint8_t> output) {
  while (!packed.empty()) {
    JpegXrImage image;
    std::memcpy(&image, packed.data(), sizeof image);
    image.file = packed.subspan(sizeof image, image.file.size());
    if (!decodeImage(image, output.first(bytesOf(image)))) return;
    output[bytesOf(image)] = 1;
    output = output.subspan(bytesOf(image) + 1);
    packed = packed.subspan(sizeof image + image.file.size());
  }
}

}  // namespace

// libjxr trusts its input: on damaged files it fails assertions and strays out of its buffers. So it
// runs in isolation, and sets a byte after each image's pixels once they are complete.
std::vector<std::vector<std::uint8_t>> decodeJpegXr(std::span<const JpegXrImage> images) {
  if (images.empty()) return {};
  std::size_t total = 0;
  for (const JpegXrImage& image : images) total += bytesOf(image) + 1;

  const std::chrono::seconds limit(3 + total / 1'000'000);  // many times what sound files take
  const std::vector<std::uint8_t> output = runIsolated(decodePackedImages, packImages(images), total, limit);

  Bytes results = output;
  std::vector<std::vector<std::uint8_t>> decoded;
  for (const JpegXrImage& image : images) {
    if (results[bytesOf(image)] == 0) break;
    decoded.emplace_back(results.data(), results.data() + bytesOf(image));
    results = results.subspan(bytesOf(image) + 1);
  }
  return decoded;
}

}  // namespace s3dref::stage3d::atf
