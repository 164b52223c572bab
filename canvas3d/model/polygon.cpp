#include "canvas3d/model/polygon.h"

#include <GL/glu.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include "base/limits.h"

namespace s3dref::canvas3d {
namespace {

constexpr std::size_t kMaxConcaveCorners = 32768;

// The work of filling an outline grows with its crossings, which can be the square of its size.
void refuseTangle(std::span<const Position> flat) {
  using Edge = std::pair<Position, Position>;
  std::vector<Edge> edges;
  edges.reserve(flat.size());
  for (std::size_t i = 0; i < flat.size(); ++i)
    edges.emplace_back(std::minmax(flat[i], flat[(i + 1) % flat.size()]));
  std::sort(edges.begin(), edges.end());
  const auto parts = [](const Edge& edge, const Edge& ends) {
    return normalOf(edge.first, edge.second, ends.first)[2] *
               normalOf(edge.first, edge.second, ends.second)[2] <
           0;
  };
  std::size_t crossings = 0;
  for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
    for (auto other = edge + 1; other != edges.end() && other->first[0] <= edge->second[0]; ++other) {
      if (parts(*edge, *other) && parts(*other, *edge) && ++crossings > 4 * edges.size())
        throw std::invalid_argument("this face's edges cross each other over the limit of 4 times a corner");
    }
  }
}

struct Tessellation {
  std::deque<int> points;  // their own numbers, since GLU knows a point by an address
  Triangulation result;

  int* addPoint() { return &points.emplace_back(static_cast<int>(points.size())); }

  static void addCorner(int* point, Tessellation* self) { self->result.corners.push_back(*point); }

  static void combine(GLdouble* /*place*/, int** ends, GLfloat* weights, int** point, Tessellation* self) {
    const bool touching = ends[2] == nullptr;
    *point = touching ? ends[0] : self->addPoint();
    if (touching) return;
    self->result.crossings.push_back(
        {{*ends[0], *ends[1], *ends[2], *ends[3]}, {weights[0], weights[1], weights[2], weights[3]}});
  }
};

// GLU's tessellator is plain geometry, which calls no OpenGL.
Triangulation tessellate(std::span<Position> flat) {
  const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
  GLUtesselator* glu = owner.get();
  if (glu == nullptr) throw std::bad_alloc();
  using Callback = void (*)();
  gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(Tessellation::addCorner));
  gluTessCallback(glu, GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(Tessellation::combine));
  // With this it gives no strips or fans.
  gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(+[](GLboolean) {}));
  gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
  gluTessNormal(glu, 0, 0, 1);
  Tessellation tessellation;
  gluTessBeginPolygon(glu, &tessellation);
  gluTessBeginContour(glu);
  for (Position& point : flat) gluTessVertex(glu, point.data(), tessellation.addPoint());
  gluTessEndContour(glu);
  gluTessEndPolygon(glu);
  return std::move(tessellation.result);
}

// Seen along the axis nearest its normal, so that it runs anticlockwise.
std::vector<Position> flattened(std::span<const Position> outline, const Position& normal) {
  const auto smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
  const auto axis = std::max_element(normal.begin(), normal.end(), smaller) - normal.begin();
  std::vector<Position> flat;
  flat.reserve(outline.size());
  for (const Position& point : outline) {
    const Position offset = offsetOf(point, outline[0]);
    flat.push_back({offset[(axis + 1) % 3], offset[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1), 0});
  }
  return flat;
}

}  // namespace

Triangulation triangulate(std::span<const Position> outline, Limits limits) {
  Triangulation fan;
  std::vector<Position> blades;
  Position normal{};
  for (int i = 2; i < std::ssize(outline); ++i) {
    fan.corners.insert(fan.corners.end(), {0, i - 1, i});
    blades.push_back(normalOf(outline[0], outline[i - 1], outline[i]));
    for (int axis = 0; axis < 3; ++axis) normal[axis] += blades.back()[axis];
  }
  if (normal == Position{}) {  // its lobes cancel, as a bow tie's do
    normal =
        *std::ranges::max_element(blades, {}, [](const Position& blade) { return dotProduct(blade, blade); });
  }
  if (std::ranges::all_of(blades, [&](const Position& blade) { return dotProduct(blade, normal) >= 0; }))
    return fan;

  if (const std::uint64_t limit = limits.raised(kMaxConcaveCorners); outline.size() > limit)
    throw std::invalid_argument("this concave face is over " + describeLimit(limit, "corners"));
  std::vector<Position> flat = flattened(outline, normal);
  refuseTangle(flat);
  return tessellate(flat);
}

}  // namespace s3dref::canvas3d
