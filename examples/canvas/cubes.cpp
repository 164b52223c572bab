// A textured cube that turns two degrees a frame: built in code, and loaded from XML.

#include <s3dref/png.h>

#include "examples.h"

using namespace s3dref;

static void drawTurning(Canvas3D& canvas, const Model3D& model, const BitmapData& picture, int frame) {
  canvas.save();
  canvas.background = {0.07F, 0.08F, 0.12F};
  canvas.texture = canvas.createTexture(picture);
  canvas.translate(0, 0, -4);
  canvas.rotateX(25);
  canvas.rotateY(35 + 2.0F * frame);
  canvas.beginScene();
  canvas.draw3DModel(model);
  canvas.endScene();
  canvas.restore();
}

void drawRotatingCube(Canvas3D& canvas, const std::filesystem::path& examples, int frame) {
  // The corners' bits are x, y and z. Each face goes top left, top right, bottom left, bottom right.
  const int faces[6][4] = {{6, 7, 4, 5}, {3, 2, 1, 0}, {7, 3, 5, 1},
                           {2, 6, 0, 4}, {2, 3, 6, 7}, {4, 5, 0, 1}};
  Model3D cube = canvas.create3DModel();
  for (const auto& face : faces) {
    const int first = static_cast<int>(cube.vertices().size());
    for (int i = 0; i < 4; ++i) {
      const auto side = [&](int bit) { return (face[i] & bit) != 0 ? 1.0F : -1.0F; };
      cube.addVertex(side(1), side(2), side(4), i % 2 == 0 ? 0 : 1, i < 2 ? 0 : 1);
    }
    cube.addTriangle(first, first + 1, first + 2);
    cube.addTriangle(first + 2, first + 1, first + 3);
  }
  drawTurning(canvas, cube, loadPng(examples / "assets/tile.png"), frame);
}

void drawXmlCube(Canvas3D& canvas, const std::filesystem::path& examples, int frame) {
  drawTurning(canvas, Model3D::load(examples / "canvas/cube.xml"), loadPng(examples / "assets/tile.png"),
              frame);
}
