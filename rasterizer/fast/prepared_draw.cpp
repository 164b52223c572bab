#include "rasterizer/fast/prepared_draw.h"

#include <algorithm>

#include "rasterizer/fast/storage.h"
#include "rasterizer/rules/blending.h"

namespace s3dref::raster::fast {
namespace {

bool writesStencil(const DepthStencilState& state) {
  const auto acts = [](const StencilFace& face) { return face != StencilFace{face.compare}; };
  return state.writeMask != 0 && (acts(state.front) || acts(state.back));
}

Tests testsOf(const Target& target, const DepthStencilState& state) {
  if (!target.hasDepthStencil) return Tests::none;
  const bool usesDepth = state.depthMask || state.depthCompare != CompareMode::always;
  if (writesStencil(state) || state.front.compare != state.back.compare) return Tests::depthAndStencil;
  if (state.front.compare == CompareMode::always) return usesDepth ? Tests::depthOnly : Tests::none;
  return usesDepth ? Tests::depthAndStencil : Tests::stencilMask;
}

bool onlyReadsTexture(const agal::BatchProgram& program) {
  return program.steps.size() == 1 && program.steps[0].opcode == agal::Opcode::tex && !program.discardSlot &&
         std::ranges::equal(program.steps[0].results, program.outputSlots);
}

}  // namespace

PreparedDraw::PreparedDraw(const Target& target, Draw call)
    : draw(std::move(call)),
      program(&contentsOf<LinkedProgram>(*draw.program)),
      indices(contentsOf<StoredBuffer>(*draw.indices).memory),
      writable(writableBits(draw.blend.colourMask, target.format())),
      tests(testsOf(target, draw.depthStencil)) {
  streams.reserve(draw.streams.size());
  for (const VertexStream& stream : draw.streams)
    streams.push_back(contentsOf<StoredBuffer>(*stream.buffer).memory);
  textures.reserve(draw.samplers.size());
  for (const SamplerBinding& binding : draw.samplers)
    textures.push_back(storeOf(binding.texture).sampledAs(binding));

  const agal::Usage& usage = draw.program->fragmentUsage;
  const DepthStencilState& state = draw.depthStencil;
  const bool testsWrite = target.hasDepthStencil && (state.depthMask || writesStencil(state));
  if (tests != Tests::none && (usage.writesDepth || (usage.discards && testsWrite))) {
    shading = Shading::beforeTests;
    canRejectEarly =
        tests == Tests::depthOnly && !usage.writesDepth && state.depthCompare != CompareMode::notEqual;
  } else if (writable != Texel{}) {
    const bool opaque =
        replaces(draw.blend) && !usage.discards && writable == writableBits(15, target.format());
    shading = opaque ? Shading::ifVisible : Shading::afterTests;
  }
  showsTexture = onlyReadsTexture(program->fragment) && target.format() != TexelFormat::rgbaHalf;
  hasEffect = (testsWrite || writable != Texel{}) && draw.triangleCount > 0 && !draw.scissor.empty();
}

// A mesh has less than one vertex for each triangle. A wireframe triangle becomes six, with vertices of their
// own.
std::size_t PreparedDraw::bytesPerTriangle() const {
  constexpr std::size_t kBinnedBytes = 32;
  const std::size_t vertexBytes = sizeof(float) * program->recordFloats();
  return draw.fillMode == FillMode::wireframe ? 6 * (kBinnedBytes + 3 * vertexBytes)
                                              : kBinnedBytes + vertexBytes;
}

std::size_t PreparedDraw::bytesPerInstance() const {
  constexpr std::size_t kPaddingVertices = 16;
  return (draw.triangleCount + kPaddingVertices) * bytesPerTriangle();
}

std::size_t PreparedDraw::fixedBytes() const {
  return 2 * (sizeof(PreparedDraw) +
              sizeof(agal::Vec4) * (draw.vertexConstants.size() + draw.fragmentConstants.size()));
}

}  // namespace s3dref::raster::fast
