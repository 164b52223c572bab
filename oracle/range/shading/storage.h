#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "oracle/gpu/allowances.h"
#include "oracle/range/values/colour.h"
#include "oracle/range/values/depth_stencil.h"
#include "oracle/range/values/doubt.h"
#include "oracle/range/values/sample_grid.h"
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

// A sloping triangle gives each sample its own depth, and seldom its own identity or stencil.
struct DepthStencilGrid {
  DepthStencilGrid(std::size_t pixels, std::size_t samples, const std::shared_ptr<MemoryBudget>& budget)
      : ends(pixels, samples, budget), rest(pixels, samples, budget) {
    rest.fill({0, StencilSet(0)});
  }

  SampleGrid<std::pair<std::int32_t, std::int32_t>> ends;
  SampleGrid<std::pair<std::uint32_t, StencilSet>> rest;
};

// Two textures, of the lowest and the highest value that each texel may have.
class RangeTexture : public raster::Contents {
 public:
  explicit RangeTexture(const raster::Texture& texture);

  bool isHalf() const { return shape_.format == raster::TexelFormat::rgbaHalf; }
  bool wasRenderedInto() const { return rendered_; }

  raster::TextureStore& low() { return low_; }
  raster::TextureStore& high() { return high_ ? *high_ : low_; }

  void write(int face, int level, raster::Texels texels, const Allowances& allowed);
  // Level 0 of the low texture and the high one.
  std::array<std::uint8_t*, 2> renderInto(int face);

  // Any thread may ask while nothing is written.
  ColourRange extremes(int face, int level);

  std::array<std::optional<SampleGrid<ColourRange>>, 6> samples;  // by face, if it is multisampled or in use
  std::map<int, DepthStencilGrid> depthStencil;                   // by sample count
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
