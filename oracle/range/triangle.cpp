#include "oracle/range/triangle.h"

#include "rasterizer/rules/coverage.h"

// Setting a triangle up, and its coverage. interpolation.cpp has the rest.
namespace s3dref::oracle::range {
namespace {

// In pixels along a line's shorter axis. Direct3D draws the centres within a half, and OpenGL may be a whole
// pixel from that. With multisampling, a line may be a rectangle or fill its pixels.
constexpr double kHalfLine = 0.5;
constexpr double kLineReach = 1.5;

Plane lineThrough(const std::array<double, 3>& a, const std::array<double, 3>& b, double sign) {
  return {sign * (a[1] * b[2] - a[2] * b[1]), sign * (a[2] * b[0] - a[0] * b[2]),
          sign * (a[0] * b[1] - a[1] * b[0])};
}

Plane sumOf(const Plane& a, const Plane& b, double timesB) {
  return {a.perX + b.perX * timesB, a.perY + b.perY * timesB, a.origin + b.origin * timesB};
}

// Whether the vertices are certainly all beyond one side of what is seen.
bool isOutOfSight(const std::array<const Vertex*, 3>& vertices) {
  const auto all = [&](const auto& isBeyond) {
    return std::all_of(vertices.begin(), vertices.end(),
                       [&](const Vertex* vertex) { return isBeyond(vertex->clip); });
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (all([axis](const Interval4& p) { return p[axis].lo > p[3].hi; })) return true;
    if (all([axis](const Interval4& p) { return p[axis].hi < (axis == 2 ? 0 : -p[3].hi); })) return true;
  }
  return all([](const Interval4& p) { return p[3].hi <= 0; });
}

}  // namespace

Triangle::Triangle(const std::array<const Vertex*, 3>& vertices, bool front, const raster::Draw& draw,
                   const Screen& screen)
    : vertices_(vertices), front_(front), wireframe_(draw.fillMode == FillMode::wireframe), screen_(&screen) {
  const auto& [a, b, c] = vertices;
  const bool collapsed =
      a->identity == b->identity || b->identity == c->identity || c->identity == a->identity;
  if (raster::isCulled(draw.culling, front) || (collapsed && !wireframe_) || isOutOfSight(vertices)) return;

  for (int i = 0; i < 3; ++i) {
    edges_[i] = lineThrough(vertices[(i + 1) % 3]->point, vertices[(i + 2) % 3]->point, front ? 1 : -1);
  }
  determinant_ = edges_[0].perX * a->point[0] + edges_[0].perY * a->point[1] + edges_[0].origin * a->point[2];
  findErrors();
  if (determinant_ < 0 && facingIsCertain_) return;
  findPlanes();
  findEdges();
  findBounds(draw.scissor);
}

void Triangle::findErrors() {
  Reach largest{};  // of the clip coordinates, in pixels times w
  double largestW = 0;
  for (const Vertex* vertex : vertices_) {
    mayBeClipped_ = mayBeClipped_ || vertex->mayBeClipped;
    largestW = std::max(largestW, vertex->clip[3].size());
    for (int axis = 0; axis < 2; ++axis) {
      double& reach = (vertex->isProjected ? reach_ : homogeneousReach_)[axis];
      reach = std::max(reach, vertex->error[axis]);
      largest[axis] = std::max(largest[axis], vertex->clip[axis].size());
    }
  }

  // Clipping makes new vertices in float32, and snaps them too.
  for (int axis = 0; axis < 2 && mayBeClipped_; ++axis) {
    reach_[axis] += screen_->allowed.positionTolerance / screen_->allowed.subPixelSteps;
    const int side = axis == 0 ? screen_->width : screen_->height;
    homogeneousReach_[axis] += kClippingError * 0x1p-23 * (largest[axis] + largestW) * side / 2;
  }

  // The determinant is linear in each vertex, and the last term bounds what two errors make together.
  double doubt = 0;
  std::array<Reach, 3> moves{};
  for (int i = 0; i < 3; ++i) {
    const Vertex& vertex = *vertices_[i];
    for (int axis = 0; axis < 2; ++axis) {
      moves[i][axis] = reach_[axis] * std::abs(vertex.point[2]) +
                       homogeneousReach_[axis] / (vertex.isProjected ? vertex.clip[3].lo : 1);
    }
    doubt += edges_[i].changeWithin(moves[i]);
  }
  for (int i = 0; i < 3; ++i) {
    const Reach& first = moves[(i + 1) % 3];
    const Reach& second = moves[(i + 2) % 3];
    doubt += std::abs(vertices_[i]->point[2]) * (first[0] * second[1] + first[1] * second[0]);
  }
  facingIsCertain_ = std::abs(determinant_) > doubt;
}

void Triangle::findEdges() {
  for (int i = 0; i < 3; ++i) {
    const Vertex& from = *vertices_[(i + 1) % 3];
    const Vertex& to = *vertices_[(i + 2) % 3];
    margins_[i].origin = edges_[i].changeWithin({screen_->sampleReach, screen_->sampleReach});
    if (screen_->allowed.mayKeepFinerPositions) margins_[i].origin += edges_[i].changeWithin(floatReach());
    if (facingIsCertain_ && !from.mayBeClipped && !to.mayBeClipped) {
      margins_[i].origin += edges_[i].changeWithin(
          {std::max(from.error[0], to.error[0]), std::max(from.error[1], to.error[1])});
      continue;
    }
    margins_[i].origin += edges_[i].changeWithin(reach_);
    if (facingIsCertain_) {
      margins_[i] = sumOf(margins_[i], inverseW_, edges_[i].changeWithin(homogeneousReach_));
    } else {
      // A sliver's w is not known at a point, and it may lie on either side of its own edges.
      margins_[i].origin += edges_[i].changeWithin(homogeneousReach_) * largestInverseW_ +
                            std::abs(determinant_) * (vertices_[i]->isProjected ? 1 : largestInverseW_);
    }
  }
}

void Triangle::findBounds(const raster::PixelRect& scissor) {
  bounds_ = scissor;
  if (!std::all_of(vertices_.begin(), vertices_.end(),
                   [](const Vertex* vertex) { return vertex->clip[3].lo > 0; })) {
    return;
  }
  std::array<Interval, 2> span;
  for (int axis = 0; axis < 2; ++axis) {
    for (int i = 0; i < 3; ++i) {
      const Vertex& vertex = *vertices_[i];
      const Interval place =
          widened(vertex.point[axis], vertex.error[axis]) / (vertex.isProjected ? 1 : vertex.clip[3]);
      span[axis] = i == 0 ? place : hull(span[axis], place);
    }
    const double reach =
        reach_[axis] + homogeneousReach_[axis] * largestInverseW_ + (wireframe_ ? kLineReach : 0);
    span[axis] = clamped(widened(span[axis], reach), -1, raster::kMaxTargetSide + 1);
  }
  // A mirrored sample may lie on the pixel's far border.
  bounds_ = scissor.intersection(
      {floorOf(span[0].lo), ceilingOf(span[1].lo) - 1, floorOf(span[0].hi) + 1, floorOf(span[1].hi) + 1});
}

std::array<int, 2> Triangle::columnsIn(int row) const {
  Interval centres = {bounds_.left + 0.5, bounds_.right - 0.5};
  const double reach = 0.5 + (wireframe_ ? 2 * kLineReach : 0);
  for (int i = 0; i < 3; ++i) {
    const Plane outer = sumOf(edges_[i], margins_[i], 1);
    const double atLeftSide = outer.at(0, row + 0.5) + outer.changeWithin({reach, reach});
    if (outer.perX > 0) centres.lo = std::max(centres.lo, -atLeftSide / outer.perX);
    if (outer.perX < 0) centres.hi = std::min(centres.hi, -atLeftSide / outer.perX);
    if (outer.perX == 0 && atLeftSide < 0) return {};
  }
  if (centres.lo > centres.hi + 1) return {};
  return {std::max(bounds_.left, floorOf(centres.lo - 0.5)),
          std::min(bounds_.right, ceilingOf(centres.hi + 0.5))};
}

bool Triangle::surrounds(double x, double y, double reach) const {
  for (int i = 0; i < 3; ++i) {
    const Plane inner = sumOf(edges_[i], margins_[i], -1);
    if (!(inner.at(x, y) > inner.changeWithin({reach, reach}))) return false;
  }
  return facingIsCertain_;
}

Coverage Triangle::coverageAt(double x, double y) const {
  Coverage coverage = {facingIsCertain_ ? Truth::yes : Truth::maybe};
  for (int i = 0; i < 3; ++i) {
    const double distance = edges_[i].at(x, y);
    const double margin = std::max(margins_[i].at(x, y), 0.0);
    if (distance < -margin) return {};
    if (distance > margin || !facingIsCertain_) continue;

    // Exactly on an edge that is exactly known. Left edges have such samples; with a level edge it depends
    // on which way up the backend draws.
    if (margin == 0 && edges_[i].perX < 0) return {};
    if (margin == 0 && edges_[i].perX > 0) continue;
    const std::uint64_t from = vertices_[(i + 1) % 3]->identity;
    const std::uint64_t to = vertices_[(i + 2) % 3]->identity;
    coverage.sides[coverage.sideCount++] = {identityOf({std::min(from, to), std::max(from, to)}),
                                            (from < to) == front_};
  }
  return coverage;
}

Truth Triangle::lineCoverageAt(int edge, double x, double y, bool multisampled) const {
  const auto pixelsInside = [&](int i) {
    const double perPixel = std::max({std::abs(edges_[i].perX), std::abs(edges_[i].perY), 1e-300});
    return scaled(widened(edges_[i].at(x, y), std::max(margins_[i].at(x, y), 0.0)), 1 / perPixel);
  };
  const Interval own = pixelsInside(edge);
  const Interval next = pixelsInside((edge + 1) % 3);
  const Interval last = pixelsInside((edge + 2) % 3);
  const bool exact = screen_->allowed.linesAreExact && !multisampled;
  const double reach = exact ? kHalfLine : kLineReach;
  if (std::min({own.hi + reach, next.hi + 2 * kLineReach, last.hi + 2 * kLineReach}) < 0) return Truth::no;

  // Where clipping cuts the triangle, there may be a line too.
  const Interval depth = widened(depth_.at(x, y), depth_.changeWithin({2 * kLineReach, 2 * kLineReach}));
  const bool nearCut =
      mayBeClipped_ && (std::min({x, y, screen_->width - x, screen_->height - y}) < kLineReach ||
                        (crossesDepthRange_ && (depth.lo <= 0 || depth.hi >= 1)));
  const bool alongLine = own.size() < kHalfLine && std::min(next.lo, last.lo) > 2 * kLineReach;
  return truthOf(alongLine && facingIsCertain_ && exact && !nearCut, own.lo <= reach || nearCut);
}

// Drivers evaluate planes from the screen's corner, in float32.
Triangle::Reach Triangle::floatReach() const { return {0x1p-22 * screen_->width, 0x1p-22 * screen_->height}; }

Triangle::Reach Triangle::reachAt(double x, double y) const {
  const double inverseW = facingIsCertain_ ? std::abs(inverseW_.at(x, y)) : largestInverseW_;
  const double line = wireframe_ ? kLineReach : 0;
  return {reach_[0] + homogeneousReach_[0] * inverseW + line,
          reach_[1] + homogeneousReach_[1] * inverseW + line};
}

}  // namespace s3dref::oracle::range
