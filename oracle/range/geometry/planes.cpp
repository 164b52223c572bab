#include "oracle/range/geometry/triangle.h"

#include "oracle/range/values/identity.h"
#include "rasterizer/rules/clipping.h"
#include "rasterizer/rules/coverage.h"

// A triangle's weights and depth.
namespace s3dref::oracle::range {

namespace {

using Point = std::array<double, 3>;

struct Outline {
  Outline(const Point& a, const Point& b, const Point& c)
      : area(lineThrough(a, b, 1).at(c[0], c[1])),
        edges{lineThrough(a, b, area < 0 ? -1 : 1), lineThrough(b, c, area < 0 ? -1 : 1),
              lineThrough(c, a, area < 0 ? -1 : 1)},
        across(std::max({a[0], b[0], c[0]}) - std::min({a[0], b[0], c[0]})),
        down(std::max({a[1], b[1], c[1]}) - std::min({a[1], b[1], c[1]})) {}

  double thickness() const { return std::abs(area) / (across + down); }

  double area;  // twice
  std::array<Plane, 3> edges;
  double across;
  double down;
};

std::vector<std::array<Point, 3>> piecesOf(const std::array<const Vertex*, 3>& vertices,
                                           const raster::Viewport& viewport) {
  std::array<agal::Vec4, 3> positions;
  for (int i = 0; i < 3; ++i) {
    for (int c = 0; c < 4; ++c) positions[i][c] = static_cast<float>(vertices[i]->clip[c].middle());
  }
  std::vector<std::array<Point, 3>> pieces;
  for (const raster::ScreenTriangle& piece :
       raster::assemble(positions, viewport, TriangleFace::none, FillMode::solid)) {
    std::ranges::transform(piece.corners, pieces.emplace_back().begin(), [](const auto& corner) {
      return Point{1.0 * corner.screen.x / raster::kSubpixels, 1.0 * corner.screen.y / raster::kSubpixels, 1};
    });
  }
  return pieces;
}

}  // namespace

// Within a piece, a point's move is a mix of the corners'.
void Triangle::findSlipOf(const std::array<Point, 3>& corners) {
  const Outline piece(corners[0], corners[1], corners[2]);
  Reach sum{};
  for (int i = 0; i < 3 && piece.area != 0; ++i) {
    const Plane& opposite = piece.edges[(i + 1) % 3];
    const double slope = std::max(std::abs(opposite.perX), std::abs(opposite.perY)) / std::abs(piece.area);
    const Reach moved = reachAt(std::abs(inverseW.at(corners[i][0], corners[i][1])));
    sum = {sum[0] + slope * moved[0], sum[1] + slope * moved[1]};
  }
  slip = {std::max(slip[0], sum[0]), std::max(slip[1], sum[1])};
}

// Unless it is clipped, snapping moves a sliver's values further than all this does.
void Triangle::findPieces() {
  // A weight is the difference of products that grow with a piece's length over its width, and an error in it
  // is a move along that length. A wide guard band gives the longest.
  raster::Viewport viewport(screen_->width, screen_->height);
  for (const auto& [a, b, c] : piecesOf(vertices, viewport)) {
    const Outline piece(a, b, c);
    findSlipOf({a, b, c});
    const double inWeights = 0x1p-22 * piece.across * piece.down / std::abs(piece.area);
    pieces_.push_back({piece.edges, {inWeights * piece.across, inWeights * piece.down}});
  }

  // With no guard band, a GPU may join any three corners of what is seen. Values are taken up to a quad away
  // from such a piece, where the snapping of a thin one is magnified.
  constexpr double kThin = 4;
  viewport.guardX = viewport.guardY = 1;
  std::vector<Point> corners;
  for (const std::array<Point, 3>& piece : piecesOf(vertices, viewport)) {
    for (const Point& point : piece) {
      if (std::ranges::find(corners, point) == corners.end()) corners.push_back(point);
    }
  }
  const double snap = std::max(reach[0], reach[1]);
  for (std::size_t a = 0; a < corners.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const Outline piece(corners[a], corners[b], corners[c]);
        findSlipOf({corners[a], corners[b], corners[c]});
        if (piece.area == 0 || piece.thickness() >= kThin) continue;
        const double magnified = 3 * snap / std::max(piece.thickness() - 2 * snap, snap);
        pieces_.push_back({piece.edges, {magnified, magnified}});
      }
    }
  }
}

