#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "canvas3d/model/model_file.h"

namespace s3dref::canvas3d {
namespace {

// In the plane x = 7.
ModelFile faceThrough(const std::vector<std::array<double, 2>>& points, std::size_t start = 0) {
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < points.size(); ++i) {
    text += "v 7 " + std::to_string(points[i][0]) + " " + std::to_string(points[i][1]) + "\n";
    face += " " + std::to_string((start + i) % points.size() + 1);
  }
  return parseObjModel(text + face);
}

double areaOfModel(const ModelFile& model) {
  double area = 0;
  for (const ModelFile::Triangle& triangle : model.triangles) {
    const auto at = [&](int corner) { return model.vertices[triangle.corners[corner]].position; };
    area += std::abs(normalOf(at(0), at(1), at(2))[0]) / 2;
  }
  return area;
}

TEST(ObjFaces, CoverTheirOutlineAndNoMoreFromAnyCornerAndEitherWay) {
  std::pair<std::vector<std::array<double, 2>>, double> faces[] = {
      {{{0, 0}, {2, 1}, {0, 2}, {1, 1}}, 1},                                                  // a dart
      {{{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},  // a U
      {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},  // a frame
      {{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 2}};                                                 // a bow tie
  for (auto& [points, area] : faces) {
    for (std::size_t start = 0; start < 2 * points.size(); ++start) {
      if (start == points.size()) std::reverse(points.begin(), points.end());
      EXPECT_NEAR(areaOfModel(faceThrough(points, start)), area, 1e-6) << "from " << start;
    }
  }
}

TEST(ObjFaces, ATangleIsRefused) {
  std::vector<std::array<double, 2>> star(101);
  for (int i = 0; i < 101; ++i) star[i] = {std::cos(3.0 * i), std::sin(3.0 * i)};
  EXPECT_THAT([&] { faceThrough(star); }, testing::ThrowsMessage<ModelError>(testing::HasSubstr("cross")));
}

}  // namespace
}  // namespace s3dref::canvas3d
