#include "oracle/range/shading/storage.h"

#include "rasterizer/fast/storage.h"
#include "rasterizer/rules/addressing.h"

namespace s3dref::oracle::range {

RangeTexture::RangeTexture(const raster::Texture& texture)
    : twin(std::make_shared<raster::Texture>(raster::Texture{texture.format, texture.width, texture.height,
                                                             texture.levelCount, texture.faceCount})),
      shape_{texture.format == raster::TexelFormat::rgbaHalf ? texture.format : raster::TexelFormat::bgra8,
             texture.width, texture.height, texture.levelCount, texture.faceCount} {
  if (texture.format != raster::TexelFormat::bgra8) low_.emplace(shape_);
  // It has no alpha to be 0, even before anything is drawn into it.
  for (int face = 0; texture.format == raster::TexelFormat::bgr565 && face < texture.faceCount; ++face) {
    low_->write(face, 0, raster::blankTexels(texture.format, texture.width, texture.height));
    written_ = true;
  }
}

raster::TextureStore& RangeTexture::low() { return low_ ? *low_ : raster::fast::storeOf(twin); }

void RangeTexture::write(int face, int level, const raster::Texels& texels, const Allowances& allowed) {
  if (low_ || texels.origin != raster::Texels::Origin::exact) {
    UploadedRange range = rangeOfUpload(texels, allowed);
    if (range.high) separateEnds();
    if (high_) high_->write(face, level, range.high ? std::move(*range.high) : range.low);
    low().write(face, level, std::move(range.low));
  }
  if (level == 0) colours[face] = {};
  written_ = true;
  extremes_.clear();
}

std::array<std::uint8_t*, 2> RangeTexture::renderInto(int face) {
  separateEnds();
  rendered_ = isInUse = true;
  extremes_.clear();
  return {low().renderInto(face), high().renderInto(face)};
}

void RangeTexture::separateEnds() {
  raster::TextureStore& original = low();
  for (std::optional<raster::TextureStore>* end : {&low_, &high_}) {
    if (*end) continue;
    raster::TextureStore& copy = end->emplace(shape_);
    for (int face = 0; face < shape_.faceCount && written_; ++face) {
      for (int level = 0; level < shape_.levelCount; ++level)
        copy.write(face, level, original.read(face, level));
    }
  }
}

ColourRange RangeTexture::extremes(int firstLevel, int lastLevel) {
  const std::lock_guard lock(extremesMutex_);
  ColourRange all = extremesOf(firstLevel);
  for (int level = firstLevel + 1; level <= lastLevel; ++level) all = hull(all, extremesOf(level));
  return all;
}

ColourRange RangeTexture::extremesOf(int level) {
  const auto [entry, isNew] = extremes_.try_emplace(level);
  if (!isNew) return entry->second;
  const raster::SampledTexture lows = low().sampledAs({});
  const raster::SampledTexture highs = high().sampledAs({});
  const int count = shape_.levelWidth(level) * shape_.levelHeight(level);
  std::optional<ColourRange> all;
  for (int face = 0; face < shape_.faceCount; ++face) {
    low().settle(face, level);
    high().settle(face, level);
    const std::size_t first =
        face * lows.faceStride + raster::levelStart(shape_.width * shape_.height, level);
    const std::size_t offset = first * raster::bytesPerTexel(lows.format);
    const ColourRange own = extremesOfTexels(isHalf(), lows.texels + offset, highs.texels + offset, count);
    all = hull(all.value_or(own), own);
  }
  return entry->second = all.value();
}

}  // namespace s3dref::oracle::range
