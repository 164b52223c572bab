#include <map>
#include <set>

#include "bench/sharpness/faults.h"
#include "rasterizer/forwarding_engine.h"

namespace s3dref::sharpness {
namespace {

using oracle::DrawPlace;
using oracle::ofDraws;
using raster::Draw;

struct BufferOffsetsIgnored : raster::ForwardingEngine {
  using ForwardingEngine::ForwardingEngine;
  using ForwardingEngine::write;
  void write(const raster::BufferPtr& buffer, std::size_t /*byteOffset*/,
             std::span<const std::uint8_t> bytes) override {
    ForwardingEngine::write(buffer, 0, bytes);
  }
};

struct BuffersUploadedOnce : raster::ForwardingEngine {
  using ForwardingEngine::ForwardingEngine;
  using ForwardingEngine::write;
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    if (written.insert(buffer).second) ForwardingEngine::write(buffer, byteOffset, bytes);
  }
  std::set<raster::BufferPtr> written;
};

oracle::Tampering ofStreams(void (*change)(raster::VertexStream&)) {
  return ofDraws([change](Draw& draw) { std::ranges::for_each(draw.streams, change); });
}

// Attributes of one format are read through a swizzle: `lanes` says where x, y, z and w come from.
oracle::Tampering attributesMisread(VertexFormat format, std::array<int, 4> lanes) {
  using Variant = std::pair<raster::ProgramPtr, std::set<int>>;
  return ofDraws([=, variants = std::map<Variant, raster::ProgramPtr>()](Draw& draw) mutable {
    std::set<int> attributes;
    for (const raster::VertexStream& stream : draw.streams) {
      if (stream.format == format) attributes.insert(stream.attribute);
    }
    raster::ProgramPtr& variant = variants[{draw.program, attributes}];
    if (!variant) {
      agal::Program vertex = draw.program->vertex;
      for (agal::Instruction& instruction : vertex.instructions) {
        for (agal::Source* source : {&instruction.a, &instruction.b}) {
          if (source->reg.type != agal::RegisterType::attribute || !attributes.contains(source->reg.number))
            continue;
          if (source->indirect) {
            source->indexComponent = lanes[source->indexComponent];
          } else {
            source->swizzle = agal::swizzleOf([&](int at) { return lanes[source->component(at)]; });
          }
        }
      }
      variant = std::make_shared<const raster::Program>(std::move(vertex), draw.program->fragment);
    }
    draw.program = variant;
  });
}

oracle::Tampering snappedToPixels() {
  oracle::Tampering tampering = ofOutput(ProgramType::vertex, R"(
      div vt1, vt0, vt0.w
      mul vt1, vt1, vc0
      add vt1, vt1, vc0.z
      frc vt1, vt1
      sub vt1, vc0.z, vt1
      div vt1, vt1, vc0
      mul vt1, vt1, vt0.w
      add vt0.xy, vt0, vt1)");
  tampering.constant = [](const DrawPlace& place) {
    return agal::Vec4{0.5F * place.target.width(), 0.5F * place.target.height(), 0.5F, 1};
  };
  return tampering;
}

void swapCulling(Draw& draw) {
  if (draw.culling != TriangleFace::front && draw.culling != TriangleFace::back) return;
  draw.culling = draw.culling == TriangleFace::front ? TriangleFace::back : TriangleFace::front;
}

void measureScissorFromBottom(Draw& draw, const DrawPlace& place) {
  const int height = place.target.height();
  draw.scissor = {draw.scissor.left, height - draw.scissor.bottom, draw.scissor.right,
                  height - draw.scissor.top};
}

oracle::Tampering scissorGrownBy(int pixels) {
  return {.draw = [pixels](Draw& draw, const DrawPlace& place) {
    const auto& [left, top, right, bottom] = draw.scissor;
    draw.scissor =
        raster::PixelRect{left - pixels, top - pixels, right + pixels, bottom + pixels}.intersection(
            {0, 0, place.target.width(), place.target.height()});
  }};
}

}  // namespace

std::vector<Fault> geometryFaults() {
  return {
      {"geometry shifted half a pixel", oracle::shiftedBy(0.5F, 0.5F)},
      {"viewport one pixel too low", oracle::shiftedBy(0, 1)},
      {"y points down", ofOutput(ProgramType::vertex, "neg vt0.y, vt0.y")},
      {"rendered textures upside down", oracle::withRenderedTexturesFlipped()},
      {"OpenGL's depth range", oracle::withOpenGlDepthRange()},
      {"vertices snapped to whole pixels", snappedToPixels()},
      {"no perspective correction", ofOutput(ProgramType::vertex, "abs vt1, vt0.w \n div vt0, vt0, vt1")},
      {"front and back culling swapped", ofDraws(swapCulling)},
      {"culling ignored", ofDraws([](Draw& draw) { draw.culling = TriangleFace::none; })},
      {"firstIndex ignored", ofDraws([](Draw& draw) { draw.firstIndex = 0; })},
      {"each draw's last triangle lost", ofDraws([](Draw& draw) { --draw.triangleCount; })},
      {"a program's first draw skipped", ofDraws([seen = std::set<raster::ProgramPtr>()](Draw& draw) mutable {
         if (seen.insert(draw.program).second) draw.triangleCount = 0;
       })},
      {"one instance drawn", ofDraws([](Draw& draw) { draw.instanceCount = 1; })},
      {"instance streams never advance", ofStreams([](raster::VertexStream& stream) {
         if (stream.instancesPerElement > 0) stream.instancesPerElement = 1 << 20;
       })},
      {"attribute offsets ignored", ofStreams([](raster::VertexStream& stream) { stream.offsetWords = 0; })},
      {"float4 read as float3", ofStreams([](raster::VertexStream& stream) {
         if (stream.format == VertexFormat::float4) stream.format = VertexFormat::float3;
       })},
      {"bytes4 read as BGRA", attributesMisread(VertexFormat::bytes4, {2, 1, 0, 3})},
      {"float2 padded with a w of 0", attributesMisread(VertexFormat::float2, {0, 1, 2, 2})},
      {"buffer upload offsets ignored", wrappedIn<BufferOffsetsIgnored>},
      {"second upload to a buffer lost", wrappedIn<BuffersUploadedOnce>},
      {"scissor ignored", scissorGrownBy(raster::kMaxTargetSide)},
      {"scissor one pixel too large", scissorGrownBy(1)},
      {"scissor measured from the bottom", oracle::Tampering{.draw = measureScissorFromBottom}},
      {"antiAlias ignored", oracle::Tampering{.target = [](raster::Target& target) { target.samples = 1; }}},
  };
}

}  // namespace s3dref::sharpness
