#pragma once

#include "oracle/range/canvas.h"
#include "oracle/range/triangle.h"

namespace s3dref::oracle::range {

// What all the threads of a draw share.
struct Stroke {
  const raster::Draw& draw;
  const Allowances& allowed;
  const Interpreter& fragmentProgram;
  const DepthStencilTests& tests;
  Canvas& canvas;
  std::uint32_t number;  // as PixelNote counts
  Doubt ofColours;       // why the program's may be uncertain
};

// Takes triangles from coverage to blending. Each thread has its own.
class Painter {
 public:
  explicit Painter(const Stroke& stroke);

  // The rows from `top`, which is even, up to `bottom`.
  void paint(const Triangle& triangle, int top, int bottom);
  // For a triangle whose position is undefined: anything that the draw can change may have changed.
  void spoil(int top, int bottom);

 private:
  struct Fragment {
    Truth discarded;
    std::array<Interval4, agal::kMaxColourOutputs> colours;
    Interval depth;
  };
  struct Pixel {
    int x;
    int y;
    bool touched;
    bool surrounded;
    std::array<Coverage, kMostSamples> coverage;  // unless it is surrounded
    Fragment fragment;
  };

  void paintQuad(const Triangle& triangle, int left, int top, int line);
  void cover(const Triangle& triangle, Pixel& pixel, int line) const;
  void shade(const Triangle& triangle);
  void shadeQuadFrom(const Triangle& triangle, int top, bool isAlternative);
  void takeResult(const Invocation& registers, Fragment& fragment, bool isAlternative) const;
  void merge(const Triangle& triangle, const Pixel& pixel);
  std::optional<Doubt> doubtOf(const Fragment& fragment) const;
  void blendInto(Sample& sample, const Fragment& fragment, Truth written);

  const Stroke& stroke_;
  const agal::Usage& usage_;
  const raster::Target& target_;
  Blender blender_;
  Canvas::Cursor cursor_;
  std::array<Pixel, 4> quad_{};
  bool isShaded_ = false;
  std::array<Invocation, 4> registers_{};
  // A pixel's samples mostly hold one colour: the last that was blended with in each slot, and the result.
  std::array<std::optional<std::array<ColourRange, 2>>, agal::kMaxColourOutputs> lastBlend_;
};

}  // namespace s3dref::oracle::range
