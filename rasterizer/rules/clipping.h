#pragma once

#include <vector>

#include "rasterizer/draw.h"
#include "rasterizer/rules/viewport.h"

// From three clip-space positions to the screen triangles that are rasterized.
namespace s3dref::raster {

struct Corner {
  ScreenVertex screen;
  std::array<double, 3> shares;  // of the three original vertices

  // The corner's value of a varying.
  float mix(float first, float second, float third) const;
};

struct ScreenTriangle {
  std::array<Corner, 3> corners;  // clockwise, with an area above 0
  bool front;
};

// Clips, projects and culls. In wireframe, each edge becomes a strip one pixel wide.
std::vector<ScreenTriangle> assemble(const std::array<agal::Vec4, 3>& positions, const Viewport& viewport,
                                     TriangleFace culling, FillMode fillMode);

}  // namespace s3dref::raster
