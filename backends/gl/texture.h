#pragma once

#include <map>
#include <optional>
#include <vector>

#include "backends/gl/image.h"

namespace s3dref::backends::gl {

// A texture's contents, with its samples, depth and stencil. Resolves, mipmaps and zero fills are put off
// until something needs them. For use inside Device::run; most calls may change the driver's bindings.
class TextureStore : public raster::Contents {
 public:
  enum class Colours : std::uint8_t { kept, aboutToBeCleared };

  struct DepthStencil {
    Object buffer;
    bool blank = true;  // counts as zero, whatever the buffer holds
  };

  static TextureStore& of(const raster::Texture& texture) {
    return raster::contentsOf<TextureStore>(texture);
  }
  explicit TextureStore(const raster::Texture& texture);

  void write(int face, int level, raster::Texels texels);
  raster::Texels read(int face, int level);

  // Brings level 0 of every face up to date, or all levels. Returns whether that took any work.
  bool prepareForSampling(bool allLevels);
  GLuint name() const { return texture_.name(); }

  // Gives a face the storage to be drawn to. `samples` is always the count that the scene asks for.
  void reserve(int face, int samples);
  // Returns what to attach.
  Image prepareForDrawing(int face, int samples, Colours colours);
  void noteDrawn(int face);
  DepthStencil& depthStencil(int samples);

  // Resolves the face, and forgets its samples and the depth and stencil.
  void present(int face);

 private:
  struct Face {
    std::uint32_t blankLevels = ~0U;  // a bit for each level that counts as zero, whatever it holds
    bool mipmapsStale = false;
    std::optional<Object> sampleBuffer;
    int sampleCount = 1;        // that the buffer was made for
    bool samplesValid = false;  // they resolve to the face's colours
    bool resolvePending = false;
  };

  Image image(int face, int level) const;
  Image sampleImage(int face) const;
  bool settle(int face, bool allLevels);
  void changeStorage(Storage storage);

  const raster::Texture& shape_;
  raster::TexelFormat format_;
  Storage storage_;
  Object texture_;
  std::vector<Face> faces_;
  std::map<int, DepthStencil> depthBySamples_;
};

}  // namespace s3dref::backends::gl
