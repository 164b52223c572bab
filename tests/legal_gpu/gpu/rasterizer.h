#pragma once

#include "tests/legal_gpu/gpu/output.h"
#include "tests/legal_gpu/gpu/shader.h"

namespace s3dref::test::legal {

struct Vertex {
  Vector position;
  Varyings varyings;
};

// Takes one draw's triangles from clip space to the target.
class Rasterizer {
 public:
  Rasterizer(const Liberties& gpu, const raster::Target& target, const raster::Draw& draw);

  void draw(std::vector<Vertex> polygon);

 private:
  struct Point {
    double x;
    double y;
  };
  struct Corner : Point {
    double z;
    double w;
    Varyings varyings;
  };
  // A triangle, or a line, whose last corner repeats its first.
  struct Shape {
    std::array<const Corner*, 3> corners;
    bool isLine;

    std::array<double, 3> weightsAt(Point point) const;
  };

  static double areaOf(const Point& a, const Point& b, const Point& c);
  void clip(std::vector<Vertex>& polygon) const;
  Corner project(const Vertex& vertex) const;
  bool covers(const Shape& shape, Point point) const;
  void fill(const Shape& shape, bool front, std::span<const Shape> earlier);
  void shade(const Shape& shape, int left, int top);

  const Liberties& gpu_;
  const raster::Target& target_;
  const raster::Draw& draw_;
  Shader shader_;
  Output output_;
  std::vector<Point> samples_;  // from a pixel's top left corner
  std::array<Registers, 4> quad_;
};

}  // namespace s3dref::test::legal
