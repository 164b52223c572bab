#pragma once

#include "oracle/range/simd/tiles/colour_tile.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// For each pixel of a back buffer's tile, the last draw, and the one that widened its range most.
class NoteTile {
 public:
  void load(const Fragments& tile, const ColourTile& colours);
  // After a fragment was blended. `cause` is that of its own colours.
  void note(Fragments& fragments, const Fragment& fragment, const Colours<Quad>& colours, QuadWords cause,
            Quad width);
  void store(const Fragments& tile) const;

 private:
  struct Notes {
    QuadWords lastDraw;
    QuadWords widestDraw;
    QuadWords cause;
    Quad added;  // by that draw, in levels
    Quad width;
  };

  std::array<Notes, kQuadsInTile> quads_;
};

S3DREF_END_LANE_CODE
