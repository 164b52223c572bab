#include "canvas3d/uploads.h"

#include <algorithm>
#include <unordered_map>

#include "rasterizer/rules/colour.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::canvas3d {
namespace {

constexpr int kWordsPerModelVertex = 5;

// Takes as many triangles off the front as Stage3D's buffers can hold.
Batch uploadBatch(Context3D& context, const Mesh& mesh, std::span<const Model3D::Triangle>& triangles) {
  std::unordered_map<int, std::uint16_t> renumbered;
  std::vector<float> words;
  std::vector<std::uint16_t> indices;
  for (; !triangles.empty(); triangles = triangles.subspan(1)) {
    if (renumbered.size() + 3 > stage3d::kMaxVertices || indices.size() + 3 > stage3d::kMaxIndices) break;
    for (const int index : triangles.front()) {
      const auto [entry, isNew] = renumbered.try_emplace(index, renumbered.size());
      const ModelVertex& vertex = mesh.vertices[index];
      if (isNew) words.insert(words.end(), {vertex.x, vertex.y, vertex.z, vertex.s, vertex.t});
      indices.push_back(entry->second);
    }
  }
  const int vertexCount = static_cast<int>(renumbered.size());
  const int indexCount = static_cast<int>(indices.size());
  Batch batch{context.createVertexBuffer(vertexCount, kWordsPerModelVertex),
              context.createIndexBuffer(indexCount)};
  batch.vertices.uploadFromVector(words, 0, vertexCount);
  batch.indices.uploadFromVector(indices, 0, indexCount);
  return batch;
}

BitmapData halved(const BitmapData& image) {
  BitmapData half(std::max(1, image.width / 2), std::max(1, image.height / 2));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const int right = std::min(2 * x + 1, image.width - 1);
      const int below = std::min(2 * y + 1, image.height - 1);
      const std::array block{image.at(2 * x, 2 * y), image.at(right, 2 * y), image.at(2 * x, below),
                             image.at(right, below)};
      half.at(x, y) =
          raster::meanTexel<std::uint32_t>(false, 4, [&](int i) { return raster::Texel{block[i]}; })[0];
    }
  }
  return half;
}

}  // namespace

std::span<const Batch> MeshCache::batchesOf(Context3D& context, const std::shared_ptr<const Mesh>& mesh) {
  if (!places_.contains(mesh.get())) {
    std::vector<Batch> batches;
    std::span<const Model3D::Triangle> remaining = mesh->triangles;
    while (!remaining.empty()) batches.push_back(uploadBatch(context, *mesh, remaining));
    entries_.push_back({mesh, std::move(batches)});
    places_[mesh.get()] = entries_.size() - 1;
  }
  Entry& entry = entries_[places_[mesh.get()]];
  entry.used = true;
  return entry.batches;
}

void MeshCache::forgetUnused() {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.used; });
  places_.clear();
  for (std::size_t place = 0; place < entries_.size(); ++place) {
    entries_[place].used = false;
    places_[entries_[place].mesh.get()] = place;
  }
}

Texture uploadWithMipmaps(Context3D& context, const BitmapData& image) {
  Texture texture = context.createTexture(image.width, image.height, TextureFormat::bgra, false);
  texture.uploadFromBitmapData(image);
  BitmapData level = image;
  for (unsigned number = 1; level.width > 1 || level.height > 1; ++number) {
    level = halved(level);
    texture.uploadFromBitmapData(level, number);
  }
  return texture;
}

}  // namespace s3dref::canvas3d
