#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/texel_memory.h"
#include "rasterizer/rules/vertex_fetch.h"

namespace s3dref::raster::reference {
namespace {

agal::Vec4 fetchAttribute(const VertexStream& stream, int index, int instance) {
  std::array<std::uint32_t, 4> words{};
  std::memcpy(words.data(), bytesOf(stream.buffer) + attributeByteOffset(stream, index, instance),
              sizeof(std::uint32_t) * wordCount(stream.format));
  return decodeAttribute(stream.format, words);
}

}  // namespace

Vertex shadeVertex(const DrawContext& context, int index, int instance) {
  agal::Invocation vertex;
  vertex.instanceId.fill(static_cast<float>(instance));
  for (const VertexStream& stream : context.draw.streams) {
    vertex.attributes[stream.attribute] = fetchAttribute(stream, index, instance);
  }
  agal::run(context.draw.program->vertex, context.vertexEnvironment, {&vertex, 1});
  return {vertex.outputs[0], vertex.varyings};
}

}  // namespace s3dref::raster::reference
