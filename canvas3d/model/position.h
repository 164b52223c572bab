#pragma once

#include <array>
#include <cmath>

// These numbers decide pixels, so their sums are written out and not left to Eigen.
namespace s3dref::canvas3d {

using Position = std::array<double, 3>;

inline Position offsetOf(const Position& point, const Position& origin) {
  return {point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]};
}

inline double dotProduct(const Position& a, const Position& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Twice the triangle's area long, on the side from which it is anticlockwise.
inline Position normalOf(const Position& a, const Position& b, const Position& c) {
  const Position u = offsetOf(b, a);
  const Position v = offsetOf(c, a);
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

// Zero stays zero.
inline Position unitOf(const Position& vector) {
  const double length = std::sqrt(dotProduct(vector, vector));
  return length > 0 ? Position{vector[0] / length, vector[1] / length, vector[2] / length} : Position{};
}

}  // namespace s3dref::canvas3d
