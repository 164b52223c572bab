#include "oracle/range/simd/tiles/interpolator.h"

#include <utility>

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

void Interpolator::aim(const Stroke& stroke, const Triangle& triangle, int left, int top) {
  if (std::exchange(triangle_, &triangle) != &triangle) findCorners(stroke.plans->fragment.inputs.size());
  const auto single = [](double value) { return static_cast<float>(value); };
  const auto inQuad = [&](double centre, double perX, double perY) S3DREF_INLINE_LAMBDA {
    return (columnsOfQuad() - 0.5F) * single(perX) + (rowsOfQuad() - 0.5F) * single(perY) + single(centre);
  };
  const Plane& plane = triangle.inverseW;
  const double centre = plane.at(left + 1, top + 1);
  const Quad inverseW = inQuad(centre, plane.perX, plane.perY);
  const Quad inverse = magnitude(inverseW);
  const Quad w = Quad(1) / inverseW;

  const float line = triangle.isWireframe ? single(Triangle::kWireframeReach / 2) : 0;
  std::array<Quad, 2>& reach = reach_;
  for (int axis = 0; axis < 2; ++axis)
    reach[axis] = inverse * single(triangle.homogeneousReach[axis]) + (single(triangle.reach[axis]) + line);

  // Beyond the triangle, the vertices' errors grow with their weights. A sliver's may grow without limit.
  Quad outside = 0.0F;
  Quad growth = 0.0F;
  std::array<Quad, 3> shares;
  std::array<Quad, 2> weighted = {0.0F, 0.0F};
  for (int i = 0; i < 3; ++i) {
    const Plane& weight = triangle.weights[i];
    const Vertex& vertex = *triangle.vertices[i];
    const Quad own = inQuad(weight.at(left + 1, top + 1), weight.perX, weight.perY);
    const Quad scale = vertex.isProjected ? single(vertex.clip[3].middle()) : magnitude(w);
    outside = outside + greaterOf(-own, 0.0F) * scale;
    growth = growth +
             (reach[0] * single(std::abs(weight.perX)) + reach[1] * single(std::abs(weight.perY))) * scale;
    shares[i] = magnitude(own * w);
    for (int axis = 0; axis < 2; ++axis)
      weighted[axis] = weighted[axis] + magnitude(own) * scale * single(vertex.error[axis]);
  }
  if (triangle.isWireframe) outside = growth = 0.0F;
  const Quad factor = (outside * 2.0F + 1.0F) / (Quad(1) - growth);
  const Reach ofFloats = triangle.floatReachIn(raster::PixelRect::sized(left, top, 2, 2));
  for (int axis = 0; axis < 2; ++axis) {
    reach[axis] = reach[axis] * factor;
    slip_[axis] = triangle.isWireframe ? reach[axis] : factor * single(triangle.slip[axis]);
    // Clipping makes other vertices, but without it each moves a point by its weight there.
    if (triangle.mayBeClipped)
      slip_[axis] = greaterOf(slip_[axis], reach[axis] * single(2 / Triangle::kThinnestUnknownPiece));
    else if (!triangle.isWireframe)
      reach[axis] =
          lesserOf(weighted[axis] * (1 + 0x1p-16F) + reach[axis] * (growth + 0x1p-16F), reach[axis]);
    reach[axis] = reach[axis] + single(ofFloats[axis]);
  }
  const Quad leastInverse =
      inverse - reach[0] * single(std::abs(plane.perX)) - reach[1] * single(std::abs(plane.perY));
  const Quad mostW = Quad(1) / leastInverse;

  // In perspective the slopes change too. One pixel's slip covers a whole step, which leaves the other's for
  // the higher orders.
  const Quad bend = mostW * single(std::abs(plane.perX) + std::abs(plane.perY));
  for (int axis = 0; axis < 2; ++axis)
    slip_[axis] = slip_[axis] + single(ofFloats[axis]) + bend * greaterOf(reach[0], reach[1]) * 2.0F;

  Quad ownError = 0.0F;
  for (int i = 0; i < 2; ++i) {
    const Plane& weight = triangle.weights[i + 1];
    const double atCentre = weight.at(left + 1, top + 1);
    const double base = baseShares_[i] = std::abs(atCentre) < 4 * std::abs(centre) ? atCentre / centre : 0;
    const double perX = weight.perX - base * plane.perX;
    const double perY = weight.perY - base * plane.perY;
    moreShares_[i] = inQuad(atCentre - base * centre, perX, perY) * w;
    slopes_[i] = {(Quad(single(perX)) - moreShares_[i] * single(plane.perX)) * mostW,
                  (Quad(single(perY)) - moreShares_[i] * single(plane.perY)) * mostW};
    ownError = ownError + magnitude(moreShares_[i]) + mostW * single(std::abs(perX) + std::abs(perY)) +
               magnitude(slopes_[i][0]) * reach[0] + magnitude(slopes_[i][1]) * reach[1];
  }

  // An error in a projected vertex's w moves the value towards that vertex's own, or away.
  totalShare_ = greaterOf(shares[0] + shares[1] + shares[2], 1.0F);
  Quad ofW = 0.0F;
  for (int i = 0; i < 3; ++i) {
    const Interval own = triangle.vertices[i]->clip[3];
    if (triangle.vertices[i]->isProjected)
      ofW = ofW + shares[i] * (shares[(i + 1) % 3] + shares[(i + 2) % 3]) * single(2 * own.radius() / own.lo);
  }
  // A narrower format rounds the shares, and the vertices that clipping makes.
  const int bits = stroke.screen.allowed.varyingFormat.fractionBits;
  const Quad narrowing =
      totalShare_ * (bits < kFloat32.fractionBits ? 1.0F / static_cast<float>(1 << bits) : 0.0F);
  const Quad magnification = greaterOf(totalShare_, mostW * single(triangle.largestInverseW));
  const Quad perSpread = ofW + narrowing + ownError * 0x1p-20F;

  const Quad::Mask isBounded = growth < (triangle.facingIsCertain ? 1.0F : -1.0F) && leastInverse > 0.0F &&
                               perSpread + magnification < kEndless;
  perSpread_ = choose(isBounded, perSpread, kEndless);
  perSize_ = choose(isBounded, magnification, 1.0F) * single(kInterpolationError * 0x1p-23);
  perClippedSize_ = triangle.mayBeClipped ? narrowing : 0.0F;
  totalShare_ = choose(isBounded, totalShare_, 1.0F);
}

