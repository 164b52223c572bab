#pragma once

#include <vector>

#include "s3dref/model3d.h"

namespace s3dref::canvas3d {

// What stands behind a Model3D. It never changes while it is shared.
struct Mesh {
  std::vector<ModelVertex> vertices;
  std::vector<Model3D::Triangle> triangles;
};

}  // namespace s3dref::canvas3d
