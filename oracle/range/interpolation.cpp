#include "oracle/range/triangle.h"
#include "rasterizer/rules/clipping.h"
#include "rasterizer/rules/coverage.h"

// A triangle's depth and varyings.
namespace s3dref::oracle::range {

namespace {

// A weight is the difference of products that grow with a triangle's length over its width. That of a
// clipped one is the greatest among its pieces.
double slendernessOf(const std::array<const Vertex*, 3>& vertices, const Screen& screen) {
  std::array<agal::Vec4, 3> positions;
  for (int i = 0; i < 3; ++i) {
    for (int c = 0; c < 4; ++c) positions[i][c] = static_cast<float>(vertices[i]->clip[c].middle());
  }
  double greatest = 0;
  for (const raster::ScreenTriangle& piece : raster::assemble(
           positions, raster::Viewport(screen.width, screen.height), TriangleFace::none, FillMode::solid)) {
    const auto& [a, b, c] = piece.corners;
    const auto span = [](int p, int q, int r) { return 1.0 * std::max({p, q, r}) - std::min({p, q, r}); };
    const double box = span(a.screen.x, b.screen.x, c.screen.x) * span(a.screen.y, b.screen.y, c.screen.y);
    greatest =
        std::max(greatest, box / static_cast<double>(raster::doubleArea(a.screen, b.screen, c.screen)));
  }
  return greatest;
}

}  // namespace

void Triangle::findPlanes() {
  const Vertex& first = *vertices_[0];
  isLevel_ = true;
  double largestDepth = 0;
  double largestW = 0;
  for (int i = 0; i < 3; ++i) {
    const Vertex& vertex = *vertices_[i];
    const auto& [x, y, z, w] = vertex.clip;
    const double scale = determinant_ == 0 ? 0 : 1 / (determinant_ * (vertex.isProjected ? w.middle() : 1));
    weights_[i] = {edges_[i].perX * scale, edges_[i].perY * scale, edges_[i].origin * scale};
    for (const auto& [plane, value] : {std::pair(&inverseW_, 1.0), std::pair(&depth_, z.middle())}) {
      plane->perX += weights_[i].perX * value;
      plane->perY += weights_[i].perY * value;
      plane->origin += weights_[i].origin * value;
    }

    const Interval depth = w.lo <= 0 ? kUndefined : vertex.isAtFarPlane ? 1 : z / w;
    verticesDepth_ = i == 0 ? depth : hull(verticesDepth_, depth);
    largestInverseW_ = std::max(largestInverseW_, w.lo > 0 ? 1 / w.lo : kInfinity);
    isLevel_ = isLevel_ && w.lo > 0 && z == first.clip[2] && w == first.clip[3] &&
               vertex.depthIdentity == first.depthIdentity;
    crossesDepthRange_ = crossesDepthRange_ || z.lo < 0 || (z.hi > w.lo && !vertex.isAtFarPlane);
    depthErrorTimesW_ = std::max(depthErrorTimesW_, z.radius() + w.radius());
    largestDepth = std::max(largestDepth, z.size());
    largestW = std::max(largestW, w.size());
  }
  if (mayBeClipped_) {
    // Within the screen, snapping moves a sliver's values further than rounding does.
    weightError_ = 0x1p-22 * slendernessOf(vertices_, *screen_);
    depthErrorTimesW_ += kClippingError * 0x1p-23 * (largestDepth + largestW);
  }

  // Only the screen is drawn, and nothing nearer than a millionth of the triangle's own distance.
  const double onScreen = inverseW_.at(screen_->width / 2.0, screen_->height / 2.0) +
                          inverseW_.changeWithin({screen_->width / 2.0, screen_->height / 2.0});
  largestInverseW_ =
      std::min(largestInverseW_, facingIsCertain_ ? std::max(onScreen, 0.0) : 0x1p20 / largestW);

  const std::uint64_t identity =
      isLevel_ ? first.depthIdentity
               : identityOf({first.identity, vertices_[1]->identity, vertices_[2]->identity});
  depthIdentity_ = wireframe_ && !isLevel_ ? 0 : static_cast<std::uint32_t>(identity) | 1;
}

// Beyond the triangle, the vertices' errors grow with their weights. A sliver's may grow without limit.
Triangle::Reach Triangle::reachOfValuesAt(double x, double y, bool inside) const {
  Reach reach = reachAt(x, y);
  if (!inside) {
    const double inverseW = inverseW_.at(x, y);
    double total = 0;
    double growth = 0;
    for (int i = 0; i < 3; ++i) {
      const double w = vertices_[i]->isProjected ? vertices_[i]->clip[3].middle() : 1 / std::abs(inverseW);
      total += std::abs(weights_[i].at(x, y)) * w;
      growth += wireframe_ ? 0 : weights_[i].changeWithin(reach) * w;
    }
    if (!facingIsCertain_ || !(growth < 1)) return {kInfinity, kInfinity};
    const double factor = wireframe_ ? 1 : std::max(total / (1 - growth), 1.0);
    reach = {reach[0] * factor, reach[1] * factor};
  }
  return {reach[0] + floatReach()[0], reach[1] + floatReach()[1]};
}

Interval Triangle::depthAt(double x, double y, bool inside) const {
  if (hasOneDepth()) return verticesDepth_;
  const Reach reach = reachOfValuesAt(x, y, inside);
  // Direct3D takes depth from the same vertices as coverage, so it stays between theirs.
  const double roundings = kInterpolationError / 2 * 0x1p-23 * std::min(verticesDepth_.size(), 1.0) +
                           weightError_ * std::min(2 * verticesDepth_.radius(), 1.0);
  if (reach[0] == kInfinity) return widened(verticesDepth_, roundings);
  const Reach inPixel = {screen_->sampleReach, screen_->sampleReach};
  double totalWeight = 0;
  for (const Plane& weight : weights_)
    totalWeight += std::abs(weight.at(x, y)) + weight.changeWithin(inPixel);
  return widened(depth_.at(x, y), depth_.changeWithin(reach) + depth_.changeWithin(inPixel) +
                                      depthErrorTimesW_ * totalWeight + roundings);
}

Truth Triangle::isWithinDepthRange(Interval depth) const {
  if (!crossesDepthRange_) return Truth::yes;
  return truthOf(depth.lo >= 0 && depth.hi <= 1, depth.hi >= 0 && depth.lo <= 1);
}

void Triangle::interpolate(double x, double y, const agal::Usage& usage, const Arithmetic& arithmetic,
                           Varyings& varyings) const {
  const Reach reach = reachOfValuesAt(x, y, surrounds(x, y, 0));
  const double inverseW = inverseW_.at(x, y);
  const double leastInverseW = std::abs(inverseW) - inverseW_.changeWithin(reach);
  const bool bounded = reach[0] < kInfinity && leastInverseW > 0;

  // Each vertex's share, and how much that changes over the reach in each direction.
  std::array<double, 3> shares{};
  std::array<Reach, 3> changes{};
  double totalShare = 0;
  double wError = 0;
  for (int i = 0; i < 3 && bounded; ++i) {
    shares[i] = weights_[i].at(x, y) / inverseW;
    changes[i] = {(weights_[i].perX - shares[i] * inverseW_.perX) * reach[0] / leastInverseW,
                  (weights_[i].perY - shares[i] * inverseW_.perY) * reach[1] / leastInverseW};
    totalShare += std::abs(shares[i]);
    const Interval w = vertices_[i]->clip[3];
    if (vertices_[i]->isProjected) wError = std::max(wError, 2 * w.radius() / w.lo);
  }
  const double magnification = bounded ? std::max(totalShare, largestInverseW_ / leastInverseW) : 1;
  const double roundings = kInterpolationError * 0x1p-23 * magnification;
  // A narrower format rounds the shares, and the vertices that clipping makes.
  const int bits = screen_->allowed.varyingFormat.fractionBits;
  const double narrowing = bits < kFloat32.fractionBits ? std::max(totalShare, 1.0) / (1 << bits) : 0;

  std::size_t index = 0;
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4 && usage.varyings[v]; ++c, ++index) {
      const Estimate& a = vertices_[0]->varyings[index];
      const Estimate& b = vertices_[1]->varyings[index];
      const Estimate& d = vertices_[2]->varyings[index];
      const double toB = b.value - a.value;
      const double toD = d.value - a.value;
      const double ownError = std::max({a.error, b.error, d.error});
      const double size = std::max({std::abs(a.value), std::abs(b.value), std::abs(d.value)});
      double error = ownError * std::max(totalShare, 1.0) + roundings * size;
      if (narrowing > 0 && (toB != 0 || toD != 0)) {
        const double spread = std::max({std::abs(toB), std::abs(toD), std::abs(toB - toD)});
        error += narrowing * (spread + (mayBeClipped_ ? size : 0));
      }
      if (bounded) {
        error += std::abs(changes[1][0] * toB + changes[2][0] * toD) +
                 std::abs(changes[1][1] * toB + changes[2][1] * toD) +
                 (wError * totalShare + weightError_ * magnification) * (std::abs(toB) + std::abs(toD));
      } else if (toB != 0 || toD != 0) {
        error = kInfinity;
      }
      varyings[v][c] = arithmetic.rounded(widened(a.value + shares[1] * toB + shares[2] * toD, error));
    }
  }
}

}  // namespace s3dref::oracle::range
