#include "tests/legal_gpu/gpu/rasterizer.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace s3dref::test::legal {
namespace {

// Vulkan's standard sample locations, as hexadecimal sixteenths: x, then y.
std::string_view patternOf(int count) {
  if (count <= 2) return count == 1 ? "88" : "cc44";
  if (count <= 8) return count == 4 ? "62e62aae" : "957bd9533d17bff1";
  return "99755ac736addbb36e81422c08f4ef10";
}

double single(double value) { return static_cast<float>(value); }

}  // namespace

Rasterizer::Rasterizer(const Liberties& gpu, const raster::Target& target, const raster::Draw& draw)
    : gpu_(gpu),
      target_(target),
      draw_(draw),
      shader_(gpu, draw, ProgramType::fragment),
      output_(gpu, target) {
  const auto offset = [&](int i) {
    if (gpu.scattersSamples && target.samples > 1)
      return static_cast<double>(scrambled(gpu.seed + i) % 16) / 16;
    return static_cast<double>(std::string_view("0123456789abcdef").find(patternOf(target.samples)[i])) / 16;
  };
  for (int i = 0; i < 2 * target.samples; i += 2)
    samples_.push_back({offset(i), gpu.upsideDown ? 1 - offset(i + 1) : offset(i + 1)});
}

// Twice the area, and positive if they run clockwise. It is exact for points on the grid.
double Rasterizer::areaOf(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void Rasterizer::draw(std::vector<Vertex> polygon) {
  for (const Vertex& vertex : polygon) {
    if (!std::ranges::all_of(vertex.position, [](double value) { return std::isfinite(value); })) return;
  }
  clip(polygon);
  std::vector<Corner> corners;
  for (const Vertex& vertex : polygon) {
    if (vertex.position[3] <= 0) return;
    corners.push_back(project(vertex));
  }
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) area += areaOf(corners[0], corners[i - 1], corners[i]);
  const bool front = area > 0;
  if (draw_.culling == TriangleFace::frontAndBack ||
      draw_.culling == (front ? TriangleFace::front : TriangleFace::back))
    return;

  std::vector<Shape> pieces;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (draw_.fillMode == FillMode::wireframe) {
      fill({{&corners[i], &corners[(i + 1) % corners.size()], &corners[i]}, true}, front, {});
    } else if (i >= 2 && areaOf(corners[0], corners[i - 1], corners[i]) * area > 0) {
      // Snapping can make the pieces of a clipped triangle overlap, but no sample may be drawn twice.
      const Shape piece = {{corners.data(), &corners[front ? i - 1 : i], &corners[front ? i : i - 1]}, false};
      fill(piece, front, pieces);
      pieces.push_back(piece);
    }
  }
}

void Rasterizer::clip(std::vector<Vertex>& polygon) const {
  const double band = gpu_.guardBand;
  for (const Vector& plane : {Vector{0, 0, 1, 0}, Vector{0, 0, -1, 1}, Vector{1, 0, 0, band},
                              Vector{-1, 0, 0, band}, Vector{0, 1, 0, band}, Vector{0, -1, 0, band}}) {
    const auto distance = [&](const Vertex& vertex) {
      const auto& [x, y, z, w] = vertex.position;
      return plane[0] * x + plane[1] * y + plane[2] * z + plane[3] * w;
    };
    const auto isInside = [&](const Vertex& vertex) { return distance(vertex) >= 0; };
    if (std::ranges::all_of(polygon, isInside)) continue;
    std::vector<Vertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vertex& from = polygon[i];
      const Vertex& to = polygon[(i + 1) % polygon.size()];
      if (isInside(from)) kept.push_back(from);
      if (isInside(from) == isInside(to)) continue;
      // From the inside, so that triangles which share the edge get the same point.
      Vertex cut = isInside(from) ? from : to;
      const Vertex& outer = isInside(from) ? to : from;
      const auto kept32 = [&](double value) { return gpu_.usesFloatPlanes ? single(value) : value; };
      const double share = kept32(distance(cut) / (distance(cut) - distance(outer)));
      const auto move = [&](Vector& value, const Vector& towards) {
        for (int c = 0; c < 4; ++c) value[c] = kept32(value[c] + kept32(towards[c] - value[c]) * share);
      };
      move(cut.position, outer.position);
      for (int v = 0; v < agal::kMaxVaryings; ++v) move(cut.varyings[v], outer.varyings[v]);
      kept.push_back(cut);
    }
    polygon = std::move(kept);
  }
}

Rasterizer::Corner Rasterizer::project(const Vertex& vertex) const {
  const auto round = [&](double value) { return Format().round(value, gpu_.rounding); };
  const double w = round(vertex.position[3]);
  const auto unit = [&](int axis) { return round(round(vertex.position[axis]) / w); };
  const auto pixels = [&](double place, int side) {
    return gpu_.converted(round(round(place + 1) * side / 2), gpu_.subPixelSteps, gpu_.positionLean,
                          -gpu_.positionLean);
  };
  const int height = target_.height();
  Corner corner = {{pixels(unit(0), target_.width()),
                    gpu_.upsideDown ? height - pixels(unit(1), height) : pixels(-unit(1), height)},
                   unit(2),
                   w,
                   vertex.varyings};
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4 && draw_.program->fragmentUsage.varyings[v]; ++c)
      corner.varyings[v][c] = gpu_.varyingFormat.round(corner.varyings[v][c], gpu_.rounding);
  }
  return corner;
}

