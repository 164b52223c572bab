#pragma once

#include <span>
#include <vector>

#include "oracle/range/geometry/vertex.h"
#include "rasterizer/draw.h"

// A GPU's triangle is the true one with each point moved a little: by the vertices' own errors, by snapping,
// and by clipping. So whatever it has at a pixel, the true triangle has somewhere near.
namespace s3dref::oracle::range {

using Reach = std::array<double, 2>;  // across and down, in pixels

// A linear function of the position on the screen.
struct Plane {
  double at(double x, double y) const { return perX * x + perY * y + origin; }
  // The most that it changes within `reach` of a point.
  double changeWithin(const Reach& reach) const {
    return std::abs(perX) * reach[0] + std::abs(perY) * reach[1];
  }
  Interval over(const raster::PixelRect& area) const {
    return widened(at((area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0),
                   changeWithin({area.width() / 2.0, area.height() / 2.0}));
  }

  double perX = 0;
  double perY = 0;
  double origin = 0;
};

// Through two homogeneous points.
inline Plane lineThrough(const std::array<double, 3>& a, const std::array<double, 3>& b, double sign) {
  return {sign * (a[1] * b[2] - a[2] * b[1]), sign * (a[2] * b[0] - a[0] * b[2]),
          sign * (a[0] * b[1] - a[1] * b[0])};
}

// A sample is too near an edge to tell its side. Every triangle with that edge gets the same answer.
struct EdgeSide {
  std::uint64_t edge;
  bool side;
};

struct Coverage {
  std::span<const EdgeSide> conditions() const { return {sides.data(), sideCount}; }

  Truth covered = Truth::no;  // if the sample is on these sides of the edges that it is too near to
  std::array<EdgeSide, 3> sides{};
  std::size_t sideCount = 0;
};

// One face of a triangle: a sliver may show either. Its vertices are defined.
struct Face {
  std::array<const Vertex*, 3> vertices;
  bool isFront;
};

class Triangle : public Face {
 public:
  // The vertices must outlive it.
  Triangle(const Face& face, const raster::Draw& draw, const Screen& screen);
  // Quicker, where nothing else is wanted.
  static raster::PixelRect boundsOf(const Face& face, const raster::Draw& draw, const Screen& screen);

  // In pixels. Past this from its edges, wireframe draws nothing.
  static constexpr double kWireframeReach = 3;
  // In pixels, of the pieces that an unknown guard band cuts.
  static constexpr double kThinnestUnknownPiece = 8;

  bool mayTouch(const raster::PixelRect& area) const;
  // Whether a sample there may lie on the edge that clipping makes at the screen's border.
  bool mayBeCutAt(double x, double y) const;
  Coverage coverageAt(double x, double y) const;
  // In wireframe, by the line along one edge.
  Truth lineCoverageAt(int edge, double x, double y, bool multisampled) const;

  bool hasOneDepth() const { return isLevel_ || verticesDepth_.isPoint(); }
  // `inside`: the point is certainly covered.
  Interval depthAt(double x, double y, bool inside) const;
  // How far a GPU may be from the plane `depth` in what is certainly covered of an area.
  double depthErrorIn(const raster::PixelRect& area) const;
  Truth isWithinDepthRange(Interval z) const;

  // How far a GPU's own roundings may move the place that it interpolates at.
  Reach floatReachIn(const raster::PixelRect& area) const;

  bool isWireframe;
  bool mayBeClipped = false;
  bool facingIsCertain = false;
  bool crossesDepthRange = false;
  std::uint32_t depthIdentity = 0;
  raster::PixelRect bounds;  // empty if it certainly covers nothing

  // How far a point may move: this much, and the second divided by w.
  Reach reach{};
  Reach homogeneousReach{};
  Reach slip{};  // how much that move may change from one pixel to the next

  std::array<Plane, 3> edges;    // opposite each vertex, and positive inside
  std::array<Plane, 3> margins;  // within which an edge's sign is in doubt
  std::array<Plane, 3> weights;  // each vertex's share of a point, divided by the point's w
  Plane inverseW;
  double largestInverseW = 0;
  Plane depth;

 private:
  // One of those that clipping may make.
  struct Piece {
    std::array<Plane, 3> edges;
    Reach reach;  // beyond that of the whole
  };

  Triangle(const Face& face, const raster::Draw& draw, const Screen& screen, bool isWhole);

  void findErrors();
  void findEdges();
  void findBounds(const raster::PixelRect& scissor);
  void findPlanes();
  Reach reachAt(double inverse) const;
  double depthError(const raster::PixelRect& area, Reach moved, double totalWeight) const;
  void findSlipOf(const std::array<std::array<double, 3>, 3>& corners);
  void findPieces();

  const Screen* screen_;
  double determinant_ = 0;  // twice the area, if the vertices are projected
  double depthErrorTimesW_ = 0;
  Interval verticesDepth_;  // what they span, if they are all projected
  std::vector<Piece> pieces_;
  bool isLevel_ = false;  // they have one depth
};

}  // namespace s3dref::oracle::range
