#include "oracle/range/simd/tiles/fragments.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

// An edge's distance in floats, from a corner of the tile. It changes by 1 from one corner of a pixel to the
// other.
struct NearEdge {
  float perX;
  float perY;
  float origin;
  float margin;
};

NearEdge nearEdgeOf(const Triangle& triangle, int i, const raster::PixelRect& area) {
  constexpr double kOwnError = 0x1p-15;
  constexpr double kFar = 1e6;
  const Plane& edge = triangle.edges[i];
  const double scale = 1 / std::max(edge.changeWithin({1, 1}), 1e-280);
  const double origin = edge.at(area.left + 0.5, area.top + 0.5) * scale;
  const double margin = std::max(triangle.margins[i].over(area).hi, 0.0) * scale + kOwnError +
                        (triangle.isWireframe ? Triangle::kWireframeReach : 0);
  // Capped, it is still larger than the distance if it was.
  return {static_cast<float>(edge.perX * scale), static_cast<float>(edge.perY * scale),
          static_cast<float>(std::clamp(origin, -kFar, kFar)),
          static_cast<float>(margin < kTileSide ? margin : 2 * kFar)};
}

}  // namespace

void Fragments::clear() {
  list.clear();
  edgeSamples.clear();
  triangles_.clear();
  triangles_.reserve(kMostTriangles);
}

void Fragments::cover(const Stroke& stroke, const Face& face) {
  const Triangle& triangle = triangles_.emplace_back(face, stroke.draw, stroke.screen);
  const raster::PixelRect bounds = triangle.bounds.intersection(area);
  const std::array<NearEdge, 3> edges = {nearEdgeOf(triangle, 0, area), nearEdgeOf(triangle, 1, area),
                                         nearEdgeOf(triangle, 2, area)};
  const float inPixel = pass->offsets.size() > 1 ? 0.5F : 0.0F;
  // A sliver is sure of nothing, and clipping may add lines.
  const float leastInside =
      triangle.facingIsCertain && !(triangle.isWireframe && triangle.mayBeClipped) ? 0.0F : kEndless;
  const bool mayLoseBorder =
      triangle.mayBeClipped && std::ranges::any_of(pass->offsets, [&](const auto& offset) {
        return triangle.mayBeCutAt(0.5 - std::abs(offset[0]), 0.5 - std::abs(offset[1]));
      });
  for (int y = (bounds.top - area.top) & ~1; y < bounds.bottom - area.top; y += 2) {
    const Quad rows = rowsOfQuad() + static_cast<float>(y);
    const Quad::Mask inRows = rows >= static_cast<float>(bounds.top - area.top) &&
                              rows < static_cast<float>(bounds.bottom - area.top);
    for (int x = (bounds.left - area.left) & ~1; x < bounds.right - area.left; x += 2) {
      const Quad columns = columnsOfQuad() + static_cast<float>(x);
      const Quad::Mask inBounds = inRows && columns >= static_cast<float>(bounds.left - area.left) &&
                                  columns < static_cast<float>(bounds.right - area.left);
      std::array<Quad, 3> distances;
      for (int i = 0; i < 3; ++i)
        distances[i] = columns * edges[i].perX + (rows * edges[i].perY + edges[i].origin);
      // The least distance inside the edges, with the margins against it and for it.
      const auto depthInside = [&](float across, float down) S3DREF_INLINE_LAMBDA {
        QuadRanges least = kEndless;
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
          const Quad distance = distances[i] + (across * edges[i].perX + down * edges[i].perY);
          least = {lesserOf(least.lo, distance - edges[i].margin),
                   lesserOf(least.hi, distance + edges[i].margin)};
        }
        return least;
      };
      const QuadRanges centre = depthInside(0, 0);
      const Quad::Mask touched = inBounds && centre.hi >= -inPixel;
      if (!anyOf(touched)) continue;

      SampleSet inside = onlyIn(touched && centre.lo > leastInside + inPixel, allSamples);
      SampleSet near = onlyIn(touched, allSamples);
      if (inPixel > 0 && anyOf(hasAny(near ^ inside))) {
        std::uint32_t bit = 1;
        for (const auto& [across, down] : pass->offsets) {
          const QuadRanges sample = depthInside(static_cast<float>(across), static_cast<float>(down));
          inside = inside | onlyIn(touched && sample.lo > leastInside, bit);
          near = near ^ onlyIn(touched && sample.hi < 0.0F, bit);
          bit <<= 1;
        }
      }
      if (mayLoseBorder) [[unlikely]] {
        const Quad across = columns + static_cast<float>(area.left);
        const Quad down = rows + static_cast<float>(area.top);
        inside = onlyIn(across > 0.0F && across < static_cast<float>(stroke.screen.width - 1) &&
                            down > 0.0F && down < static_cast<float>(stroke.screen.height - 1),
                        inside);
      }
      const SampleSet covered = triangle.isWireframe ? 0 : inside;
      const auto quad = static_cast<std::uint8_t>(y / 2 * kQuadsAcrossTile + x / 2);
      for (int line = 0; line < (triangle.isWireframe ? 3 : 1); ++line)
        settle({covered, covered, &stroke, &triangle, static_cast<std::uint32_t>(edgeSamples.size()), 0, quad,
                Doubt::edge},
               without(near, inside), line);
    }
  }
  if (list.empty() || list.back().triangle != &triangle) triangles_.pop_back();
}

// Decides in doubles what floats could not.
S3DREF_INLINE void Fragments::settle(Fragment fragment, SampleSet unsure, int line) {
  const Triangle& triangle = *fragment.triangle;
  for (int pixel = 0; pixel < 4 && anyOf(hasAny(unsure)); ++pixel) {
    for (std::uint32_t left = lanesOf(unsure)[pixel]; left != 0; left &= left - 1) {
      const int sample = std::countr_zero(left);
      const double x = leftOf(fragment.quad) + (pixel & 1) + 0.5 + pass->offsets[sample][0];
      const double y = topOf(fragment.quad) + (pixel >> 1) + 0.5 + pass->offsets[sample][1];
      const Coverage coverage = triangle.isWireframe
                                    ? Coverage{triangle.lineCoverageAt(line, x, y, pass->target.samples > 1)}
                                    : triangle.coverageAt(x, y);
      if (coverage.covered == Truth::yes && coverage.sideCount == 0 && !triangle.isWireframe) {
        fragment.certain = fragment.possible = fragment.certain | onlyIn(pixelsIn(1U << pixel), 1U << sample);
      } else if (coverage.covered != Truth::no) {
        edgeSamples.push_back({pixel, sample, coverage, coverage.covered});
        ++fragment.edgeSampleCount;
      }
    }
  }
  if (fragment.edgeSampleCount > 0 || anyOf(hasAny(fragment.possible))) list.push_back(fragment);
}

S3DREF_END_LANE_CODE
