#pragma once

#include "oracle/gpu/allowances.h"
#include "oracle/range/values/interval.h"

namespace s3dref::oracle::range {

struct Screen {
  int width;
  int height;
  const Allowances& allowed;
  double sampleReach;  // how far a sample may be from its place, in pixels
};

// The least and the greatest value of a varying's component.
using Varying = std::array<float, 2>;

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
  std::array<double, 3> point{};  // x and y in pixels and 1, or those times w
  std::array<double, 2> error{};  // of the first two
  Varying* varyings = nullptr;    // by the fragment plan's input
};

// `finest` is the position in float32: a GPU may keep more bits than the vertices' format has, and so tell
// apart what that cannot. `program` is the identity of all that decides how the vertex program is compiled.
void identify(Vertex& vertex, const Interval4& finest, std::uint64_t program);

// `pixels` is where it is snapped to, if it is near the screen.
void place(Vertex& vertex, const std::array<Interval, 2>& pixels, const Screen& screen);
void placeHomogeneously(Vertex& vertex, const Screen& screen);

}  // namespace s3dref::oracle::range
