#include "rasterizer/rules/texture_store.h"

#include "agal_vm/float_mode.h"
#include "rasterizer/rules/addressing.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster {

TextureStore::TextureStore(const Texture& texture)
    : texture_(texture),
      format_(texture.format),
      faceStride_(levelStart(texture.width * texture.height, texture.levelCount)),
      memory_(allocate(format_)) {
  std::fill_n(blankLevels_.begin(), texture.faceCount, (1U << texture.levelCount) - 1);
}

std::unique_ptr<TextureStore::CacheLine[]> TextureStore::allocate(TexelFormat format) const {
  const std::size_t bytes =
      static_cast<std::size_t>(faceStride_) * texture_.faceCount * bytesPerTexel(format);
  return std::make_unique_for_overwrite<CacheLine[]>((bytes + ZeroedMemory::kSlack) / sizeof(CacheLine) + 1);
}

std::size_t TextureStore::texelCount(int level) const {
  return static_cast<std::size_t>(texture_.levelWidth(level)) * texture_.levelHeight(level);
}

std::uint8_t* TextureStore::address(int face, int level) {
  const std::size_t start = face * faceStride_ + levelStart(texture_.width * texture_.height, level);
  return reinterpret_cast<std::uint8_t*>(memory_.get()) + start * bytesPerTexel(format_);
}

std::span<std::uint8_t> TextureStore::roomOf(int face, int level) {
  return {address(face, level), address(face, level + 1)};
}

bool TextureStore::unpack(int face, int level, bool insists) {
  PackedLevel& packed = packed_.at({face, level});
  const auto lock =
      insists ? std::unique_lock(packed.mutex) : std::unique_lock(packed.mutex, std::try_to_lock);
  if (!lock) return false;
  try {
    if (packed.unpack) packed.unpack(roomOf(face, level));
  } catch (...) {
    if (insists) throw;
    return false;
  }
  packed.unpack = nullptr;
  packedLevels_[face] &= ~(1U << level);
  return true;
}

void TextureStore::forget(int face, int level) {
  blankLevels_[face] &= ~(1U << level);
  packedLevels_[face] &= ~(1U << level);
  packed_.erase({face, level});
}

void TextureStore::settle(int face, int level) {
  need(face, level);
  if ((blankLevels_[face] >> level & 1) == 0) return;
  forget(face, level);
  std::memset(address(face, level), 0, texelCount(level) * bytesPerTexel(format_));
}

void TextureStore::write(int face, int level, Texels texels) {
  const DefaultFloatMode floatMode;
  refreshMipmaps();
  forget(face, level);
  if (texels.unpack && texels.format == format_ && format_ != TexelFormat::rgbaHalf) {
    packed_[{face, level}].unpack = std::move(texels.unpack);
    packedLevels_[face] |= 1U << level;
    return;
  }
  texels = convert(unpacked(std::move(texels)), format_);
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
  settle(face, level);
  const std::uint8_t* first = address(face, level);
  return {format_, texture_.levelWidth(level), texture_.levelHeight(level),
          std::vector(first, first + texelCount(level) * bytesPerTexel(format_))};
}

SampledTexture TextureStore::sampledAs(const SamplerBinding& binding) {
  const bool mipmapped = binding.state.mipFilter != MipFilter::mipnone;
  if (mipmapped) refreshMipmaps();
  const int lastLevel = mipmapped ? texture_.levelCount - 1 : binding.finestLevel;
  const std::uint32_t levelsRead = (2U << lastLevel) - 1;
  std::uint32_t packedLevels = 0;
  for (int face = 0; face < texture_.faceCount; ++face) {
    while ((blankLevels_[face] & levelsRead) != 0) settle(face, std::countr_zero(blankLevels_[face]));
    packedLevels |= packedLevels_[face] & levelsRead;
  }
  return {.texels = address(0, 0),
          .format = format_,
          .width = texture_.width,
          .height = texture_.height,
          .faceStride = faceStride_,
          .finestLevel = binding.finestLevel,
          .lastLevel = lastLevel,
          .cube = texture_.faceCount > 1,
          .state = binding.state,
          .packed = packedLevels != 0 ? this : nullptr};
}

std::uint8_t* TextureStore::renderInto(int face) {
  if (bytesPerTexel(format_) == 2) widenToBgra8();
  settle(face, 0);
  staleMipmaps_.set(face);
  return address(face, 0);
}

void TextureStore::widenToBgra8() {
  auto wide = allocate(TexelFormat::bgra8);
  for (int face = 0; face < texture_.faceCount; ++face) {
    for (int level = 0; level < texture_.levelCount; ++level) {
      settle(face, level);
      const std::size_t first = (address(face, level) - address(0, 0)) / bytesPerTexel(format_);
      for (std::size_t i = first; i < first + texelCount(level); ++i)
        storeTexel(TexelFormat::bgra8, reinterpret_cast<std::uint8_t*>(wide.get()), i,
                   loadTexel(format_, address(0, 0), i));
    }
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
  forget(face, level);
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
