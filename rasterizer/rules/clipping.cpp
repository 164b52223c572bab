#include "rasterizer/rules/clipping.h"

#include <cstdlib>

#include "rasterizer/rules/coverage.h"

namespace s3dref::raster {
namespace {

// Doubles, so that no finite position overflows.
struct ClipVertex {
  std::array<double, 4> position;
  std::array<double, 3> shares;
};
using ClipPolygon = std::vector<ClipVertex>;

// Keeps what has side * position[axis] <= reach * w.
struct ClipPlane {
  int axis;
  double side;
  double reach;

  double distance(const ClipVertex& vertex) const {
    return reach * vertex.position[3] - side * vertex.position[axis];
  }
};

// Always from the inside, so that two triangles get the same point on the edge they share.
ClipVertex crossing(const ClipPlane& plane, const ClipVertex& inside, const ClipVertex& outside) {
  const double t = plane.distance(inside) / (plane.distance(inside) - plane.distance(outside));
  ClipVertex point = inside;
  for (int i = 0; i < 4; ++i) point.position[i] += t * (outside.position[i] - inside.position[i]);
  for (int i = 0; i < 3; ++i) point.shares[i] += t * (outside.shares[i] - inside.shares[i]);
  point.position[plane.axis] = plane.side * plane.reach * point.position[3];
  return point;
}

ClipPolygon cut(const ClipPolygon& polygon, const ClipPlane& plane) {
  ClipPolygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const ClipVertex& from = polygon[i];
    const ClipVertex& to = polygon[(i + 1) % polygon.size()];
    const bool fromInside = plane.distance(from) >= 0;
    if (fromInside) kept.push_back(from);
    if (fromInside != (plane.distance(to) >= 0)) {
      kept.push_back(fromInside ? crossing(plane, from, to) : crossing(plane, to, from));
    }
  }
  return kept;
}

std::vector<Corner> visiblePolygon(const std::array<agal::Vec4, 3>& positions, const Viewport& viewport) {
  std::uint32_t anyFlags = 0;
  std::uint32_t sharedFlags = kOutsideView;
  ClipPolygon polygon(3);
  for (int i = 0; i < 3; ++i) {
    anyFlags |= clipFlags(viewport, positions[i]);
    sharedFlags &= clipFlags(viewport, positions[i]);
    std::copy_n(positions[i].begin(), 4, polygon[i].position.begin());
    polygon[i].shares[i] = 1;
  }
  if (sharedFlags != 0 || (anyFlags & kNotFinite) != 0) return {};

  if ((anyFlags & kNeedsClipping) != 0) {
    for (const ClipPlane& plane : {ClipPlane{2, -1, 0}, ClipPlane{2, 1, 1}, ClipPlane{0, -1, viewport.guardX},
                                   ClipPlane{0, 1, viewport.guardX}, ClipPlane{1, -1, viewport.guardY},
                                   ClipPlane{1, 1, viewport.guardY}}) {
      polygon = cut(polygon, plane);
    }
  }

  std::vector<Corner> corners;
  for (const ClipVertex& vertex : polygon) {
    agal::Vec4 position;
    for (int i = 0; i < 4; ++i) position[i] = static_cast<float>(vertex.position[i]);
    if (!(position[3] > 0)) return {};  // the triangle passes through the eye, so it is seen edge-on
    corners.push_back({project(viewport, position), vertex.shares});
  }
  return corners;
}

void addClockwise(std::vector<ScreenTriangle>& triangles, const Corner& a, const Corner& b, const Corner& c,
                  bool front) {
  const std::int64_t area = doubleArea(a.screen, b.screen, c.screen);
  if (area > 0) triangles.push_back({{a, b, c}, front});
  if (area < 0) triangles.push_back({{a, c, b}, front});
}

// A parallelogram that covers one pixel of each column, or of each row if the edge is steep.
void addStrip(std::vector<ScreenTriangle>& triangles, const Corner& from, const Corner& to, bool front) {
  const bool steep = std::abs(to.screen.y - from.screen.y) > std::abs(to.screen.x - from.screen.x);
  const auto moved = [steep](Corner corner, int direction) {
    (steep ? corner.screen.x : corner.screen.y) += direction * kSubpixels / 2;
    return corner;
  };
  addClockwise(triangles, moved(from, -1), moved(from, 1), moved(to, 1), front);
  addClockwise(triangles, moved(from, -1), moved(to, 1), moved(to, -1), front);
}

}  // namespace

float Corner::mix(float first, float second, float third) const {
  const std::array<double, 3> values = {first, second, third};
  double sum = -0.0;
  for (int i = 0; i < 3; ++i) {
    if (shares[i] != 0)
      sum += shares[i] * values[i];  // an original vertex keeps its value, even beside a NaN
  }
  return static_cast<float>(sum);
}

std::vector<ScreenTriangle> assemble(const std::array<agal::Vec4, 3>& positions, const Viewport& viewport,
                                     TriangleFace culling, FillMode fillMode) {
  const std::vector<Corner> polygon = visiblePolygon(positions, viewport);
  std::int64_t area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    area += doubleArea(polygon[0].screen, polygon[i - 1].screen, polygon[i].screen);
  }
  const bool front = area > 0;
  if (area == 0 || isCulled(culling, front)) return {};

  std::vector<ScreenTriangle> triangles;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (fillMode == FillMode::wireframe) {
      addStrip(triangles, polygon[i], polygon[(i + 1) % polygon.size()], front);
    } else if (i >= 2) {
      addClockwise(triangles, polygon[0], polygon[i - 1], polygon[i], front);
    }
  }
  return triangles;
}

}  // namespace s3dref::raster
