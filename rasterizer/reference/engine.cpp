#include "rasterizer/reference/engine.h"

#include "agal_vm/float_mode.h"
#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::raster::reference {
namespace {

void drawTriangle(const DrawContext& context, int firstIndex, int instance, Framebuffer& framebuffer) {
  const Draw& draw = context.draw;
  const Target& target = framebuffer.target();

  std::array<int, 3> indices;
  std::array<Vertex, 3> vertices;
  for (int i = 0; i < 3; ++i) {
    indices[i] = loadBytes<std::uint16_t>(bytesOf(draw.indices) + 2 * (firstIndex + i));
    vertices[i] = shadeVertex(context, indices[i], instance);
  }
  if (context.watched) context.observer->shadedVertices(firstIndex, instance, indices);

  for (const Triangle& triangle :
       assembleTriangles(draw, Viewport(target.width(), target.height()), vertices)) {
    forEachQuad(triangle, draw.scissor, target.samples, [&](const Quad& quad) {
      if (draw.deadline.passed()) return;
      const std::array<ShadedFragment, 4> shaded = shadeQuad(context, triangle, quad, target.samples);
      for (int i = 0; i < 4; ++i) {
        const bool watched = context.watched == PixelPosition{quad[i].x, quad[i].y};
        (watched ? mergeWatchedFragment : mergeFragment)(context, triangle.front, quad[i], shaded[i],
                                                         framebuffer);
      }
    });
  }
}

agal::Environment environmentOf(const Draw& draw, ProgramType stage, Observer* observer) {
  std::array<SampledTexture, agal::kMaxSamplers> textures;
  for (const SamplerBinding& binding : draw.samplers)
    textures[binding.slot] = storeOf(binding.texture).sampledAs(binding);

  Observer* watcher = observer != nullptr && observer->watchedPixel() ? observer : nullptr;
  agal::Environment environment{stage == ProgramType::vertex ? draw.vertexConstants : draw.fragmentConstants};
  environment.sample = [=](const agal::Sampler& sampler, const agal::QuadValues& coordinates) {
    return sampleTexture(textures[sampler.number], stage, sampler.biasEighths, coordinates, watcher);
  };
  if (observer != nullptr) {
    environment.onHazard = [observer, stage](int token, agal::Hazard kind) {
      observer->hazard(stage, token, kind);
    };
  }
  if (watcher != nullptr) {
    environment.onStep = [watcher, stage](int token, int place, agal::Invocation& state) {
      watcher->executed(stage, token, place, state);
    };
  }
  return environment;
}

}  // namespace

void ReferenceEngine::draw(const Target& target, Draw call) {
  const DefaultFloatMode floatMode;
  const DrawContext context = {call, environmentOf(call, ProgramType::vertex, observer_),
                               environmentOf(call, ProgramType::fragment, observer_), observer_,
                               observer_ != nullptr ? observer_->watchedPixel() : std::nullopt};
  Framebuffer framebuffer(target);
  for (int instance = 0; instance < call.instanceCount; ++instance) {
    for (int triangle = 0; triangle < call.triangleCount; ++triangle) {
      if (call.deadline.passed()) return;
      drawTriangle(context, call.firstIndex + 3 * triangle, instance, framebuffer);
    }
  }
}

void ReferenceEngine::clear(const Target& target, const Clear& values) {
  const DefaultFloatMode floatMode;
  Framebuffer(target).clear(values);
}

void ReferenceEngine::write(const BufferPtr& buffer, std::size_t byteOffset,
                            std::span<const std::uint8_t> bytes) {
  std::copy(bytes.begin(), bytes.end(), bytesOf(buffer) + byteOffset);
}

void ReferenceEngine::write(const TexturePtr& texture, int face, int level, Texels texels) {
  storeOf(texture).write(face, level, std::move(texels));
  if (level == 0) storeOf(texture).samples[face].clear();
}

void ReferenceEngine::present(const Target& target) {
  storeOf(target.colours.front().texture).depthStencil.erase(target.samples);
  for (const Attachment& attachment : target.colours)
    storeOf(attachment.texture).samples[attachment.face] = std::vector<Texel>();
}

Texels ReferenceEngine::read(const TexturePtr& texture, int face, int level) {
  return storeOf(texture).read(face, level);
}

std::vector<std::uint32_t> ReferenceEngine::readDepthStencil(const Target& target) {
  return depthStencilOf(target);
}

}  // namespace s3dref::raster::reference
