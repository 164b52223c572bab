#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/limits.h"
#include "canvas3d/model/position.h"

namespace s3dref::canvas3d {

struct Triangulation {
  // A point where two edges cross, as a blend of their ends.
  struct Crossing {
    std::array<int, 4> ends;
    std::array<float, 4> weights;
  };

  std::vector<int> corners;  // three for each triangle; the crossings are numbered after the outline's points
  std::vector<Crossing> crossings;
};

// Fills an outline of three or more points, which may be concave, or touch or cross itself. A convex one
// becomes a fan. Throws std::invalid_argument if it is too large or too tangled.
Triangulation triangulate(std::span<const Position> outline, Limits limits = {});

}  // namespace s3dref::canvas3d
