#pragma once

#include <cstddef>
#include <vector>

#include "s3dref/model3d.h"

namespace s3dref::canvas3d {

// What stands behind a Model3D. It never changes while it is shared.
struct Mesh {
  std::vector<ModelVertex> vertices;
  std::vector<Model3D::Triangle> triangles;
};

// Throws std::out_of_range unless each corner is one of `count` vertices.
void requireVertices(const Model3D::Triangle& corners, std::size_t count);

}  // namespace s3dref::canvas3d
