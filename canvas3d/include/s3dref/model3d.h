#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>

namespace s3dref {

namespace canvas3d {
struct Mesh;
}

// A position, and a place on the texture: (0, 0) is its top left corner and (1, 1) its bottom right.
struct ModelVertex {
  float x = 0;
  float y = 0;
  float z = 0;
  float s = 0;
  float t = 0;

  bool operator==(const ModelVertex&) const = default;
};

// Triangles that a Canvas3D draws as one batch. Copies are cheap and independent, and suit any canvas.
class Model3D {
 public:
  using Triangle = std::array<int, 3>;

  Model3D();
  Model3D(const Model3D&) = default;
  Model3D& operator=(const Model3D&) = default;

  // An .xml or .obj file (docs/canvas.md). Throws std::runtime_error: "FILE:LINE: the cause".
  static Model3D load(const std::filesystem::path& file);

  // Gives the vertex's index; they count from 0.
  int addVertex(float x, float y, float z, float s = 0, float t = 0);
  // Throws std::out_of_range unless all three vertices have been added.
  void addTriangle(int a, int b, int c);

  std::span<const ModelVertex> vertices() const;
  std::span<const Triangle> triangles() const;

 private:
  friend class Canvas3D;
  canvas3d::Mesh& unsharedMesh();

  std::shared_ptr<canvas3d::Mesh> mesh_;
};

}  // namespace s3dref
