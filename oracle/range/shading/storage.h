#pragma once

#include <map>
#include <mutex>

#include "oracle/range/values/colour.h"
#include "oracle/range/values/depth_stencil.h"
#include "oracle/range/values/doubt.h"
#include "rasterizer/rules/texture_store.h"

// What the range engine keeps for each resource.
namespace s3dref::oracle::range {

struct StoredBuffer : raster::Contents {
  explicit StoredBuffer(const raster::Buffer& buffer)
      : memory(buffer.byteCount), twin(std::make_shared<raster::Buffer>(raster::Buffer{buffer.byteCount})) {}

  raster::ZeroedMemory memory;
  raster::BufferPtr twin;  // for ReferenceTwin
};

// Draws count from 1, and 0 is none.
struct PixelNote {
  std::uint32_t lastDraw = 0;
  std::uint32_t doubtedDraw = 0;  // the last to leave a doubt
  Doubt doubt = {};
};

// Two textures, of the lowest and the highest value that each texel may have.
class RangeTexture : public raster::Contents {
 public:
  explicit RangeTexture(const raster::Texture& texture);

  bool isHalf() const { return shape_.format == raster::TexelFormat::rgbaHalf; }
  bool wasRenderedInto() const { return rendered_; }

  raster::TextureStore& low() { return low_; }
  raster::TextureStore& high() { return high_ ? *high_ : low_; }

  void write(int face, int level, raster::Texels texels);
  // Level 0 of the low texture and the high one.
  std::array<std::uint8_t*, 2> renderInto(int face);

  // Any thread may ask while nothing is written.
  ColourRange extremes(int face, int level);

  // Sample by sample, as Canvas lays them out.
  std::array<std::vector<ColourRange>, 6> samples;             // by face; empty unless it is multisampled
  std::map<int, std::vector<DepthStencilRange>> depthStencil;  // by sample count
  std::vector<PixelNote> notes;

  raster::TexturePtr twin;  // for ReferenceTwin

 private:
  void separateEnds();

  raster::Texture shape_;  // with 16-bit formats widened
  raster::TextureStore low_;
  std::optional<raster::TextureStore> high_;
  bool rendered_ = false;
  bool written_ = false;
  std::mutex extremesMutex_;
  std::map<std::pair<int, int>, ColourRange> extremes_;
};

inline std::uint8_t* bytesOf(const raster::BufferPtr& buffer) {
  return raster::contentsOf<StoredBuffer>(*buffer).memory.data();
}
inline RangeTexture& rangesOf(const raster::TexturePtr& texture) {
  return raster::contentsOf<RangeTexture>(*texture);
}

}  // namespace s3dref::oracle::range
