#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <memory>
#include <optional>

#include "s3dref/context3d.h"
#include "s3dref/model3d.h"

namespace s3dref {

// From 0 to 1, and not premultiplied.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;
};

enum class Blend : std::uint8_t { replace, add, multiply, alpha };

// Unaligned, so that its layout does not depend on the instruction set that a program is compiled for.
using CanvasMatrix = Eigen::Matrix<float, 4, 4, Eigen::DontAlign>;

// All that save and restore keep.
struct CanvasState {
  CanvasMatrix matrix = CanvasMatrix::Identity();  // from a model's space to the viewer's
  float fov = 60;                                  // in degrees, from the top edge to the bottom
  float nearPlane = 0.1F;
  float farPlane = 100;
  Colour background = {0, 0, 0};
  Colour colour = {1, 1, 1};  // multiplies the texture
  Texture texture;            // from this canvas's createTexture, or null
  WrapMode wrap = WrapMode::repeat;
  CompareMode ztest = CompareMode::lessEqual;
  Blend blend = Blend::replace;
};

// Draws models with a current matrix and a few properties (docs/canvas.md). The viewer is at the origin and
// looks along -z, with x to the right and y up.
class Canvas3D : public CanvasState {
 public:
  // The canvas takes charge of the context: pass one to choose its engine, or to record it.
  Canvas3D(int width, int height, int antiAlias = 0, const Context3D& context = Context3D());
  Canvas3D(Canvas3D&&) noexcept;
  Canvas3D& operator=(Canvas3D&&) noexcept;
  ~Canvas3D();

  void save();
  void restore();  // does nothing if nothing is saved

  // Each acts on a model before those that were called earlier.
  void translate(float x, float y, float z);
  void scale(float x, float y, float z);
  // Anticlockwise, as seen from the positive end of the axis.
  void rotateX(float degrees);
  void rotateY(float degrees);
  void rotateZ(float degrees);

  // Starts afresh with the background. Drawing outside a scene does nothing.
  void beginScene();
  // Makes the scene the canvas's image. Throws std::logic_error if none was begun.
  void endScene();
  // Opaque; black before the first endScene.
  BitmapData image() const;

  // Both throw std::invalid_argument unless 0 < fov < 180 and 0 < nearPlane < farPlane.
  void drawTriangle(const ModelVertex& a, const ModelVertex& b, const ModelVertex& c);
  void draw3DModel(const Model3D& model);

  Model3D create3DModel() const { return {}; }
  // A copy with mipmaps. Throws Stage3DError unless both sides are powers of two.
  Texture createTexture(const BitmapData& premultiplied);
  Texture createTexture(const Canvas3D& other) { return createTexture(other.image()); }

  // The point of the model's triangles, under the current matrix, that lies deepest in the sphere. The sphere
  // and the point are in the viewer's space.
  std::optional<Eigen::Vector3f> checkIntersection(const Eigen::Vector3f& centre, float radius,
                                                   const Model3D& model) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace s3dref
