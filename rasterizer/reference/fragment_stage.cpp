#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/interpolation.h"

namespace s3dref::raster::reference {
namespace {

// At the pixel's centre, even if that is outside the triangle.
void interpolateVaryings(const Triangle& triangle, const Gradients<float>& gradients,
                         const Fragment& fragment, const agal::Usage& usage, agal::Varyings& varyings) {
  const Weights<float> weights = withPerspective(
      gradients, screenWeights(gradients, toFloat(fragment.x) + 0.5F, toFloat(fragment.y) + 0.5F));
  const auto& [first, second, third] = triangle.varyings;
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4 && usage.varyings[v]; ++c) {
      varyings[v][c] =
          interpolate(weights, first[v][c], second[v][c] - first[v][c], third[v][c] - first[v][c]);
    }
  }
}

float sampleDepth(const Triangle& triangle, const Gradients<float>& gradients, const Fragment& fragment,
                  SamplePosition position) {
  const auto& [a, b, c] = triangle.corners;
  const float x = toFloat(fragment.x) + toFloat(position.x) / 16;
  const float y = toFloat(fragment.y) + toFloat(position.y) / 16;
  return depthAt(depthPlaneOf(gradients, a.z, b.z, c.z), x - gradients.x0, y - gradients.y0);
}

}  // namespace

std::array<ShadedFragment, 4> shadeQuad(const DrawContext& context, const Triangle& triangle,
                                        const Quad& quad, int samples) {
  const Program& program = *context.draw.program;
  const Gradients<float> gradients =
      gradientsOf(triangle.corners[0], triangle.corners[1], triangle.corners[2]);

  std::array<agal::Invocation, 4> pixels;
  for (int i = 0; i < 4; ++i) {
    pixels[i].helper = quad[i].coverage == 0;
    interpolateVaryings(triangle, gradients, quad[i], program.fragmentUsage, pixels[i].varyings);
  }
  agal::run(program.fragment, context.fragmentEnvironment, pixels);

  std::array<ShadedFragment, 4> shaded{};
  for (int i = 0; i < 4; ++i) {
    shaded[i].discarded = pixels[i].discarded;
    shaded[i].colours = pixels[i].outputs;
    for (int sample = 0; sample < samples; ++sample) {
      shaded[i].depths[sample] =
          program.fragmentUsage.writesDepth
              ? pixels[i].depthOutput[0]
              : sampleDepth(triangle, gradients, quad[i], samplePattern(samples)[sample]);
    }
  }
  return shaded;
}

}  // namespace s3dref::raster::reference
