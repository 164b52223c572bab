// Context3D: the set… methods. Each checks all its arguments before it changes anything. They go on working
// after dispose, when nothing can be drawn with what they set.
#include <fmt/format.h>

#include <cstring>

#include "stage3d/state/access.h"
#include "stage3d/state/bitmaps.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

template <class Handle>
calls::Ref<Handle> refTo(const ContextState& context, const Handle& handle) {
  return context.report.refTo<Handle>(Access::find<ResourceState>(handle));
}

void checkSlot(const char* parameter, int index, int count) {
  if (index >= 0 && index < count) return;
  throw flashError(2006, fmt::format("{} is {}; it may be 0 to {}", parameter, index, count - 1));
}

void setConstants(ContextState& context, ProgramType type, int first, int count,
                  std::span<const std::byte> data) {
  std::span<agal::Vec4> registers = context.drawState.fragmentConstants;
  if (accepted(type, "programType") == ProgramType::vertex) registers = context.drawState.vertexConstants;
  const std::size_t available = data.size() / sizeof(agal::Vec4);
  if (count < 0 || static_cast<std::size_t>(count) > available) {
    throw flashError(3669, fmt::format("numRegisters is {}, and the data fills {}", count, available));
  }
  if (first < 0 || static_cast<std::size_t>(first) + count > registers.size()) {
    throw flashError(2006, fmt::format("{} registers from {}, but the {} constants are 0 to {}", count, first,
                                       nameOf(type), registers.size() - 1));
  }
  if (count == 0) return;
  std::memcpy(&registers[first], data.data(), count * sizeof(agal::Vec4));
  for (int i = first; i < first + count; ++i) context.drawState.constantsSet[static_cast<int>(type)].set(i);
  const std::span values(reinterpret_cast<const float*>(&registers[first]), std::size_t{4} * count);
  context.report(calls::SetConstants{type, first, values});
}

