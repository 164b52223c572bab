#pragma once

#include "oracle/range/shading/interpreter.h"

namespace s3dref::oracle::range {

struct Screen {
  int width;
  int height;
  const Allowances& allowed;
};

// A varying's component, as the middle of its interval and the distance from there to the ends.
struct Estimate {
  double value;
  double error;
};

// Where a vertex may lie. One near the screen is projected. Any other stays homogeneous, since its place on
// the screen may not exist.
struct Vertex {
  Interval4 clip;
  std::uint64_t identity = 0;  // equal for vertices with equal positions
  bool isDefined = false;
  bool isNan = false;  // on every GPU, which drops its triangles
  bool isProjected = false;
  bool mayBeClipped = false;
  std::array<double, 3> point{};   // x and y in pixels and 1, or those times w
  std::array<double, 2> error{};   // of the first two
  std::vector<Estimate> varyings;  // each component of those that the fragment program reads
};

Vertex shadeVertex(const raster::Draw& draw, const Interpreter& program, const Screen& screen, int index,
                   int instance, Invocation& registers);

std::uint64_t identityOf(std::initializer_list<std::uint64_t> parts);
std::uint64_t identityOf(Interval a, Interval b);

}  // namespace s3dref::oracle::range
