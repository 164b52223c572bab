#pragma once

#include "oracle/range/simd/tiles/fragments.h"
#include "oracle/range/values/depth_stencil.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// A DepthRange in each pixel. With slopes it is that of the pixel's centre, and gives each sample its own.
struct QuadDepths {
  QuadRanges steps;
  Quad perX;
  Quad perY;
  QuadWords identity;
};

struct QuadTests {
  QuadDepths depth;
  QuadWords stencils;  // each a StencilSet
};

// The depth and stencil of one tile, and their tests.
class DepthTile {
 public:
  DepthTile(const Pass& pass, int tile);

  // Takes from a fragment what is clipped or fails. `written` is the depth that its program gives, if any.
  void test(Fragments& fragments, Fragment& fragment, const QuadRanges* written);
  // For a triangle whose position is undefined.
  void spoil(const raster::DepthStencilState& state, int quad, SampleSet spoilt);
  void keep();

 private:
  // The outcomes for the last stencil that was seen.
  struct Memo {
    const Stroke* stroke = nullptr;
    StencilSet stencil;
    StencilOutcomes outcomes;
  };

  SampleTile<QuadTests>& samples();
  void clearPartly();
  void testEdgeSamples(Fragments& fragments, const Fragment& fragment, const QuadDepths* written,
                       bool isIdle);
  bool testShared(const Fragments& fragments, Fragment& fragment, const QuadDepths& depth);
  // Gives whether the colour is written.
  S3DREF_INLINE Truths apply(const Fragment& fragment, const QuadDepths& depth, Truths drawn,
                             QuadTests& stored);
  void applyStencil(const Fragment& fragment, Truths drawn, Truths& writesColour, Truths& writesDepth,
                    Quad::Mask& onlyDepthDecides, QuadWords& stencils);

  const Pass& pass_;
  int tile_;
  std::unique_ptr<raster::Contents> samples_;
  bool usesStencil_ = false;
  std::array<std::array<Memo, 3>, 2> memos_;  // by front, and the depth's passing
};

S3DREF_END_LANE_CODE
