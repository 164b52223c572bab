#include "oracle/range/shading/storage.h"

#include "oracle/range/shading/upload.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {

RangeTexture::RangeTexture(const raster::Texture& texture)
    : twin(std::make_shared<raster::Texture>(raster::Texture{texture.format, texture.width, texture.height,
                                                             texture.levelCount, texture.faceCount})),
      shape_{texture.format == raster::TexelFormat::rgbaHalf ? texture.format : raster::TexelFormat::bgra8,
             texture.width, texture.height, texture.levelCount, texture.faceCount},
      low_(shape_) {
  // It has no alpha to be 0, even before anything is drawn into it.
  for (int face = 0; texture.format == raster::TexelFormat::bgr565 && face < texture.faceCount; ++face) {
    low_.write(face, 0, raster::blankTexels(texture.format, texture.width, texture.height));
    written_ = true;
  }
}

void RangeTexture::write(int face, int level, raster::Texels texels, const Allowances& allowed) {
  UploadedRange range = rangeOfUpload(std::move(texels), allowed);
  if (range.high) separateEnds();
  if (high_) high_->write(face, level, range.high ? std::move(*range.high) : range.low);
  low_.write(face, level, std::move(range.low));
  if (level == 0) samples[face].reset();
  written_ = true;
  extremes_.clear();
}

std::array<std::uint8_t*, 2> RangeTexture::renderInto(int face) {
  separateEnds();
  rendered_ = true;
  extremes_.clear();
  return {low_.renderInto(face), high().renderInto(face)};
}

void RangeTexture::separateEnds() {
  if (high_) return;
  high_.emplace(shape_);
  for (int face = 0; face < shape_.faceCount && written_; ++face) {
    for (int level = 0; level < shape_.levelCount; ++level) high_->write(face, level, low_.read(face, level));
  }
}

ColourRange RangeTexture::extremes(int face, int level) {
  const std::lock_guard lock(extremesMutex_);
  const auto [entry, isNew] = extremes_.try_emplace({face, level});
  if (!isNew) return entry->second;
  const raster::Texels lows = low_.read(face, level);
  const raster::Texels highs = high().read(face, level);
  for (std::size_t i = 0; i < static_cast<std::size_t>(lows.width) * lows.height; ++i) {
    const ColourRange texel = rangeOfTexels(isHalf(), raster::loadTexel(lows.format, lows.bytes.data(), i),
                                            raster::loadTexel(lows.format, highs.bytes.data(), i));
    entry->second = i == 0 ? texel : hull(entry->second, texel);
  }
  return entry->second;
}

}  // namespace s3dref::oracle::range
