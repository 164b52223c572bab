// Canvas3D::checkIntersection. It decides no pixel, so it uses Eigen's arithmetic, in binary64.
#include <algorithm>
#include <vector>

#include "agal_vm/float_mode.h"
#include "s3dref/canvas3d.h"

namespace s3dref {
namespace canvas3d {
namespace {

using Eigen::Vector3d;

// In these three, the sphere's centre is the origin.
Vector3d nearestOnEdge(const Vector3d& from, const Vector3d& to) {
  const Vector3d edge = to - from;
  const double lengthSquared = edge.dot(edge);
  return from + edge * (lengthSquared > 0 ? std::clamp(-from.dot(edge) / lengthSquared, 0.0, 1.0) : 0.0);
}

// The foot of the perpendicular, if it falls within the triangle, and otherwise a corner.
Vector3d footOnFace(const Vector3d& a, const Vector3d& b, const Vector3d& c) {
  const Vector3d u = b - a;
  const Vector3d v = c - a;
  const double determinant = u.dot(u) * v.dot(v) - u.dot(v) * u.dot(v);
  if (determinant <= 0) return a;
  const double alongU = (a.dot(v) * u.dot(v) - a.dot(u) * v.dot(v)) / determinant;
  const double alongV = (a.dot(u) * u.dot(v) - a.dot(v) * u.dot(u)) / determinant;
  if (alongU < 0 || alongV < 0 || alongU + alongV > 1) return a;
  return a + u * alongU + v * alongV;
}

Vector3d nearestOnTriangle(const Vector3d& a, const Vector3d& b, const Vector3d& c) {
  return std::min({footOnFace(a, b, c), nearestOnEdge(a, b), nearestOnEdge(b, c), nearestOnEdge(c, a)},
                  [](const Vector3d& one, const Vector3d& other) { return one.dot(one) < other.dot(other); });
}

}  // namespace
}  // namespace canvas3d

std::optional<Eigen::Vector3f> Canvas3D::checkIntersection(const Eigen::Vector3f& centre, float radius,
                                                           const Model3D& model) const {
  const DefaultFloatMode floatMode;
  if (radius < 0) return std::nullopt;
  const Eigen::Vector3d origin = centre.cast<double>();
  std::vector<Eigen::Vector3d> points;
  for (const ModelVertex& vertex : model.vertices()) {
    const auto moved = [&](int row) {
      return 1.0 * matrix(row, 0) * vertex.x + 1.0 * matrix(row, 1) * vertex.y +
             1.0 * matrix(row, 2) * vertex.z + matrix(row, 3) - origin[row];
    };
    points.emplace_back(moved(0), moved(1), moved(2));
  }

  std::optional<Eigen::Vector3f> deepest;
  double distanceSquared = 1.0 * radius * radius;
  for (const auto& [a, b, c] : model.triangles()) {
    const Eigen::Vector3d nearest = canvas3d::nearestOnTriangle(points[a], points[b], points[c]);
    if (nearest.dot(nearest) <= distanceSquared) {
      distanceSquared = nearest.dot(nearest);
      deepest = (origin + nearest).cast<float>();
    }
  }
  return deepest;
}

}  // namespace s3dref
