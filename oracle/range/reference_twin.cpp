#include "oracle/range/reference_twin.h"

#include "oracle/range/shading/storage.h"

namespace s3dref::oracle::range {
namespace {

raster::BufferPtr twinOf(const raster::BufferPtr& buffer) {
  return raster::contentsOf<StoredBuffer>(*buffer).twin;
}
raster::TexturePtr twinOf(const raster::TexturePtr& texture) { return rangesOf(texture).twin; }

raster::Target twinOf(raster::Target target) {
  for (raster::Attachment& attachment : target.colours) attachment.texture = twinOf(attachment.texture);
  return target;
}

}  // namespace

// Beside the ranges it costs too little to be worth a second set of threads.
ReferenceTwin::ReferenceTwin() : ForwardingEngine(raster::makeEngine({.threads = 1})) {}

void ReferenceTwin::write(const raster::BufferPtr& buffer, std::size_t byteOffset,
                          std::span<const std::uint8_t> bytes) {
  ForwardingEngine::write(twinOf(buffer), byteOffset, bytes);
}

void ReferenceTwin::write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) {
  ForwardingEngine::write(twinOf(texture), face, level, std::move(texels));
}

void ReferenceTwin::clear(const raster::Target& target, const raster::Clear& values) {
  ForwardingEngine::clear(twinOf(target), values);
}

void ReferenceTwin::draw(const raster::Target& target, raster::Draw call) {
  call.indices = twinOf(call.indices);
  for (raster::VertexStream& stream : call.streams) stream.buffer = twinOf(stream.buffer);
  for (raster::SamplerBinding& sampler : call.samplers) sampler.texture = twinOf(sampler.texture);
  ForwardingEngine::draw(twinOf(target), std::move(call));
}

void ReferenceTwin::present(const raster::Target& target) { ForwardingEngine::present(twinOf(target)); }

raster::Texels ReferenceTwin::read(const raster::TexturePtr& texture, int face, int level) {
  return ForwardingEngine::read(twinOf(texture), face, level);
}

}  // namespace s3dref::oracle::range
