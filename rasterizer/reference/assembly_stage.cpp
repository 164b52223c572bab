#include "rasterizer/reference/stages.h"

namespace s3dref::raster::reference {
namespace {

agal::Varyings varyingsAt(const Corner& corner, const std::array<Vertex, 3>& vertices) {
  agal::Varyings varyings;
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4; ++c) {
      varyings[v][c] =
          corner.mix(vertices[0].varyings[v][c], vertices[1].varyings[v][c], vertices[2].varyings[v][c]);
    }
  }
  return varyings;
}

}  // namespace

std::vector<Triangle> assembleTriangles(const Draw& draw, const Viewport& viewport,
                                        const std::array<Vertex, 3>& vertices) {
  const std::array positions = {vertices[0].position, vertices[1].position, vertices[2].position};
  std::vector<Triangle> triangles;
  for (const ScreenTriangle& piece : assemble(positions, viewport, draw.culling, draw.fillMode)) {
    Triangle& triangle = triangles.emplace_back();
    triangle.front = piece.front;
    for (int i = 0; i < 3; ++i) {
      triangle.corners[i] = piece.corners[i].screen;
      triangle.varyings[i] = varyingsAt(piece.corners[i], vertices);
    }
  }
  return triangles;
}

}  // namespace s3dref::raster::reference
