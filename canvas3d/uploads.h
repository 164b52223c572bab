#pragma once

#include <map>
#include <memory>
#include <vector>

#include "canvas3d/model/mesh.h"
#include "s3dref/context3d.h"

namespace s3dref::canvas3d {

// As much of a mesh as one draw can take. Each vertex is a ModelVertex.
struct Batch {
  VertexBuffer3D vertices;
  IndexBuffer3D indices;
};

// Keeps a mesh uploaded for as long as each scene draws it.
class MeshCache {
 public:
  std::span<const Batch> batchesOf(Context3D& context, const std::shared_ptr<const Mesh>& mesh);
  // Frees those that were not asked for since the last call.
  void forgetUnused();

 private:
  struct Entry {
    std::shared_ptr<const Mesh> mesh;  // held, so that a model that changes gets another
    std::vector<Batch> batches;
    bool used = false;
  };

  std::vector<Entry> entries_;  // oldest first, so that a recording does not depend on addresses
  std::map<const Mesh*, std::size_t> places_;
};

// Each texel of a smaller level is the rounded mean of the four above it.
Texture uploadWithMipmaps(Context3D& context, const BitmapData& image);

}  // namespace s3dref::canvas3d
