#include "backends/gl/texture.h"

namespace s3dref::backends::gl {

TextureStore::TextureStore(const raster::Texture& texture)
    : shape_(texture),
      format_(texture.format),
      storage_(storageFor(format_)),
      texture_(allocateTexture(texture, storage_)),
      faces_(texture.faceCount) {}

Image TextureStore::image(int face, int level) const {
  const GLenum target = shape_.faceCount > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
  return {target, name(), level, shape_.levelWidth(level), shape_.levelHeight(level), storage_};
}

Image TextureStore::sampleImage(int face) const {
  return {GL_RENDERBUFFER, faces_[face].sampleBuffer->name(), 0, shape_.width, shape_.height, storage_};
}

bool TextureStore::settle(int face, bool allLevels) {
  Face& state = faces_[face];
  bool worked = state.resolvePending;
  if (std::exchange(state.resolvePending, false)) blit(sampleImage(face), image(face, 0));

  for (int level = 0; level < (allLevels ? shape_.levelCount : 1); ++level) {
    const Image to = image(face, level);
    if (level > 0 && state.mipmapsStale) {
      blit(image(face, level - 1), to);
    } else if ((state.blankLevels >> level & 1) != 0) {
      to.upload(raster::blankTexels(format_, to.width, to.height));
    } else {
      continue;
    }
    state.blankLevels &= ~(1U << level);
    worked = true;
  }
  if (allLevels) state.mipmapsStale = false;
  return worked;
}

void TextureStore::write(int face, int level, raster::Texels texels) {
  Face& state = faces_[face];
  if (state.mipmapsStale) settle(face, true);
  image(face, level).upload(std::move(texels));
  state.blankLevels &= ~(1U << level);
  state.samplesValid = false;
}

raster::Texels TextureStore::read(int face, int level) {
  settle(face, level > 0);
  return raster::convert(image(face, level).download(), format_);
}

bool TextureStore::prepareForSampling(bool allLevels) {
  bool worked = false;
  for (int face = 0; face < shape_.faceCount; ++face) worked = settle(face, allLevels) || worked;
  return worked;
}

void TextureStore::changeStorage(Storage storage) {
  Object replacement = allocateTexture(shape_, storage);
  for (int face = 0; face < shape_.faceCount; ++face) {
    for (int level = 0; level < shape_.levelCount; ++level) {
      const bool blank = (faces_[face].blankLevels >> level & 1) != 0;
      if (blank && format_ != raster::TexelFormat::bgr565) continue;  // whose zero is opaque
      Image to = image(face, level);
      to.name = replacement.name();
      to.storage = storage;
      to.upload(read(face, level));
    }
  }
  texture_ = std::move(replacement);
  storage_ = storage;
  format_ = raster::TexelFormat::bgra8;
}

void TextureStore::reserve(int face, int samples) {
  const Device& device = Device::instance();
  const int driverSamples = device.driver().gpu.samplesFor(samples);
  if (format_ == raster::TexelFormat::rgbaHalf) {
    device.require(device.abilities().halfFloatTargets, "half-float render targets");
  } else if (driverSamples > 1 && storage_ != Storage::rgba8) {
    changeStorage(Storage::rgba8);  // samples cannot be BGRA, and resolve only into their own format
  } else if (format_ != raster::TexelFormat::bgra8) {
    changeStorage(storageFor(raster::TexelFormat::bgra8));
  }

  Face& state = faces_[face];
  if (driverSamples == 1 || state.sampleCount == samples) return;
  if (state.resolvePending) settle(face, false);
  state.sampleBuffer = allocateColourSamples(shape_.width, shape_.height, driverSamples, storage_);
  state.sampleCount = samples;
  state.samplesValid = false;
}

Image TextureStore::prepareForDrawing(int face, int samples, Colours colours) {
  reserve(face, samples);
  Face& state = faces_[face];
  const bool multisampled = Device::instance().driver().gpu.samplesFor(samples) > 1;
  if (multisampled && state.samplesValid) return sampleImage(face);
  if (colours == Colours::kept) settle(face, false);
  state.resolvePending = false;
  state.samplesValid = multisampled;
  if (!multisampled) return image(face, 0);
  if (colours == Colours::kept) spreadToSamples(image(face, 0), sampleImage(face));
  return sampleImage(face);
}

void TextureStore::noteDrawn(int face) {
  Face& state = faces_[face];
  state.blankLevels &= ~1U;
  state.mipmapsStale = true;
  state.resolvePending = state.samplesValid;
}

TextureStore::DepthStencil& TextureStore::depthStencil(int samples) {
  if (!depthBySamples_.contains(samples)) {
    const int driverSamples = Device::instance().driver().gpu.samplesFor(samples);
    depthBySamples_.emplace(samples,
                            DepthStencil{allocateDepthStencil(shape_.width, shape_.height, driverSamples)});
  }
  return depthBySamples_.at(samples);
}

void TextureStore::present(int face) {
  settle(face, false);
  faces_[face].samplesValid = false;
  for (auto& entry : depthBySamples_) entry.second.blank = true;
}

}  // namespace s3dref::backends::gl