void Triangle::findPlanes() {
  const Vertex& first = *vertices[0];
  isLevel_ = true;
  double largestDepth = 0;
  double largestW = 0;
  for (int i = 0; i < 3; ++i) {
    const Vertex& vertex = *vertices[i];
    const auto& [x, y, z, w] = vertex.clip;
    const double scale = determinant_ == 0 ? 0 : 1 / (determinant_ * (vertex.isProjected ? w.middle() : 1));
    weights[i] = {edges[i].perX * scale, edges[i].perY * scale, edges[i].origin * scale};
    for (const auto& [plane, value] : {std::pair(&inverseW, 1.0), std::pair(&depth, z.middle())}) {
      plane->perX += weights[i].perX * value;
      plane->perY += weights[i].perY * value;
      plane->origin += weights[i].origin * value;
    }

    const Interval own = w.lo <= 0 ? kUndefined : vertex.isAtFarPlane ? 1 : z / w;
    verticesDepth_ = i == 0 ? own : hull(verticesDepth_, own);
    largestInverseW = std::max(largestInverseW, w.lo > 0 ? 1 / w.lo : kInfinity);
    isLevel_ = isLevel_ && w.lo > 0 && z == first.clip[2] && w == first.clip[3] &&
               vertex.depthIdentity == first.depthIdentity;
    crossesDepthRange = crossesDepthRange || z.lo < 0 || (z.hi > w.lo && !vertex.isAtFarPlane);
    depthErrorTimesW_ = std::max(depthErrorTimesW_, z.radius() + w.radius());
    largestDepth = std::max(largestDepth, z.size());
    largestW = std::max(largestW, w.size());
  }
  if (mayBeClipped) depthErrorTimesW_ += kClippingError * 0x1p-23 * (largestDepth + largestW);

  // Only the screen is drawn, and nothing nearer than a millionth of the triangle's own distance.
  const double onScreen = inverseW.over({0, 0, screen_->width, screen_->height}).hi;
  largestInverseW = std::min(largestInverseW, facingIsCertain ? std::max(onScreen, 0.0) : 0x1p20 / largestW);

  const std::uint64_t identity =
      isLevel_ ? first.depthIdentity
               : identityOf({first.identity, vertices[1]->identity, vertices[2]->identity});
  depthIdentity = isWireframe && !isLevel_ ? 0 : static_cast<std::uint32_t>(identity) | 1;
}

double Triangle::depthError(const raster::PixelRect& area, Reach moved, double totalWeight) const {
  const Reach inPixel = {screen_->sampleReach, screen_->sampleReach};
  for (const Plane& weight : weights) totalWeight += weight.changeWithin(inPixel);
  return depth.changeWithin(moved) + depth.changeWithin(floatReachIn(area)) + depth.changeWithin(inPixel) +
         depthErrorTimesW_ * totalWeight +
         kInterpolationError / 2 * 0x1p-23 * std::min(verticesDepth_.size(), 1.0);
}

// Inside, the weights add up to the inverse of w.
double Triangle::depthErrorIn(const raster::PixelRect& area) const {
  const double inverse = std::min(inverseW.over(area).size(), largestInverseW);
  return depthError(area, reachAt(inverse), inverse);
}

// Beyond the triangle, the vertices' errors grow with their weights. A sliver's may grow without limit.
Interval Triangle::depthAt(double x, double y, bool inside) const {
  if (hasOneDepth()) return verticesDepth_;
  const raster::PixelRect pixel = raster::PixelRect::sized(floorOf(x), floorOf(y), 1, 1);
  const double inverse = std::abs(inverseW.at(x, y));
  const Reach moved = reachAt(inverse);
  double totalWeight = 0;
  double total = 0;
  double growth = 0;
  for (int i = 0; i < 3; ++i) {
    const double w = vertices[i]->isProjected ? vertices[i]->clip[3].middle() : 1 / inverse;
    totalWeight += std::abs(weights[i].at(x, y));
    total += std::abs(weights[i].at(x, y)) * w;
    growth += isWireframe ? 0 : weights[i].changeWithin(moved) * w;
  }
  // Direct3D takes depth from the same vertices as coverage, so it stays between theirs.
  if (!inside && !(facingIsCertain && growth < 1)) {
    return widened(verticesDepth_, kInterpolationError / 2 * 0x1p-23 * std::min(verticesDepth_.size(), 1.0) +
                                       (mayBeClipped ? floatReachIn(pixel)[0] : 0) *
                                           std::min(2 * verticesDepth_.radius(), 1.0));
  }
  const double factor = inside || isWireframe ? 1 : std::max(total / (1 - growth), 1.0);
  return widened(depth.at(x, y), depthError(pixel, {moved[0] * factor, moved[1] * factor}, totalWeight));
}

Truth Triangle::isWithinDepthRange(Interval z) const {
  if (!crossesDepthRange) return Truth::yes;
  return truthOf(z.lo >= 0 && z.hi <= 1, z.hi >= 0 && z.lo <= 1);
}

}  // namespace s3dref::oracle::range
