// Context3D: the draw methods, which give the engine a snapshot of the state.
#include <fmt/format.h>

#include "stage3d/state/access.h"
#include "stage3d/state/draw_checks.h"

namespace s3dref {
namespace stage3d {
namespace {

std::vector<raster::VertexStream> snapshotStreams(const DrawState& state, const agal::Usage& usage) {
  std::vector<raster::VertexStream> streams;
  streams.reserve(usage.attributes.count());
  for (int index = 0; index < agal::kMaxAttributes; ++index) {
    if (!usage.attributes[index]) continue;
    const StreamSlot& slot = state.streams[index];
    streams.push_back({index, slot.buffer->storage, slot.buffer->wordsPerVertex, slot.offsetWords,
                       slot.format, slot.buffer->instancesPerElement});
  }
  return streams;
}

// After the checks, the living textures are exactly those that the program reads.
std::vector<raster::SamplerBinding> snapshotSamplers(const DrawState& state) {
  std::vector<raster::SamplerBinding> samplers;
  for (int index = 0; index < agal::kMaxSamplers; ++index) {
    const SamplerSlot& slot = state.samplers[index];
    if (!slot.texture || !slot.texture->alive()) continue;
    const int finestLevel =
        slot.state.mipFilter == MipFilter::mipnone ? 0 : finestCompleteLevel(*slot.texture);
    samplers.push_back({index, slot.texture->storage, slot.state, finestLevel});
  }
  return samplers;
}

raster::Draw snapshot(const ContextState& context, const DrawRequest& request) {
  const DrawState& state = context.drawState;
  const raster::Program& program = *state.program->storage;
  const auto leading = [](std::span<const agal::Vec4> constants, const agal::Usage& usage) {
    return std::vector<agal::Vec4>(constants.begin(), constants.begin() + usage.constantCount);
  };
  return {
      .program = state.program->storage,
      .vertexConstants = leading(state.vertexConstants, program.vertexUsage),
      .fragmentConstants = leading(state.fragmentConstants, program.fragmentUsage),
      .streams = snapshotStreams(state, program.vertexUsage),
      .samplers = snapshotSamplers(state),
      .indices = request.indices->storage,
      .firstIndex = request.firstIndex,
      .triangleCount = request.triangleCount(),
      .instanceCount = request.numInstances.value_or(1),
      .culling = state.culling,
      .fillMode = state.fillMode,
      .scissor = drawingRegion(context),
      .depthStencil = state.depthStencil,
      .blend = state.blend,
      .deadline = context.deadline,
  };
}

void reportDraw(CallReporter& report, const DrawRequest& request) {
  const auto indices = report.refTo<IndexBuffer3D>(request.indices);
  if (request.numInstances) {
    report(calls::DrawTrianglesInstanced{indices, *request.numInstances, request.firstIndex,
                                         request.numTriangles});
  } else {
    report(calls::DrawTriangles{indices, request.firstIndex, request.numTriangles});
  }
}

void submitDraw(ContextState& context, const DrawRequest& request) {
  if (++context.drawsThisFrame > kMaxDrawsPerFrame && !context.ledger.ignoresLimits) {
    throw flashError(3690, fmt::format("a frame may have {}", kMaxDrawsPerFrame));
  }
  const Faults faults = checkDraw(context, request);
  if (!faults.any() || !context.checksErrors()) reportDraw(context.report, request);
  if (faults.any()) return context.throwOrWarn(faults.first());
  if (request.triangleCount() == 0 || request.numInstances == 0) return;
  context.engine().draw(context.targets.current(), snapshot(context, request));
  context.targets.noteDraw();
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

void Context3D::drawTriangles(const IndexBuffer3D& indexBuffer, int firstIndex, int numTriangles) {
  state_->throwIfDisposed();
  submitDraw(*state_, {Access::find<BufferState>(indexBuffer), firstIndex, numTriangles});
}

void Context3D::drawTrianglesInstanced(const IndexBuffer3D& indexBuffer, int numInstances, int firstIndex,
                                       int numTriangles) {
  state_->throwIfDisposed();
  if (!hasInstancing(state_->profile)) {
    throw flashError(3787, fmt::format("the profile is {}", nameOf(state_->profile)));
  }
  if (numInstances < 0) throw flashError(2004, fmt::format("numInstances is {}", numInstances));
  submitDraw(*state_, {Access::find<BufferState>(indexBuffer), firstIndex, numTriangles, numInstances});
}

}  // namespace s3dref
