#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/coverage.h"

namespace s3dref::raster::reference {
namespace {

std::uint32_t coveredSamples(const std::array<Edge, 3>& edges, int x, int y, int samples) {
  std::uint32_t coverage = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const SamplePosition position = samplePattern(samples)[sample];
    const auto isInside = [&](const Edge& edge) {
      return edge.at(x * kSubpixels + position.x * kSubpixelsPerSixteenth,
                     y * kSubpixels + position.y * kSubpixelsPerSixteenth) >= 0;
    };
    if (isInside(edges[0]) && isInside(edges[1]) && isInside(edges[2])) coverage |= 1U << sample;
  }
  return coverage;
}

}  // namespace

// Quads start at even coordinates. Those with nothing covered are passed over.
void forEachQuad(const Triangle& triangle, const PixelRect& scissor, int samples,
                 const std::function<void(const Quad&)>& visit) {
  const auto& [a, b, c] = triangle.corners;
  const std::array edges = {Edge(a, b), Edge(b, c), Edge(c, a)};
  const PixelRect bounds = pixelBounds(a, b, c, samples).intersection(scissor);
  for (int top = bounds.top & ~1; top < bounds.bottom; top += 2) {
    for (int left = bounds.left & ~1; left < bounds.right; left += 2) {
      Quad quad;
      std::uint32_t anyCoverage = 0;
      for (int i = 0; i < 4; ++i) {
        const int x = left + i % 2;
        const int y = top + i / 2;
        quad[i] = {x, y, scissor.contains(x, y) ? coveredSamples(edges, x, y, samples) : 0};
        anyCoverage |= quad[i].coverage;
      }
      if (anyCoverage != 0) visit(quad);
    }
  }
}

}  // namespace s3dref::raster::reference
