#pragma once

#include "oracle/range/simd/tiles/depth_tile.h"
#include "oracle/range/simd/tiles/fragment_shader.h"
#include "oracle/range/simd/tiles/note_tile.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// Takes a tile's triangles from coverage to blending. All are tested before any is coloured, so that what is
// surely hidden is not shaded.
class TilePainter {
 public:
  void paint(const Pass& pass, int tile);

 private:
  void loadColours();
  void drawFragments();
  void test();
  void dropHidden();
  void colour();
  S3DREF_INLINE void blend(const Fragment& fragment, const raster::BlendState& state, std::size_t slot,
                           const Colours<Quad>& colours, QuadWords cause);
  void spoil(const Stroke& stroke);

  int tile_ = 0;
  bool hasColours_ = false;
  Fragments fragments_;
  FragmentShader shader_;
  std::optional<DepthTile> depth_;
  std::array<std::optional<ColourTile>, agal::kMaxColourOutputs> colours_;
  ColourTile* noted_ = nullptr;
  NoteTile notes_;
};

S3DREF_END_LANE_CODE
