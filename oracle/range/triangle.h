#pragma once

#include "oracle/range/shading/vertex.h"
#include "oracle/range/values/alternatives.h"

// A GPU's triangle is the true one with each point moved a little: by the vertices' own errors, by snapping,
// and by clipping. So whatever it has at a pixel, the true triangle has somewhere near.
namespace s3dref::oracle::range {

// A linear function of the position on the screen.
struct Plane {
  double at(double x, double y) const { return perX * x + perY * y + origin; }
  // The most that it changes within `reach` of a point.
  double changeWithin(const std::array<double, 2>& reach) const {
    return std::abs(perX) * reach[0] + std::abs(perY) * reach[1];
  }

  double perX = 0;
  double perY = 0;
  double origin = 0;
};

struct Coverage {
  Truth covered = Truth::no;  // if the sample is on these sides of the edges that it is too near to
  std::array<EdgeSide, 3> sides{};
  std::size_t sideCount = 0;
};

class Triangle {
 public:
  // For one of its faces: a sliver may show either. The vertices must be defined, and outlive it.
  Triangle(const std::array<const Vertex*, 3>& vertices, bool front, const raster::Draw& draw,
           const Screen& screen);

  bool isFront() const { return front_; }
  // Empty if it certainly covers nothing.
  const raster::PixelRect& bounds() const { return bounds_; }
  // The columns that it may touch in a row, the second exclusive.
  std::array<int, 2> columnsIn(int row) const;

  // Whether all within `reach` of a point is certainly covered.
  bool surrounds(double x, double y, double reach) const;
  Coverage coverageAt(double x, double y) const;
  // In wireframe, by the line along one edge.
  Truth lineCoverageAt(int edge, double x, double y, bool multisampled) const;

  bool hasOneDepth() const { return isLevel_ || verticesDepth_.isPoint(); }
  // `inside`: the point is certainly covered.
  Interval depthAt(double x, double y, bool inside) const;
  Truth isWithinDepthRange(Interval depth) const;
  std::uint32_t depthIdentity() const { return depthIdentity_; }

  void interpolate(double x, double y, const agal::Usage& usage, const Arithmetic& arithmetic,
                   Varyings& varyings) const;

 private:
  using Reach = std::array<double, 2>;

  void findErrors();
  void findEdges();
  void findBounds(const raster::PixelRect& scissor);
  void findPlanes();
  Reach floatReach() const;
  Reach reachAt(double x, double y) const;
  Reach reachOfValuesAt(double x, double y, bool inside) const;

  std::array<const Vertex*, 3> vertices_;
  bool front_;
  bool wireframe_;
  const Screen* screen_;
  raster::PixelRect bounds_;

  // How far a point may move, in pixels: this much, and the second divided by w.
  Reach reach_{};
  Reach homogeneousReach_{};
  double depthErrorTimesW_ = 0;
  bool mayBeClipped_ = false;

  std::array<Plane, 3> edges_;    // opposite each vertex, and positive inside
  std::array<Plane, 3> margins_;  // within which an edge's sign is in doubt
  double determinant_ = 0;        // twice the area, if the vertices are projected
  bool facingIsCertain_ = false;

  std::array<Plane, 3> weights_;  // each vertex's share of a point, divided by the point's w
  double weightError_ = 0;        // from rounding, where it is long and thin
  Plane inverseW_;
  double largestInverseW_ = 0;
  Plane depth_;
  Interval verticesDepth_;  // what they span, if they are all projected
  bool isLevel_ = false;    // they have one depth
  bool crossesDepthRange_ = false;
  std::uint32_t depthIdentity_ = 0;
};

}  // namespace s3dref::oracle::range
