// The four classes of texture.
#include <fmt/format.h>

#include "agal_vm/float_mode.h"
#include "stage3d/atf/atf.h"
#include "stage3d/state/access.h"
#include "stage3d/state/bitmaps.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

struct MipLevel {
  int face;
  int number;
  int width;
  int height;
};

MipLevel findLevel(const TextureState& texture, unsigned side, unsigned miplevel) {
  if (side >= static_cast<unsigned>(texture.faceCount()))
    throw flashError(3673, fmt::format("it is {}", side));
  if (miplevel >= static_cast<unsigned>(texture.levelCount())) {
    throw flashError(3674, fmt::format("it is {}; a {}x{} texture has levels 0 to {}", miplevel,
                                       texture.width, texture.height, texture.levelCount() - 1));
  }
  const int level = static_cast<int>(miplevel);
  return {static_cast<int>(side), level, texture.storage->levelWidth(level),
          texture.storage->levelHeight(level)};
}

atf::Storage atfStorageOf(TextureFormat format) {
  switch (format) {
    case TextureFormat::bgra: return atf::Storage::bgra;
    case TextureFormat::compressed: return atf::Storage::compressed;
    case TextureFormat::compressedAlpha: return atf::Storage::compressedAlpha;
    default: return atf::Storage::other;
  }
}

// What the texture makes of uploaded texels.
raster::Texels inFormatOf(const TextureState& texture, raster::Texels texels) {
  const DefaultFloatMode floatMode;
  const bool compressed = isCompressed(texture.format);
  if (!compressed && texels.format == texture.storage->format) return texels;
  texels = raster::unpacked(std::move(texels));
  raster::Texels result = compressed ? atf::throughDxt(texels, atfStorageOf(texture.format))
                                     : raster::convert(texels, texture.storage->format);
  result.origin = compressed ? raster::Texels::Origin::encoded : raster::Texels::Origin::narrowed;
  result.source = std::move(texels.bytes);
  return result;
}

void storeLevel(TextureState& texture, int face, int level, const auto& makeTexels) {
  if (ContextState& context = *texture.context; !context.discardsTexels) {
    context.engine().write(texture.storage, face, level,
                           context.keepsPacked ? makeTexels() : raster::unpacked(makeTexels()));
  }
  texture.filledLevels[face] |= 1U << level;
  texture.countedLevels |= 1U << level;
  if (level == 0 && !texture.isCube()) texture.cleared = true;
}

void reportUpload(TextureState& texture, const MipLevel& level, const BitmapData& source) {
  CallReporter& report = texture.context->report;
  if (texture.isCube()) return report(calls::UploadCubeBitmap{&source, level.face, level.number}, &texture);
  if (texture.hasMipmaps()) return report(calls::UploadBitmap{&source, level.number}, &texture);
  if (texture.kind == ResourceKind::videoTexture) return report(calls::UploadVideoFrame{&source}, &texture);
  report(calls::UploadRectangleBitmap{&source}, &texture);
}

void reportUpload(TextureState& texture, const MipLevel& level, ByteSpan bytes) {
  CallReporter& report = texture.context->report;
  if (texture.isCube()) return report(calls::UploadCubeTexels{bytes, 0, level.face, level.number}, &texture);
  if (texture.hasMipmaps()) return report(calls::UploadTexels{bytes, 0, level.number}, &texture);
  report(calls::UploadRectangleTexels{bytes, 0}, &texture);
}

// Null for a bitmap that has its pixels.
const raster::Texels::Unpack* unpackerOf(const ContextState& context, const BitmapData& bitmap) {
  if (context.packedBitmaps == nullptr) return nullptr;
  const auto found = context.packedBitmaps->find(&bitmap);
  return found != context.packedBitmaps->end() ? &found->second : nullptr;
}

raster::Texels texelsFor(const MipLevel& level, const BitmapData& bitmap,
                         const raster::Texels::Unpack* unpack) {
  if (unpack == nullptr) return texelsFrom(bitmap, level.width, level.height);
  raster::Texels packed{raster::TexelFormat::bgra8, bitmap.width, bitmap.height, {}};
  packed.unpack = *unpack;
  if (bitmap.width == level.width && bitmap.height == level.height) return packed;
  return texelsFrom(bitmapFrom(raster::unpacked(std::move(packed))), level.width, level.height);
}

void uploadBitmap(const TextureBase& handle, const BitmapData& source, unsigned side, unsigned miplevel) {
  auto& texture = Access::self<TextureState>(handle);
  if (!texture.takesUploads()) return;
  const MipLevel level = findLevel(texture, side, miplevel);
  const raster::Texels::Unpack* unpack = unpackerOf(*texture.context, source);
  if (unpack == nullptr) checkBitmap(source);
  reportUpload(texture, level, source);
  storeLevel(texture, level.face, level.number,
             [&] { return inFormatOf(texture, texelsFor(level, source, unpack)); });
}

ByteSpan bytesAfter(ByteSpan data, std::size_t offset) { return data.subspan(std::min(offset, data.size())); }

