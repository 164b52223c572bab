#include "oracle/range/geometry/triangle.h"

#include "oracle/range/values/identity.h"

// Setting a triangle up, and its coverage. planes.cpp has the rest.
namespace s3dref::oracle::range {
namespace {

// In pixels along a line's shorter axis. Direct3D draws the centres within a half, and OpenGL may be a whole
// pixel from that. With multisampling, a line may be a rectangle or fill its pixels.
constexpr double kHalfLine = 0.5;
constexpr double kLineReach = Triangle::kWireframeReach / 2;

Plane sumOf(const Plane& a, const Plane& b, double timesB) {
  return {a.perX + b.perX * timesB, a.perY + b.perY * timesB, a.origin + b.origin * timesB};
}

// Drivers evaluate planes from the screen's corner, in float32.
Reach cornerReachOf(const Screen& screen) { return {0x1p-22 * screen.width, 0x1p-22 * screen.height}; }

// In pixels: how far snapping and a sample's own freedom may carry an edge across it.
double strayOf(const Screen& screen) {
  return screen.sampleReach + screen.allowed.positionTolerance / screen.allowed.subPixelSteps;
}

// Whether the vertices are certainly all beyond one side of what is seen. Within a guard band, what lies up
// to `margin` pixels outside may still reach in.
bool isOutOfSight(const std::array<const Vertex*, 3>& vertices, const Screen& screen, double margin) {
  const auto all = [&](const auto& isBeyond) {
    return std::all_of(vertices.begin(), vertices.end(),
                       [&](const Vertex* vertex) { return isBeyond(vertex->clip); });
  };
  for (int axis = 0; axis < 3; ++axis) {
    const double limit = axis == 2 ? 1 : 1 + 2 * margin / (axis == 0 ? screen.width : screen.height);
    if (all([&](const Interval4& p) { return p[axis].lo > limit * p[3].hi; })) return true;
    if (all([&](const Interval4& p) { return p[axis].hi < (axis == 2 ? 0 : -limit * p[3].hi); })) return true;
  }
  return all([](const Interval4& p) { return p[3].hi <= 0; });
}

}  // namespace

Triangle::Triangle(const Face& face, const raster::Draw& draw, const Screen& screen)
    : Triangle(face, draw, screen, true) {}

raster::PixelRect Triangle::boundsOf(const Face& face, const raster::Draw& draw, const Screen& screen) {
  return Triangle(face, draw, screen, false).bounds;
}

Triangle::Triangle(const Face& face, const raster::Draw& draw, const Screen& screen, bool isWhole)
    : Face(face), isWireframe(draw.fillMode == FillMode::wireframe), screen_(&screen) {
  const auto& [a, b, c] = vertices;
  const bool collapsed =
      a->identity == b->identity || b->identity == c->identity || c->identity == a->identity;
  if (collapsed && !isWireframe) return;
  if (isOutOfSight(vertices, screen, strayOf(screen) + (isWireframe ? kLineReach : 0))) return;

  for (int i = 0; i < 3; ++i) {
    edges[i] = lineThrough(vertices[(i + 1) % 3]->point, vertices[(i + 2) % 3]->point, isFront ? 1 : -1);
  }
  determinant_ = edges[0].perX * a->point[0] + edges[0].perY * a->point[1] + edges[0].origin * a->point[2];
  findErrors();
  if (determinant_ < 0 && facingIsCertain) return;
  if (isWhole || mayBeClipped) findPlanes();
  findBounds(draw.scissor);
  if (!isWhole) return;
  findEdges();
  if (mayBeClipped)
    findPieces();
  else
    findSlipOf({a->point, b->point, c->point});
}

void Triangle::findErrors() {
  Reach largest{};  // of the clip coordinates, in pixels times w
  double largestW = 0;
  for (const Vertex* vertex : vertices) {
    mayBeClipped = mayBeClipped || vertex->mayBeClipped;
    largestW = std::max(largestW, vertex->clip[3].size());
    for (int axis = 0; axis < 2; ++axis) {
      double& most = (vertex->isProjected ? reach : homogeneousReach)[axis];
      most = std::max(most, vertex->error[axis]);
      largest[axis] = std::max(largest[axis], vertex->clip[axis].size());
    }
  }

  // Clipping makes new vertices in float32, and snaps them too.
  for (int axis = 0; axis < 2 && mayBeClipped; ++axis) {
    reach[axis] += screen_->allowed.positionTolerance / screen_->allowed.subPixelSteps;
    const int side = axis == 0 ? screen_->width : screen_->height;
    homogeneousReach[axis] += kClippingError * 0x1p-23 * (largest[axis] + largestW) * side / 2;
  }

  // The determinant is linear in each vertex, and the last term bounds what two errors make together.
  double doubt = 0;
  std::array<Reach, 3> moves{};
  for (int i = 0; i < 3; ++i) {
    const Vertex& vertex = *vertices[i];
    for (int axis = 0; axis < 2; ++axis) {
      moves[i][axis] = reach[axis] * std::abs(vertex.point[2]) +
                       homogeneousReach[axis] / (vertex.isProjected ? vertex.clip[3].lo : 1);
    }
    doubt += edges[i].changeWithin(moves[i]);
  }
  for (int i = 0; i < 3; ++i) {
    const Reach& first = moves[(i + 1) % 3];
    const Reach& second = moves[(i + 2) % 3];
    doubt += std::abs(vertices[i]->point[2]) * (first[0] * second[1] + first[1] * second[0]);
  }
  facingIsCertain = std::abs(determinant_) > doubt;
}

void Triangle::findEdges() {
  for (int i = 0; i < 3; ++i) {
    const Vertex& from = *vertices[(i + 1) % 3];
    const Vertex& to = *vertices[(i + 2) % 3];
    margins[i].origin = edges[i].changeWithin({screen_->sampleReach, screen_->sampleReach});
    if (screen_->allowed.mayKeepFinerPositions)
      margins[i].origin += edges[i].changeWithin(cornerReachOf(*screen_));
    if (facingIsCertain && !from.mayBeClipped && !to.mayBeClipped) {
      margins[i].origin +=
          edges[i].changeWithin({std::max(from.error[0], to.error[0]), std::max(from.error[1], to.error[1])});
      continue;
    }
    margins[i].origin += edges[i].changeWithin(reach);
    if (facingIsCertain) {
      margins[i] = sumOf(margins[i], inverseW, edges[i].changeWithin(homogeneousReach));
    } else {
      // A sliver's w is not known at a point, and it may lie on either side of its own edges.
      margins[i].origin += edges[i].changeWithin(homogeneousReach) * largestInverseW +
                           std::abs(determinant_) * (vertices[i]->isProjected ? 1 : largestInverseW);
    }
  }
}

void Triangle::findBounds(const raster::PixelRect& scissor) {
  bounds = scissor;
  if (!std::all_of(vertices.begin(), vertices.end(),
                   [](const Vertex* vertex) { return vertex->clip[3].lo > 0; })) {
    return;
  }
  std::array<Interval, 2> span;
  for (int axis = 0; axis < 2; ++axis) {
    for (int i = 0; i < 3; ++i) {
      const Vertex& vertex = *vertices[i];
      const Interval place =
          widened(vertex.point[axis], vertex.error[axis]) / (vertex.isProjected ? 1 : vertex.clip[3]);
      span[axis] = i == 0 ? place : hull(span[axis], place);
    }
    span[axis] = clamped(widened(span[axis], reachAt(largestInverseW)[axis]), -1, raster::kMaxTargetSide + 1);
  }
  // A mirrored sample may lie on the pixel's far border.
  bounds = scissor.intersection(
      {floorOf(span[0].lo), ceilingOf(span[1].lo) - 1, floorOf(span[0].hi) + 1, floorOf(span[1].hi) + 1});
}

bool Triangle::mayTouch(const raster::PixelRect& area) const {
  const double line = isWireframe ? kWireframeReach : 0;
  for (int i = 0; i < 3; ++i) {
    if (edges[i].over(area).hi + edges[i].changeWithin({line, line}) <
        -std::max(margins[i].over(area).hi, 0.0))
      return false;
  }
  return true;
}

bool Triangle::mayBeCutAt(double x, double y) const {
  return mayBeClipped && screen_->allowed.clippingMayCutBorder &&
         std::min({x, y, screen_->width - x, screen_->height - y}) <= strayOf(*screen_);
}

Coverage Triangle::coverageAt(double x, double y) const {
  Coverage coverage = {facingIsCertain && !mayBeCutAt(x, y) ? Truth::yes : Truth::maybe};
  for (int i = 0; i < 3; ++i) {
    const double distance = edges[i].at(x, y);
    const double margin = std::max(margins[i].at(x, y), 0.0);
    if (distance < -margin) return {};
    if (distance > margin || coverage.covered == Truth::maybe) continue;

    // Exactly on an edge that is exactly known. Left edges have such samples; with a level edge it depends
    // on which way up the backend draws.
    if (margin == 0 && edges[i].perX < 0) return {};
    if (margin == 0 && edges[i].perX > 0) continue;
    const std::uint64_t from = vertices[(i + 1) % 3]->identity;
    const std::uint64_t to = vertices[(i + 2) % 3]->identity;
    coverage.sides[coverage.sideCount++] = {identityOf({std::min(from, to), std::max(from, to)}),
                                            (from < to) == isFront};
  }
  return coverage;
}

Truth Triangle::lineCoverageAt(int edge, double x, double y, bool multisampled) const {
  const auto pixelsInside = [&](int i) {
    const double perPixel = std::max({std::abs(edges[i].perX), std::abs(edges[i].perY), 1e-300});
    return scaled(widened(edges[i].at(x, y), std::max(margins[i].at(x, y), 0.0)), 1 / perPixel);
  };
  const Interval own = pixelsInside(edge);
  const Interval next = pixelsInside((edge + 1) % 3);
  const Interval last = pixelsInside((edge + 2) % 3);
  const bool exact = screen_->allowed.linesAreExact && !multisampled;
  const double halfWidth = exact ? kHalfLine : kLineReach;
  if (std::min({own.hi + halfWidth, next.hi + 2 * kLineReach, last.hi + 2 * kLineReach}) < 0)
    return Truth::no;

  // Where clipping cuts the triangle, there may be a line too.
  const Interval z = widened(depth.at(x, y), depth.changeWithin({2 * kLineReach, 2 * kLineReach}));
  const bool nearCut =
      mayBeClipped && (std::min({x, y, screen_->width - x, screen_->height - y}) < kLineReach ||
                       (crossesDepthRange && (z.lo <= 0 || z.hi >= 1)));
  const bool alongLine = own.size() < kHalfLine && std::min(next.lo, last.lo) > 2 * kLineReach;
  return truthOf(alongLine && facingIsCertain && exact && !nearCut, own.lo <= halfWidth || nearCut);
}

Reach Triangle::floatReachIn(const raster::PixelRect& area) const {
  Reach most{};
  for (const Piece& piece : pieces_) {
    const auto isNear = [&](const Plane& edge) {
      return edge.over(area).hi + edge.changeWithin({2, 2}) >= 0;
    };
    if (std::ranges::all_of(piece.edges, isNear))
      most = {std::max(most[0], piece.reach[0]), std::max(most[1], piece.reach[1])};
  }
  const Reach corner = cornerReachOf(*screen_);
  return {corner[0] + most[0], corner[1] + most[1]};
}

Reach Triangle::reachAt(double inverse) const {
  const double line = isWireframe ? kLineReach : 0;
  return {reach[0] + homogeneousReach[0] * inverse + line, reach[1] + homogeneousReach[1] * inverse + line};
}

}  // namespace s3dref::oracle::range