void checkRenderTexture(const ContextState& context, const TextureState& texture, int surfaceSelector) {
  if (texture.context != &context) throw flashError(2004, "the texture belongs to another context");
  if (texture.kind == ResourceKind::videoTexture)
    throw flashError(2004, "a video texture cannot be a target");
  if (surfaceSelector < 0 || surfaceSelector >= texture.faceCount()) {
    const int flatNumber = texture.kind == ResourceKind::texture ? 3771 : 3773;
    throw flashError(texture.isCube() ? 3772 : flatNumber, fmt::format("it is {}", surfaceSelector));
  }
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

void Context3D::setProgram(const Program3D& program) {
  state_->report(calls::SetProgram{refTo(*state_, program)});
  state_->drawState.program = Access::share<ProgramState>(program);
  state_->drawState.loadSamplers();
}

void Context3D::setVertexBufferAt(int index, const VertexBuffer3D& buffer, int bufferOffset,
                                  VertexFormat format) {
  if (buffer) accepted(format, "vertexStreamFormat");
  checkSlot("index", index, agal::kMaxAttributes);
  state_->report(calls::SetVertexBufferAt{index, refTo(*state_, buffer), bufferOffset, format});
  state_->drawState.streams[index] = {Access::share<BufferState>(buffer), bufferOffset, format};
}

void Context3D::setTextureAt(int sampler, const TextureBase& texture) {
  checkSlot("sampler", sampler, agal::kMaxSamplers);
  state_->report(calls::SetTextureAt{sampler, refTo(*state_, texture)});
  state_->drawState.samplers[sampler].texture = Access::share<TextureState>(texture);
}

void Context3D::setSamplerStateAt(int sampler, WrapMode wrap, TextureFilter filter, MipFilter mipfilter) {
  const agal::SamplerState state{accepted(wrap, "wrap"), accepted(filter, "filter"),
                                 accepted(mipfilter, "mipfilter")};
  checkSlot("sampler", sampler, agal::kMaxSamplers);
  state_->drawState.samplers[sampler].state = state;
  state_->report(calls::SetSamplerStateAt{sampler, wrap, filter, mipfilter});
}

void Context3D::setProgramConstantsFromVector(ProgramType programType, int firstRegister,
                                              std::span<const float> data, int numRegisters) {
  const int count = numRegisters == -1 ? static_cast<int>(data.size() / 4) : numRegisters;
  setConstants(*state_, programType, firstRegister, count, std::as_bytes(data));
}

void Context3D::setProgramConstantsFromByteArray(ProgramType programType, int firstRegister, int numRegisters,
                                                 ByteSpan data, std::size_t byteArrayOffset) {
  setConstants(*state_, programType, firstRegister, numRegisters,
               std::as_bytes(data.subspan(std::min(byteArrayOffset, data.size()))));
}

void Context3D::setProgramConstantsFromMatrix(ProgramType programType, int firstRegister,
                                              std::span<const float, 16> rawData, bool transposedMatrix) {
  std::array<float, 16> values{};
  for (int i = 0; i < 16; ++i) values[i] = rawData[transposedMatrix ? i % 4 * 4 + i / 4 : i];
  setProgramConstantsFromVector(programType, firstRegister, values);
}

void Context3D::setRenderToBackBuffer() {
  state_->report(calls::SetRenderToBackBuffer{});
  state_->targets.selectBackBuffer();
}

void Context3D::setRenderToTexture(const TextureBase& texture, bool enableDepthAndStencil, int antiAlias,
                                   int surfaceSelector, int colorOutputIndex) {
  std::shared_ptr<TextureState> target = Access::share<TextureState>(texture);
  if (target && !target->alive()) target = nullptr;
  if (target) checkRenderTexture(*state_, *target, surfaceSelector);
  if (colorOutputIndex < 0 || colorOutputIndex >= agal::kMaxColourOutputs) {
    throw flashError(3770, fmt::format("it is {}", colorOutputIndex));
  }
  if (colorOutputIndex > 0 && !hasMultipleTargets(state_->profile)) {
    throw flashError(3779, fmt::format("{} has one colour target", nameOf(state_->profile)));
  }
  if (target && target->streamingLevels > 0)
    throw flashError(3712, "the texture's streamingLevels is above 0");
  state_->report(calls::SetRenderToTexture{state_->report.refTo<TextureBase>(target.get()),
                                           enableDepthAndStencil, antiAlias, surfaceSelector,
                                           colorOutputIndex});
  state_->targets.select(colorOutputIndex, {target, surfaceSelector, enableDepthAndStencil, antiAlias});
}

void Context3D::setCulling(TriangleFace triangleFaceToCull) {
  state_->drawState.culling = accepted(triangleFaceToCull, "triangleFaceToCull");
  state_->report(calls::SetCulling{triangleFaceToCull});
}

void Context3D::setFillMode(FillMode fillMode) {
  state_->drawState.fillMode = accepted(fillMode, "fillMode");
  state_->report(calls::SetFillMode{fillMode});
}

void Context3D::setScissorRectangle(const std::optional<Rectangle>& rectangle) {
  // Flash draws the whole target for an empty rectangle.
  const raster::PixelRect pixels = rectangle ? roundEdges(*rectangle) : raster::PixelRect{};
  state_->drawState.scissor = pixels.empty() ? std::nullopt : std::optional(pixels);
  state_->report(calls::SetScissorRectangle{rectangle});
}

void Context3D::setDepthTest(bool depthMask, CompareMode passCompareMode) {
  state_->drawState.depthStencil.depthCompare = accepted(passCompareMode, "passCompareMode");
  state_->drawState.depthStencil.depthMask = depthMask;
  state_->report(calls::SetDepthTest{depthMask, passCompareMode});
}

void Context3D::setStencilReferenceValue(std::uint32_t referenceValue, std::uint32_t readMask,
                                         std::uint32_t writeMask) {
  raster::DepthStencilState& tests = state_->drawState.depthStencil;
  tests.reference = static_cast<std::uint8_t>(referenceValue);
  tests.readMask = static_cast<std::uint8_t>(readMask);
  tests.writeMask = static_cast<std::uint8_t>(writeMask);
  state_->report(calls::SetStencilReferenceValue{tests.reference, tests.readMask, tests.writeMask});
}

void Context3D::setStencilActions(TriangleFace triangleFace, CompareMode compareMode,
                                  StencilAction actionOnBothPass, StencilAction actionOnDepthFail,
                                  StencilAction actionOnDepthPassStencilFail) {
  const bool both = accepted(triangleFace, "triangleFace") == TriangleFace::frontAndBack;
  const raster::StencilFace face{accepted(compareMode, "compareMode"),
                                 accepted(actionOnBothPass, "actionOnBothPass"),
                                 accepted(actionOnDepthFail, "actionOnDepthFail"),
                                 accepted(actionOnDepthPassStencilFail, "actionOnDepthPassStencilFail")};
  if (both || triangleFace == TriangleFace::front) state_->drawState.depthStencil.front = face;
  if (both || triangleFace == TriangleFace::back) state_->drawState.depthStencil.back = face;
  state_->report(calls::SetStencilActions{triangleFace, compareMode, actionOnBothPass, actionOnDepthFail,
                                          actionOnDepthPassStencilFail});
}

void Context3D::setBlendFactors(BlendFactor sourceFactor, BlendFactor destinationFactor) {
  raster::BlendState& blend = state_->drawState.blend;
  blend = {accepted(sourceFactor, "sourceFactor"), accepted(destinationFactor, "destinationFactor"),
           blend.colourMask};
  state_->report(calls::SetBlendFactors{sourceFactor, destinationFactor});
}

void Context3D::setColorMask(bool red, bool green, bool blue, bool alpha) {
  state_->drawState.blend.colourMask = (red ? 1 : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
  state_->report(calls::SetColorMask{red, green, blue, alpha});
}

}  // namespace s3dref