std::array<double, 3> Rasterizer::Shape::weightsAt(Point point) const {
  const auto& [a, b, c] = corners;
  if (isLine) {
    const bool isSteep = std::abs(b->y - a->y) > std::abs(b->x - a->x);
    const double along = isSteep ? (point.y - a->y) / (b->y - a->y) : (point.x - a->x) / (b->x - a->x);
    return {1 - along, along, 0};
  }
  const double area = areaOf(*a, *b, *c);
  return {areaOf(*b, *c, point) / area, areaOf(*c, *a, point) / area, areaOf(*a, *b, point) / area};
}

bool Rasterizer::covers(const Shape& shape, Point point) const {
  for (int i = 0; i < 3; ++i) {
    const Corner& from = *shape.corners[i];
    const Corner& to = *shape.corners[(i + 1) % 3];
    const double side = areaOf(from, to, point);
    if (shape.isLine) {
      const double halfWidth = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) / 2;
      const double along = shape.weightsAt(point)[1];
      return along >= 0 && along < 1 && side >= -halfWidth && side < halfWidth;
    }
    const bool isOwned =
        to.y == from.y ? (to.x > from.x) != gpu_.upsideDown : (to.y < from.y) == gpu_.ownsLeftEdges;
    if (side < 0 || (side == 0 && !isOwned)) return false;
  }
  return true;
}

void Rasterizer::fill(const Shape& shape, bool front, std::span<const Shape> earlier) {
  const auto& [a, b, c] = shape.corners;
  const auto [left, right] = std::minmax({a->x, b->x, c->x});
  const auto [top, bottom] = std::minmax({a->y, b->y, c->y});
  const raster::PixelRect area =
      draw_.scissor.intersection({static_cast<int>(left) - 1, static_cast<int>(top) - 1,
                                  static_cast<int>(right) + 2, static_cast<int>(bottom) + 2});
  const int oddRows = gpu_.upsideDown ? target_.height() % 2 : 0;
  for (int y = area.top - (area.top + oddRows) % 2; y < area.bottom; y += 2) {
    for (int x = area.left & ~1; x < area.right; x += 2) {
      bool isShaded = false;
      for (int pixel = 0; pixel < 4; ++pixel) {
        const int column = x + pixel % 2;
        const int row = y + pixel / 2;
        for (int sample = 0; sample < target_.samples && area.contains(column, row); ++sample) {
          const Point point = {column + samples_[sample].x, row + samples_[sample].y};
          const auto isCoveredBy = [&](const Shape& any) { return covers(any, point); };
          if (!isCoveredBy(shape) || std::ranges::any_of(earlier, isCoveredBy)) continue;
          if (!std::exchange(isShaded, true)) shade(shape, x, y);
          const Registers& result = quad_[pixel];
          if (result.discarded) continue;
          const std::array<double, 3> weights = shape.weightsAt(point);
          const double z = a->z + weights[1] * (b->z - a->z) + weights[2] * (c->z - a->z);
          output_.merge(
              draw_, (static_cast<std::size_t>(row) * target_.width() + column) * target_.samples + sample,
              front, draw_.program->fragmentUsage.writesDepth ? result.depth[0] : z, result.outputs);
        }
      }
    }
  }
}

void Rasterizer::shade(const Shape& shape, int left, int top) {
  const Corner* a = shape.corners[0];
  const Corner* b = shape.corners[1];
  const Corner* c = shape.corners[2];
  for (int pixel = 0; pixel < 4; ++pixel) {
    const int row = top + pixel / 2;
    const auto [first, second, third] = shape.weightsAt({left + pixel % 2 + 0.5, row + 0.5});
    const auto onPlane = [&](double atA, double atB, double atC) {
      const double toB = single(atB / b->w) - single(atA / a->w);
      const double toC = single(atC / c->w) - single(atA / a->w);
      const double perX = single((toB * (c->y - a->y) - toC * (b->y - a->y)) / areaOf(*a, *b, *c));
      const double perY = single((toC * (b->x - a->x) - toB * (c->x - a->x)) / areaOf(*a, *b, *c));
      const double origin = single(single(atA / a->w) - perX * a->x - perY * a->y);
      return single(single(origin + perX * (left + pixel % 2 + 0.5)) + perY * (row + 0.5));
    };
    const bool byPlanes = gpu_.usesFloatPlanes && !shape.isLine;
    const double w = byPlanes ? single(1 / onPlane(1, 1, 1)) : 0;
    const double total = first / a->w + second / b->w + third / c->w;
    const double ofB = gpu_.varyingFormat.round(second / b->w / total, gpu_.rounding);
    const double ofC = gpu_.varyingFormat.round(third / c->w / total, gpu_.rounding);
    for (int v = 0; v < agal::kMaxVaryings; ++v) {
      for (int i = 0; i < 4 && draw_.program->fragmentUsage.varyings[v]; ++i) {
        const double base = a->varyings[v][i];
        const double atB = b->varyings[v][i];
        const double atC = c->varyings[v][i];
        quad_[pixel].varyings[v][i] = shader_.alu().round(
            byPlanes ? onPlane(base, atB, atC) * w : base + ofB * (atB - base) + ofC * (atC - base));
      }
    }
  }
  shader_.run(quad_);
}

}  // namespace s3dref::test::legal
