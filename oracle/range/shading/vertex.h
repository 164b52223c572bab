#pragma once

#include "oracle/range/shading/interpreter.h"

namespace s3dref::oracle::range {

struct Screen {
  int width;
  int height;
  const Allowances& allowed;
  double sampleReach;  // how far a sample may be from its place, in pixels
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
  std::uint64_t identity = 0;       // equal for vertices to which a GPU gives equal positions
  std::uint64_t depthIdentity = 0;  // the same, for z and w alone
  bool isAtFarPlane = false;
  bool isDefined = false;
  bool isNan = false;  // on every GPU, which drops its triangles
  bool isProjected = false;
  bool mayBeClipped = false;
  std::array<double, 3> point{};   // x and y in pixels and 1, or those times w
  std::array<double, 2> error{};   // of the first two
  std::vector<Estimate> varyings;  // each component of those that the fragment program reads
};

void placeHomogeneously(Vertex& vertex, const Screen& screen);

class VertexShader {
 public:
  VertexShader(const raster::Draw& draw, const Samplers& samplers, const Screen& screen);

  Vertex shade(int index, int instance, Invocation& registers) const;

 private:
  void run(const Interpreter& program, int index, int instance, Invocation& registers,
           NanTracker* tracker = nullptr) const;
  void identify(Vertex& vertex, const Interval4& finest) const;

  const raster::Draw& draw_;
  const Screen& screen_;
  Interpreter program_;
  // A GPU may keep more bits than the vertices' format has, and so tell apart what that cannot.
  std::optional<Interpreter> inFloat32_;
  std::uint64_t programIdentity_;
};

std::uint64_t identityOf(std::initializer_list<std::uint64_t> parts);
std::uint64_t identityOf(Interval a, Interval b);

}  // namespace s3dref::oracle::range
