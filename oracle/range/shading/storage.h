#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "oracle/range/shading/upload.h"
#include "oracle/range/values/colour.h"
#include "rasterizer/rules/texture_store.h"

// What the range engine keeps for each resource.
namespace s3dref::oracle::range {

struct StoredBuffer : raster::Contents {
  explicit StoredBuffer(const raster::Buffer& buffer)
      : memory(buffer.byteCount), twin(std::make_shared<raster::Buffer>(raster::Buffer{buffer.byteCount})) {}

  raster::ZeroedMemory memory;
  raster::BufferPtr twin;  // for ReferenceTwin
};

// The samples of a target's tiles between passes, in a worker's own form. Most tiles have none.
using KeptTiles = std::vector<std::unique_ptr<raster::Contents>>;

// Without a tile, a pixel's samples all have its texel's colour.
struct KeptColours {
  int samples = 0;
  KeptTiles tiles;
};

// Without a tile, they have these values.
struct KeptDepthStencil {
  float depth = 0;
  std::uint8_t stencil = 0;
  KeptTiles tiles;
};

// What is noted of each pixel of a back buffer. Draws count from 1, and 0 is none.
enum Note : std::uint8_t {
  lastDrawNote,
  doubtNote,  // the draw that widened it most, and in the low kDoubtBits the Doubt
  tokenNote,  // the fragment program's token that did, or 0; and from bit 24 up, by how many levels
  kNoteCount,
};

// Two textures, of the lowest and the highest value that each texel may have.
class RangeTexture : public raster::Contents {
 public:
  explicit RangeTexture(const raster::Texture& texture);

  bool isHalf() const { return shape_.format == raster::TexelFormat::rgbaHalf; }
  bool wasRenderedInto() const { return rendered_; }

  raster::TextureStore& low();
  raster::TextureStore& high() { return high_ ? *high_ : low(); }

  // The twin must get the same texels.
  void write(int face, int level, const raster::Texels& texels, const Allowances& allowed);
  // Level 0 of the low texture and the high one. Before the twin is drawn to.
  std::array<std::uint8_t*, 2> renderInto(int face);

  bool hasInexactTexels() const { return high_.has_value(); }

  // Of some levels, in all faces. Any thread may ask while nothing is written.
  ColourRange extremes(int firstLevel, int lastLevel);

  std::array<KeptColours, 6> colours;            // by face
  std::map<int, KeptDepthStencil> depthStencil;  // by sample count
  std::array<std::vector<std::uint32_t>, kNoteCount> notes;
  bool isInUse = false;  // it has been sampled or drawn to, so a pass may be waiting with it

  raster::TexturePtr twin;  // for ReferenceTwin

 private:
  void separateEnds();
  ColourRange extremesOf(int level);

  raster::Texture shape_;                    // with 16-bit formats widened
  std::optional<raster::TextureStore> low_;  // none while the twin has the same texels
  std::optional<raster::TextureStore> high_;
  bool rendered_ = false;
  bool written_ = false;
  std::mutex extremesMutex_;
  std::map<int, ColourRange> extremes_;
};

inline std::uint8_t* bytesOf(const raster::BufferPtr& buffer) {
  return raster::contentsOf<StoredBuffer>(*buffer).memory.data();
}
inline RangeTexture& rangesOf(const raster::TexturePtr& texture) {
  return raster::contentsOf<RangeTexture>(*texture);
}

}  // namespace s3dref::oracle::range
