#pragma once

#include "oracle/range/pass.h"
#include "oracle/range/simd/numbers/arithmetic.h"

// Which levels of a texture the pixels of a quad may read, and how far from their coordinates.
S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// The change of the coordinates to the next pixel across and the next one down, by any row and column.
struct Steps {
  Ranges3 across;
  Ranges3 down;
  bool rowsMayPairEitherWay;
};

struct Footprint {
  Ranges lod;
  std::array<Floats, 2> reach;  // of anisotropic taps, in texels of level 0
};

// Without steps, as in a vertex program, the level of detail is the bias.
Footprint footprintOf(const BoundTexture& texture, const Allowances& allowed, const Ranges3& coordinates,
                      const Steps* steps, float bias);

// Goes through the faces of a cube that a direction may point at. A lane that has run out stays at its last.
class CubeFaces {
 public:
  explicit CubeFaces(const Ranges3& direction);

  bool next();
  // A vector in the face's own axes: rightwards, downwards and outwards.
  Ranges3 inOwnAxes(const Ranges3& vector) const;

  Ints face;
  std::array<Ranges, 2> place;  // from -1 to 1
  Ranges outwards;

 private:
  const Ranges3& direction_;
  Mask isDefined_;
  Ints left_;  // a bit for each face
};

S3DREF_END_LANE_CODE
