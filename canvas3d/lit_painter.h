#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "canvas3d/model/materials.h"
#include "s3dref/canvas3d.h"

namespace s3dref::canvas3d {

struct LitCorner {
  ModelVertex vertex;
  Rgb colour;
  float light;  // the cosine of the angle to the light; both sides are lit
};

struct LitTriangle {
  std::array<LitCorner, 3> corners;
  const Material* material;
};

// Draws triangles with light and materials, which the canvas has not, into a context of the standard profile.
class LitPainter {
 public:
  LitPainter(const Context3D& context, const CanvasMatrix& toClip);

  // Only where they are opaque.
  void drawSolid(std::span<const LitTriangle> triangles);
  // Over those, in the order given.
  void drawTranslucent(std::span<const LitTriangle> triangles);

 private:
  void draw(std::span<const LitTriangle> triangles, float leastOpacity);
  void drawBatch(std::span<const LitTriangle> triangles);
  void apply(const Material& material);
  void bind(int sampler, const TextureMap& map);

  Context3D context_;
  std::map<std::pair<const BitmapData*, bool>, Texture> textures_;  // by image and clamping
};

}  // namespace s3dref::canvas3d
