#include "rasterizer/rules/texture_store.h"

#include "agal_vm/float_mode.h"
#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster {

TextureStore::TextureStore(const Texture& texture)
    : texture_(texture),
      format_(texture.format),
      faceStride_(levelStart(texture.width * texture.height, texture.levelCount - 1) +
                  static_cast<int>(texelCount(texture.levelCount - 1))),
      memory_(static_cast<std::size_t>(faceStride_) * texture.faceCount * bytesPerTexel(format_)) {}

std::size_t TextureStore::texelCount(int level) const {
  return static_cast<std::size_t>(texture_.levelWidth(level)) * texture_.levelHeight(level);
}

std::uint8_t* TextureStore::address(int face, int level) {
  const std::size_t start = face * faceStride_ + levelStart(texture_.width * texture_.height, level);
  return memory_.data() + start * bytesPerTexel(format_);
}

void TextureStore::write(int face, int level, Texels texels) {
  const DefaultFloatMode floatMode;
  refreshMipmaps();
  texels = convert(std::move(texels), format_);
  if (format_ == TexelFormat::rgbaHalf) {
    // One bit pattern for NaN, so that it does not matter whether arithmetic has touched a texel.
    for (std::size_t i = 0; i < texelCount(level); ++i) {
      storeTexel(format_, address(face, level), i,
                 packHalves(unpackHalves(loadTexel(format_, texels.bytes.data(), i))));
    }
  } else {
    std::memcpy(address(face, level), texels.bytes.data(), texels.bytes.size());
  }
}

Texels TextureStore::read(int face, int level) {
  if (level > 0) refreshMipmaps();
  const std::uint8_t* first = address(face, level);
  return {format_, texture_.levelWidth(level), texture_.levelHeight(level),
          std::vector(first, first + texelCount(level) * bytesPerTexel(format_))};
}

SampledTexture TextureStore::sampledAs(const SamplerBinding& binding) {
  const bool mipmapped = binding.state.mipFilter != MipFilter::mipnone;
  if (mipmapped) refreshMipmaps();
  return {.texels = memory_.data(),
          .format = format_,
          .width = texture_.width,
          .height = texture_.height,
          .faceStride = faceStride_,
          .finestLevel = binding.finestLevel,
          .lastLevel = mipmapped ? texture_.levelCount - 1 : binding.finestLevel,
          .cube = texture_.faceCount > 1,
          .state = binding.state};
}

std::uint8_t* TextureStore::renderInto(int face) {
  if (bytesPerTexel(format_) == 2) widenToBgra8();
  staleMipmaps_.set(face);
  return address(face, 0);
}

void TextureStore::touchMemory(int face) {
  constexpr std::size_t kPageBytes = 4096;
  volatile std::uint8_t* bytes = address(face, 0);
  for (std::size_t i = 0; i < texelCount(0) * bytesPerTexel(format_); i += kPageBytes) bytes[i] = bytes[i];
}

void TextureStore::widenToBgra8() {
  const std::size_t count = static_cast<std::size_t>(faceStride_) * texture_.faceCount;
  ZeroedMemory wide(4 * count);
  for (std::size_t i = 0; i < count; ++i) {
    storeTexel(TexelFormat::bgra8, wide.data(), i, loadTexel(format_, memory_.data(), i));
  }
  memory_ = std::move(wide);
  format_ = TexelFormat::bgra8;
}

void TextureStore::refreshMipmaps() {
  if (staleMipmaps_.none()) return;
  const DefaultFloatMode floatMode;
  for (int face = 0; face < texture_.faceCount; ++face) {
    for (int level = 1; staleMipmaps_[face] && level < texture_.levelCount; ++level) halve(face, level);
  }
  staleMipmaps_.reset();
}

// A 2x2 box filter of the level above. A side of one texel counts twice.
void TextureStore::halve(int face, int level) {
  const std::uint8_t* above = address(face, level - 1);
  std::uint8_t* texels = address(face, level);
  const int aboveWidth = texture_.levelWidth(level - 1);
  const int across = aboveWidth > 1 ? 1 : 0;
  const int down = texture_.levelHeight(level - 1) > 1 ? aboveWidth : 0;
  const TexelFormat format = format_;
  const int width = texture_.levelWidth(level);
  const int height = texture_.levelHeight(level);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int first = 2 * (y * aboveWidth + x);
      const std::array<int, 4> box = {first, first + across, first + down, first + down + across};
      const auto texelAt = [&](int i) { return loadTexel(format, above, box[i]); };
      storeTexel(format, texels, y * width + x,
                 meanTexel<std::uint32_t>(format == TexelFormat::rgbaHalf, 4, texelAt));
    }
  }
}

}  // namespace s3dref::raster
