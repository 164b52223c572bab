#include "conform/random/random_streams.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

namespace s3dref::conform {

RandomStreams::RandomStreams(Dice& dice, scene::ScriptBuilder& scene, ProgramPlan plan,
                             const RandomProgram& program, RandomMesh mesh)
    : dice_(dice), scene_(scene), plan_(std::move(plan)), mesh_(std::move(mesh)) {
  // Instance streams have to come after all others.
  bool perInstance = false;
  for (const int attribute : program.attributes) {
    perInstance = perInstance || (plan_.instanced && attribute > plan_.firstAttribute + 1 && dice.chance(60));
    addStream(attribute, perInstance);
  }
  for (Buffer& buffer : buffers_) createAndBind(buffer);
  indexBuffer_ = scene.create(calls::CreateIndexBuffer{static_cast<int>(mesh_.indices.size())});
  uploadIndices(0);
}

void RandomStreams::addStream(int attribute, bool perInstance) {
  if (buffers_.empty() || buffers_.back().perInstance != perInstance || dice_.chance(25)) {
    buffers_.emplace_back().perInstance = perInstance;
  }
  int floatCount = dice_.oneOf({0, 0, 1, 2, 3, 4, 4});
  if (attribute == plan_.firstAttribute) floatCount = mesh_.perspective ? 4 : dice_.oneOf({2, 3, 3, 3, 4});
  if (attribute == plan_.firstAttribute + 1) floatCount = dice_.oneOf({0, 2, 3, 4, 4, 4});
  // With fewer, a position lies in the near plane, and a direction on a seam of a cube.
  if (!dice_.hazards() && attribute <= plan_.firstAttribute + 1) floatCount = std::max(floatCount, 3);

  Buffer& buffer = buffers_.back();
  buffer.streams.push_back({attribute, buffer.stride, floatCount});
  buffer.stride += std::max(floatCount, 1) + (dice_.chance(15) ? 1 : 0);
}

int RandomStreams::elementCount(const Buffer& buffer) const {
  return buffer.perInstance ? kMostInstances : static_cast<int>(mesh_.vertices.size());
}

void RandomStreams::createAndBind(Buffer& buffer) {
  using enum VertexFormat;
  constexpr std::array kFormats{bytes4, float1, float2, float3, float4};
  const int count = elementCount(buffer);
  buffer.id = buffer.perInstance
                  ? scene_.create(calls::CreateInstanceBuffer{count, buffer.stride, dice_.between(1, 3)})
                  : scene_.create(calls::CreateVertexBuffer{count, buffer.stride});
  upload(buffer, 0, count);
  for (const Stream& stream : buffer.streams) {
    scene_.add(
        calls::SetVertexBufferAt{stream.attribute, buffer.id, stream.offset, kFormats[stream.floatCount]});
  }
}

float RandomStreams::value(const Stream& stream, int element, int component) {
  if (stream.attribute == plan_.firstAttribute) return mesh_.vertices[element].position[component];
  if (stream.attribute == plan_.firstAttribute + 1) return mesh_.vertices[element].coordinates[component];
  return dice_.hazards() ? dice_.real(-0.5F, 1.5F) : dice_.real(0, 1);
}

void RandomStreams::upload(const Buffer& buffer, int first, int count) {
  std::vector<std::uint32_t> words(static_cast<std::size_t>(count) * buffer.stride);
  for (int i = 0; i < count; ++i) {
    for (const Stream& stream : buffer.streams) {
      std::uint32_t* out = &words[i * buffer.stride + stream.offset];
      if (stream.floatCount == 0) *out = dice_.bits();
      for (int component = 0; component < stream.floatCount; ++component) {
        out[component] = std::bit_cast<std::uint32_t>(value(stream, first + i, component));
      }
    }
  }
  scene_.add(buffer.id, calls::UploadVertexBytes{calls::bytesOf<std::uint32_t>(words), 0, first, count});
}

void RandomStreams::uploadIndices(int first) {
  const std::vector<std::uint16_t> tail(mesh_.indices.begin() + first, mesh_.indices.end());
  scene_.add(indexBuffer_, calls::UploadIndexBytes{calls::bytesOf<std::uint16_t>(tail), 0, first,
                                                   static_cast<int>(tail.size())});
}

void RandomStreams::draw() {
  const int total = static_cast<int>(mesh_.indices.size()) / 3;
  const int skipped = dice_.chance(20) ? dice_.below(total / 2 + 1) : 0;
  const int count =
      dice_.chance(20) ? dice_.between((total - skipped + 1) / 2, total - skipped) : total - skipped;
  if (!plan_.instanced) return scene_.add(calls::DrawTriangles{indexBuffer_, 3 * skipped, count});
  scene_.add(
      calls::DrawTrianglesInstanced{indexBuffer_, dice_.between(1, kMostInstances), 3 * skipped, count});
}

void RandomStreams::drawAll() {
  if (!plan_.instanced) return scene_.add(calls::DrawTriangles{indexBuffer_});
  scene_.add(calls::DrawTrianglesInstanced{indexBuffer_, dice_.between(1, kMostInstances)});
}

void RandomStreams::uploadMore() {
  if (dice_.chance(30)) {
    const int first = 3 * dice_.below(mesh_.indices.size() / 3);
    std::reverse(mesh_.indices.begin() + first, mesh_.indices.end());
    return uploadIndices(first);
  }
  const float shift = dice_.real(-0.4F, 0.4F);
  for (RandomMesh::Vertex& vertex : mesh_.vertices) {
    // Arithmetic on NaN would give the scene bits that depend on the CPU.
    if (std::isfinite(vertex.position[0])) vertex.position[0] += shift;
  }
  const Buffer& buffer = dice_.oneOf(buffers_);
  const int first = dice_.chance(50) ? 0 : dice_.below(elementCount(buffer));
  upload(buffer, first, elementCount(buffer) - first);
}

void RandomStreams::mendIndices() {
  const int total = static_cast<int>(mesh_.indices.size());
  const int first = dice_.below(total);
  const int count = dice_.between(1, total - first);
  std::vector<std::uint32_t> indices(mesh_.indices.begin(), mesh_.indices.end());
  const std::vector<std::uint32_t> run(indices.begin() + first, indices.begin() + first + count);
  std::fill_n(indices.begin() + first, count, 0);
  scene_.add(indexBuffer_, calls::UploadIndices{std::span<const std::uint32_t>(indices), 0, total});
  scene_.add(indexBuffer_, calls::UploadIndices{std::span(run), first, count});
}

void RandomStreams::replaceBuffer() {
  Buffer& buffer = buffers_[dice_.below(buffers_.size())];
  const calls::Ref<VertexBuffer3D> replaced = buffer.id;
  createAndBind(buffer);
  scene_.add(replaced, calls::DisposeResource{});
}

void RandomStreams::unbind() {
  for (const Buffer& buffer : buffers_) {
    for (const Stream& stream : buffer.streams) scene_.add(calls::SetVertexBufferAt{stream.attribute, {}});
    if (dice_.chance(30)) scene_.add(buffer.id, calls::DisposeResource{});
  }
  if (dice_.chance(30)) scene_.add(indexBuffer_, calls::DisposeResource{});
}

}  // namespace s3dref::conform
