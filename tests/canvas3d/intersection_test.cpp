#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "s3dref/canvas3d.h"

namespace s3dref::test {
namespace {

using Spot = std::array<float, 3>;

constexpr int kGridSteps = 60;

Spot spotOf(const Eigen::Vector3f& vector) { return {vector[0], vector[1], vector[2]}; }

float distanceBetween(const Spot& a, const Spot& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

// A grid over each triangle, with its edges and corners, under the matrix.
std::vector<Spot> gridOver(const Model3D& model, const CanvasMatrix& matrix) {
  std::vector<Spot> corners;
  for (const ModelVertex& v : model.vertices()) {
    const auto row = [&](int r) {
      return matrix(r, 0) * v.x + matrix(r, 1) * v.y + matrix(r, 2) * v.z + matrix(r, 3);
    };
    corners.push_back({row(0), row(1), row(2)});
  }
  std::vector<Spot> grid;
  for (const auto& [a, b, c] : model.triangles()) {
    for (int i = 0; i <= kGridSteps; ++i) {
      for (int j = 0; i + j <= kGridSteps; ++j) {
        Spot& spot = grid.emplace_back();
        for (int k = 0; k < 3; ++k) {
          spot[k] =
              (corners[a][k] * i + corners[b][k] * j + corners[c][k] * (kGridSteps - i - j)) / kGridSteps;
        }
      }
    }
  }
  return grid;
}

float distanceToGrid(const std::vector<Spot>& grid, const Spot& from) {
  float least = 1e9F;
  for (const Spot& spot : grid) least = std::min(least, distanceBetween(spot, from));
  return least;
}

TEST(Intersection, FindsFacesEdgesAndCorners) {
  Canvas3D canvas(32, 32);
  canvas.translate(0, 0, -5);
  canvas.scale(4, 4, 1);
  Model3D model;
  for (const Spot& at : {Spot{0, 0, 0}, Spot{1, 0, 0}, Spot{0, 1, 0}}) model.addVertex(at[0], at[1], at[2]);
  model.addTriangle(0, 1, 2);
  const auto deepest = [&](const Spot& centre, float radius) {
    const auto point = canvas.checkIntersection({centre[0], centre[1], centre[2]}, radius, model);
    return point ? std::optional(spotOf(*point)) : std::nullopt;
  };
  EXPECT_EQ(deepest({1, 2, -3}, 2), (Spot{1, 2, -5}));
  EXPECT_EQ(deepest({3, 3, -5}, 2), (Spot{2, 2, -5}));
  EXPECT_EQ(deepest({7, -4, -5}, 5), (Spot{4, 0, -5}));
  EXPECT_EQ(deepest({7, -4, -5}, 4.99F), std::nullopt);
  EXPECT_EQ(deepest({1, 2, -3}, -2), std::nullopt);
}

TEST(Intersection, AgreesWithBruteForce) {
  std::mt19937 random(8);
  const auto unit = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto triple = [&] { return Spot{unit(), unit(), unit()}; };
  Canvas3D canvas(32, 32);
  for (int round = 0; round < 200; ++round) {
    Model3D model;
    for (const Spot& at : {triple(), triple(), triple(), triple()}) model.addVertex(at[0], at[1], at[2]);
    const auto anyVertex = [&] { return static_cast<int>(random() % 4); };
    const std::array maybeRepeated{anyVertex(), anyVertex(), anyVertex()};
    model.addTriangle(maybeRepeated[0], maybeRepeated[1], maybeRepeated[2]);
    if (round % 4 != 0) model.addTriangle(0, 1, 2);

    const auto [shift, turn, stretch, centre] = std::array{triple(), triple(), triple(), triple()};
    canvas.matrix = CanvasMatrix::Identity();
    canvas.translate(shift[0] / 4, shift[1] / 4, shift[2] / 4);
    canvas.rotateX(180 * turn[0]);
    canvas.scale(2 * stretch[0], 2 * stretch[1], 2 * stretch[2]);
    canvas.rotateY(180 * turn[1]);

    // No edge is longer than 7, so every point of a triangle is this close to the grid.
    constexpr float kSpacing = 7.0F / kGridSteps / 1.7F;
    const std::vector<Spot> grid = gridOver(model, canvas.matrix);
    const float bruteForce = distanceToGrid(grid, centre);
    const Eigen::Vector3f at(centre[0], centre[1], centre[2]);
    const auto point = canvas.checkIntersection(at, bruteForce + 1e-5F, model);
    ASSERT_TRUE(point) << "round " << round << ": a point of the grid is deeper";
    EXPECT_LE(distanceToGrid(grid, spotOf(*point)), kSpacing) << "round " << round << ": not on the model";
    EXPECT_FALSE(canvas.checkIntersection(at, distanceBetween(spotOf(*point), centre) - 1e-5F, model));
  }
}

}  // namespace
}  // namespace s3dref::test
