#include "s3dref/model3d.h"

#include <fmt/format.h>

#include <stdexcept>

#include "canvas3d/model/mesh.h"

namespace s3dref {

void canvas3d::requireVertices(const Model3D::Triangle& corners, std::size_t count) {
  for (const int index : corners) {
    if (index >= 0 && static_cast<std::size_t>(index) < count) continue;
    throw std::out_of_range(
        fmt::format("there is no vertex {}: the model has {} so far, counted from 0", index, count));
  }
}

Model3D::Model3D() : mesh_(std::make_shared<canvas3d::Mesh>()) {}

int Model3D::addVertex(float x, float y, float z, float s, float t) {
  unsharedMesh().vertices.push_back({x, y, z, s, t});
  return static_cast<int>(vertices().size()) - 1;
}

void Model3D::addTriangle(int a, int b, int c) {
  canvas3d::requireVertices({a, b, c}, vertices().size());
  unsharedMesh().triangles.push_back({a, b, c});
}

std::span<const ModelVertex> Model3D::vertices() const { return mesh_->vertices; }

std::span<const Model3D::Triangle> Model3D::triangles() const { return mesh_->triangles; }

canvas3d::Mesh& Model3D::unsharedMesh() {
  if (mesh_.use_count() > 1) mesh_ = std::make_shared<canvas3d::Mesh>(*mesh_);
  return *mesh_;
}

}  // namespace s3dref