void uploadTexelBytes(const TextureBase& handle, ByteSpan data, unsigned side, unsigned miplevel) {
  auto& texture = Access::self<TextureState>(handle);
  if (!texture.takesUploads()) return;
  const MipLevel level = findLevel(texture, side, miplevel);
  const raster::TexelFormat format = texture.storage->format;
  const std::size_t size =
      static_cast<std::size_t>(level.width) * level.height * raster::bytesPerTexel(format);
  if (data.size() < size) {
    throw flashError(3669, fmt::format("a {}x{} level needs {} bytes, and {} follow the offset", level.width,
                                       level.height, size, data.size()));
  }
  const ByteSpan bytes = data.first(size);
  reportUpload(texture, level, bytes);
  storeLevel(texture, level.face, level.number, [&] {
    return inFormatOf(texture, {format, level.width, level.height, {bytes.begin(), bytes.end()}});
  });
}

void uploadAtf(const TextureBase& handle, ByteSpan file, bool async) {
  auto& texture = Access::self<TextureState>(handle);
  if (!texture.takesUploads()) return;
  bool failsAsEvent = false;
  try {
    atf::checkEnvelope(file);
    failsAsEvent = async;
    const atf::Target target{atfStorageOf(texture.format), texture.width, texture.height, texture.isCube()};
    for (atf::Level& level : atf::decode(file, target, texture.context->options.blocks)) {
      storeLevel(texture, level.side, level.level, [&] { return std::move(level.texels); });
    }
    CallReporter& report = texture.context->report;
    texture.isCube() ? report(calls::UploadCubeAtf{file, 0}, &texture)
                     : report(calls::UploadAtf{file, 0}, &texture);
  } catch (const atf::Failure& failure) {
    if (!failsAsEvent) throw flashError(failure.number, failure.what());
    texture.context->warn(flashError(failure.number, failure.what()));
  }
}

void checkAsyncLevel(const TextureBase& handle, unsigned miplevel) {
  if (Access::self<TextureState>(handle).takesUploads() && miplevel > 0) {
    throw flashError(3791, fmt::format("it is {}", miplevel));
  }
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

BitmapData TextureBase::readPixels(unsigned side, unsigned miplevel) const {
  const auto& texture = Access::self<TextureState>(*this);
  if (!texture.alive()) throw flashError(3694, "the texture or its context is disposed");
  if (!texture.storage) return {};
  const MipLevel level = findLevel(texture, side, miplevel);
  return bitmapFrom(texture.context->engine().read(texture.storage, level.face, level.number));
}

std::uint64_t TextureBase::bytesAs(TextureFormat format) const {
  return Access::self<TextureState>(*this).bytesAs(accepted(format, "textureFormat"));
}

void Texture::uploadFromBitmapData(const BitmapData& source, unsigned miplevel) {
  uploadBitmap(*this, source, 0, miplevel);
}

void Texture::uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset, unsigned miplevel) {
  uploadTexelBytes(*this, bytesAfter(data, byteArrayOffset), 0, miplevel);
}

void Texture::uploadCompressedTextureFromByteArray(ByteSpan data, std::size_t byteArrayOffset, bool async) {
  uploadAtf(*this, bytesAfter(data, byteArrayOffset), async);
}

void Texture::uploadFromBitmapDataAsync(const BitmapData& source, unsigned miplevel) {
  checkAsyncLevel(*this, miplevel);
  uploadFromBitmapData(source, miplevel);
}

void Texture::uploadFromByteArrayAsync(ByteSpan data, std::size_t byteArrayOffset, unsigned miplevel) {
  checkAsyncLevel(*this, miplevel);
  uploadFromByteArray(data, byteArrayOffset, miplevel);
}

void CubeTexture::uploadFromBitmapData(const BitmapData& source, unsigned side, unsigned miplevel) {
  uploadBitmap(*this, source, side, miplevel);
}

void CubeTexture::uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset, unsigned side,
                                      unsigned miplevel) {
  uploadTexelBytes(*this, bytesAfter(data, byteArrayOffset), side, miplevel);
}

void CubeTexture::uploadCompressedTextureFromByteArray(ByteSpan data, std::size_t byteArrayOffset,
                                                       bool async) {
  uploadAtf(*this, bytesAfter(data, byteArrayOffset), async);
}

void RectangleTexture::uploadFromBitmapData(const BitmapData& source) { uploadBitmap(*this, source, 0, 0); }

void RectangleTexture::uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset) {
  uploadTexelBytes(*this, bytesAfter(data, byteArrayOffset), 0, 0);
}

void VideoTexture::uploadFrame(const BitmapData& frame) {
  auto& texture = Access::self<TextureState>(*this);
  if (!texture.takesUploads()) return;
  checkBitmap(frame);
  if (std::max(frame.width, frame.height) > kMaxVideoSide) {
    throw flashError(3683, fmt::format("the frame is {}x{}", frame.width, frame.height), {kMaxVideoSide});
  }
  if (frame.width != texture.width || frame.height != texture.height) {
    texture.width = frame.width;
    texture.height = frame.height;
    texture.allocate();
  }
  uploadBitmap(*this, madeOpaque(frame), 0, 0);
}

}  // namespace s3dref