void Interpolator::findCorners(std::size_t inputs) {
  corners_.resize(inputs);
  for (std::size_t input = 0; input < inputs; ++input) {
    std::array<double, 3> values{};
    float error = 0;
    float size = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const auto [lo, hi] = triangle_->vertices[i]->varyings[input];
      values[i] = (static_cast<double>(lo) + hi) / 2;
      error = greaterOf(error, (hi - lo) / 2);
      size = greaterOf(size, greaterOf(-lo, hi));
    }
    const std::array<double, 2> toOthers = {values[1] - values[0], values[2] - values[0]};
    const auto second = static_cast<float>(toOthers[0]);
    const auto third = static_cast<float>(toOthers[1]);
    corners_[input] = {
        values[0],       toOthers,
        {second, third}, greaterOf(greaterOf(magnitude(second), magnitude(third)), magnitude(second - third)),
        error,           size};
  }
}

QuadWords Interpolator::causeOf(int input) const {
  const Errors errors = errorsOf(corners_[input]);
  const Quad most = greaterOf(errors.ofVertices, errors.ofRoundings);
  return choose(errors.ofPlace < most,
                choose(errors.ofVertices < most, codeOf<QuadWords>(Doubt::interpolation),
                       codeOf<QuadWords>(Doubt::vertexProgram)),
                codeOf<QuadWords>(Doubt::snapping));
}

S3DREF_END_LANE_CODE
