#include "stage3d/state/draw_checks.h"

#include <algorithm>
#include <bit>

namespace s3dref::stage3d {
namespace {

// Flash feeds iid from this stream, and names it when a plain draw lacks it.
constexpr int kInstanceIdStream = 15;

// Null if the resource belongs to the context.
const char* whyUnusable(const ContextState& context, const ResourceState& resource) {
  if (resource.context == &context) return nullptr;
  return resource.alive() ? "it belongs to another context" : "it is disposed";
}

const char* whyUnusable(const ContextState& context, const BufferState& buffer) {
  if (const char* why = whyUnusable(context, static_cast<const ResourceState&>(buffer))) return why;
  return buffer.uploaded ? nullptr : "nothing was uploaded to the buffer";
}

void checkProgram(const ContextState& context, Faults& faults) {
  const ProgramState* program = context.drawState.program.get();
  if (program == nullptr) return faults.note(3600, "call setProgram first");
  if (const char* why = whyUnusable(context, *program)) return faults.note(3600, why);
  if (!program->storage) faults.note(3600, "nothing was uploaded to the program");
}

void checkIndexRange(const ContextState& context, const DrawRequest& request, Faults& faults) {
  if (request.indices == nullptr) return faults.note(3601, "it is null");
  if (const char* why = whyUnusable(context, *request.indices)) return faults.note(3601, why);
  if (request.firstIndex < 0 || request.numTriangles < -1) {
    return faults.note(3602, "firstIndex may not be below 0, nor numTriangles below -1",
                       {request.numTriangles, request.firstIndex});
  }
  const int count = request.indices->count;
  if (request.firstIndex > count || request.triangleCount() > (count - request.firstIndex) / 3) {
    faults.note(3603, "firstIndex counts indices, not triangles",
                {request.numTriangles, request.firstIndex, count});
  }
}

bool samplerFormatSuits(agal::SamplerFormat declared, const TextureState& texture) {
  if (texture.format == TextureFormat::compressed) return declared == agal::SamplerFormat::dxt1;
  if (texture.format == TextureFormat::compressedAlpha) return declared == agal::SamplerFormat::dxt5;
  return declared == agal::SamplerFormat::rgba ||
         (declared == agal::SamplerFormat::video && texture.kind == ResourceKind::videoTexture);
}

void checkMipLevels(const TextureState& texture, MipFilter mipFilter, Faults& faults) {
  const bool streams = texture.streamingLevels > 0;
  if (mipFilter != MipFilter::mipnone || (texture.isCube() && !streams)) {
    if (finestCompleteLevel(texture) <= texture.streamingLevels) return;
    faults.note(3700, texture.isCube() ? "a cube needs every level of every face, down to 1x1"
                                       : "mipmapping needs every level, down to 1x1");
  } else if ((texture.levelsOnEveryFace() & 1) == 0) {
    faults.note(streams ? 3713 : 3700, "mipnone needs level 0");
  }
}

// One program's reading of a slot that holds a living texture.
void checkSampling(const ContextState& context, const agal::Sampler& declared, Faults& faults) {
  const int slot = declared.number;
  const TextureState& texture = *context.drawState.samplers[slot].texture;
  const agal::SamplerState& state = context.drawState.samplers[slot].state;

  if (context.targets.includes(texture)) faults.note(3604, "select another target first", {slot});
  if (const char* why = whyUnusable(context, texture)) return faults.note(3605, why, {slot});
  if (texture.isBlank()) return faults.note(3605, "nothing was uploaded or drawn to it", {slot});
  if (texture.isCube() != (declared.dimension == agal::Dimension::cube)) {
    faults.note(3754,
                texture.isCube() ? "a <2d> sampler has a cube texture" : "a <cube> sampler has a 2D texture");
  }
  if (!samplerFormatSuits(declared.format, texture)) {
    faults.note(3763, "compressed needs <dxt1>, compressedAlpha <dxt5>, and other formats neither", {slot});
  }
  checkMipLevels(texture, state.mipFilter, faults);
  if (texture.kind != ResourceKind::texture && state.wrap != WrapMode::clamp) {
    faults.note(3753, "the sampler repeats");
  }
  if (!texture.hasMipmaps() && (state.mipFilter != MipFilter::mipnone || declared.biasEighths != 0)) {
    faults.note(texture.kind == ResourceKind::videoTexture ? 3778 : 3755,
                declared.biasEighths != 0 ? "the sampler has a bias" : "the sampler has a mip filter");
  }
}

void checkSamplers(const ContextState& context, const raster::Program& program, Faults& faults) {
  const auto& slots = context.drawState.samplers;
  for (int slot = 0; slot < agal::kMaxSamplers; ++slot) {
    const std::optional<agal::Sampler>& inVertex = program.vertexUsage.samplers[slot];
    const std::optional<agal::Sampler>& inFragment = program.fragmentUsage.samplers[slot];
    const TextureState* texture = slots[slot].texture.get();
    if (texture == nullptr || !texture->alive()) {
      if (!inVertex && !inFragment) continue;
      faults.note(3663, texture != nullptr ? "it is disposed" : "call setTextureAt first", {slot});
      continue;
    }
    if (!inVertex && !inFragment) faults.note(3697, "unbind it with setTextureAt and null", {slot});
    if (inVertex) checkSampling(context, *inVertex, faults);
    if (inFragment) checkSampling(context, *inFragment, faults);
  }
}

void checkSharedTextures(const DrawState& state, const raster::Program& program, Faults& faults) {
  const auto isRead = [&](int slot) {
    return state.samplers[slot].texture &&
           (program.vertexUsage.samplers[slot] || program.fragmentUsage.samplers[slot]);
  };
  for (int b = 1; b < agal::kMaxSamplers; ++b) {
    if (!isRead(b)) continue;
    for (int a = 0; a < b; ++a) {
      if (state.samplers[a].texture != state.samplers[b].texture || !isRead(a)) continue;
      if (state.samplers[a].state != state.samplers[b].state) {
        faults.note(3695, "their wrap, filter or mip filter differ", {a, b});
      }
    }
  }
}

bool drawsIndexOutside(const DrawRequest& request, int vertexCount) {
  if (request.indices->indexCeiling < vertexCount) return false;
  std::uint16_t highest = 0;
  const std::span<const std::uint16_t> all = request.indices->indices;
  for (const std::uint16_t index : all.subspan(request.firstIndex, request.triangleCount() * 3)) {
    highest = std::max(highest, index);
  }
  return highest >= vertexCount;
}

void checkStream(const ContextState& context, int index, const DrawRequest& request, Faults& faults) {
  const StreamSlot& stream = context.drawState.streams[index];
  const BufferState& buffer = *stream.buffer;
  if (const char* why = whyUnusable(context, buffer)) return faults.note(3608, why, {index});
  if (stream.offsetWords < 0 ||
      stream.offsetWords > buffer.wordsPerVertex - raster::wordCount(stream.format)) {
    faults.note(3610, "bufferOffset and the format must fit within data32PerVertex", {index});
  }
  if (buffer.instancesPerElement == 0) {
    if (drawsIndexOutside(request, buffer.count))
      faults.note(3609, "a drawn index lies past its end", {index});
  } else if (request.numInstances.value_or(1) > std::int64_t{buffer.count} * buffer.instancesPerElement) {
    faults.note(3785, "numInstances is above numVertices times instancesPerElement", {index});
  }
}

void checkStreams(const ContextState& context, const agal::Usage& usage, const DrawRequest& request,
                  Faults& faults) {
  std::optional<int> firstInstanced;
  for (int index = 0; index < agal::kMaxAttributes; ++index) {
    const BufferState* buffer = context.drawState.streams[index].buffer.get();
    if (buffer == nullptr) {
      if (usage.attributes[index]) faults.note(3611, "call setVertexBufferAt first", {index});
      continue;
    }
    if (!usage.attributes[index]) faults.note(3607, "unbind it with setVertexBufferAt and null", {index});
    checkStream(context, index, request, faults);
    if (buffer->instancesPerElement > 0) {
      firstInstanced = firstInstanced.value_or(index);
    } else if (firstInstanced) {
      faults.note(3792, "streams for instances must follow all the others", {*firstInstanced});
    }
  }
  if (usage.readsInstanceId && !request.numInstances) {
    faults.note(3611, "iid needs drawTrianglesInstanced", {kInstanceIdStream});
  }
}

void checkOutputs(const ContextState& context, const agal::Usage& usage, Faults& faults) {
  if (drawingRegion(context).empty()) faults.note(3706, "it lies outside the current target");
  if (usage.colourOutputs != context.targets.boundOutputs()) {
    faults.note(3774, "each oc that is written needs a target, and each target an oc");
  }
  if (usage.writesDepth && !context.targets.current().hasDepthStencil) {
    faults.note(3776, "the current target has no depth buffer");
  }
}

}  // namespace

Faults checkDraw(const ContextState& context, const DrawRequest& request) {
  Faults faults;
  context.targets.checkUsable(faults);
  context.targets.checkCleared(faults);
  checkProgram(context, faults);
  checkIndexRange(context, request, faults);
  if (faults.any()) return faults;  // the other checks rely on these

  const raster::Program& program = *context.drawState.program->storage;
  checkSamplers(context, program, faults);
  checkSharedTextures(context.drawState, program, faults);
  checkStreams(context, program.vertexUsage, request, faults);
  checkOutputs(context, program.fragmentUsage, faults);
  return faults;
}

raster::PixelRect drawingRegion(const ContextState& context) {
  const raster::Target& target = context.targets.current();
  const raster::PixelRect whole{0, 0, target.width(), target.height()};
  return whole.intersection(context.drawState.scissor.value_or(whole));
}

int finestCompleteLevel(const TextureState& texture) {
  return static_cast<int>(std::bit_width(texture.wholeChain() & ~texture.levelsOnEveryFace()));
}

}  // namespace s3dref::stage3d
