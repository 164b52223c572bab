#include "scene/cut/effects.h"

#include <algorithm>
#include <bit>

#include "scene/play/dry_run.h"
#include "stage3d/state/context_state.h"

namespace s3dref::scene {
namespace {

// The cells of a context. Each call that sets one whole value has the cell of its place in the table.
namespace context_cell {
constexpr int kSettingCount = std::variant_size_v<calls::Any>;
constexpr int kStencilFaces = kSettingCount;
constexpr int kStreams = kStencilFaces + 2;
constexpr int kTextures = kStreams + agal::kMaxAttributes;
constexpr int kTargets = kTextures + agal::kMaxSamplers;
constexpr int kSamplerStates = kTargets + agal::kMaxColourOutputs;  // every draw reads all before these
constexpr int kFrontBuffer = kSamplerStates + agal::kMaxSamplers;
constexpr int kVertexConstants = kFrontBuffer + 1;
constexpr int kFragmentConstants = kVertexConstants + agal::kMaxVertexConstants;
constexpr int kCount = kFragmentConstants + agal::kMaxFragmentConstants;
}  // namespace context_cell

// The cells of a texture or a back buffer. Each number of samples has a depth and a stencil of its own.
namespace surface_cell {
constexpr int kLevelsAFace = 16;
constexpr int kCleared = 6 * kLevelsAFace;  // whether it may be drawn to
constexpr int kDepthAndStencil = kCleared + 1;
constexpr int kCount = kDepthAndStencil + 2 * std::bit_width(unsigned{raster::kMaxSamples});
}  // namespace surface_cell

// The resources' stores have their indices, and these follow for each viewport.
enum class ViewportStore : std::uint8_t { context, backBuffer, layer, count };

int textureTargetCount(const stage3d::ContextState& context) {
  return static_cast<int>(std::ranges::count_if(
      context.targets.slots(), [](const stage3d::TextureTarget& slot) { return slot.texture != nullptr; }));
}

raster::TexturePtr backBufferTexture(const stage3d::ContextState& context) {
  return context.targets.swapChain ? context.targets.swapChain->back.colours.front().texture : nullptr;
}

}  // namespace

// Only a `setting` and a `create` need no overload here.
class EffectLog::Finder {
 public:
  Finder(EffectLog& log, const Call& call, const Session& session)
      : log_(log), call_(call), session_(session), context_(session.context(call.viewport)) {}

  void find() {
    if (isErrorOfALimit(call_.throws)) add(Effect::recalls, {});
    const Role role = call_.role();
    const bool failingMatters = role == Role::clear || role == Role::draw || role == Role::present ||
                                role == Role::readBack || role == Role::configure;
    if (succeeded() || failingMatters) call_.visit([this](const auto& call) { this->of(call); });
  }

 private:
  template <class Kind>
  requires(Kind::kRole == Role::setting ||
           calls::OneOf<Kind, calls::EnableErrorChecking,
                        calls::IgnoreResourceLimits>) void of(const Kind& /*call*/) {
    add(Effect::replaces, setting<Kind>());
  }

  template <class Kind>
  requires(Kind::kRole == Role::create) void of(const Kind& /*call*/) {
    add(Effect::reads, setting<calls::IgnoreResourceLimits>());
    if (std::same_as<Kind, calls::CreateRectangleTexture>)
      add(Effect::reads, setting<calls::ConfigureBackBuffer>());
  }

  template <calls::OneOf<calls::MaxBackBufferWidth, calls::MaxBackBufferHeight> Kind>
  void of(const Kind& /*call*/) {
    add(Effect::reads, setting<calls::ConfigureBackBuffer>());
    add(Effect::replaces, setting<Kind>());
  }

  template <calls::OneOf<calls::LayerX, calls::LayerY, calls::LayerVisible, calls::DisplayList> Kind>
  void of(const Kind& /*call*/) {
    add(Effect::replaces, {storeOf(ViewportStore::layer, call_.viewport), setting<Kind>().first});
  }

  // These two are never left out.
  void of(const calls::SetVideoFrame& /*call*/) {}
  void of(const calls::RequestContext3D& /*call*/) {}

  void of(const calls::DisposeContext& /*call*/) {
    add(Effect::ends, ofContext(0, context_cell::kCount));
    add(Effect::ends, ofBackBuffer(0, surface_cell::kCount));
  }

  void of(const calls::DisposeResource& /*call*/) {
    if (!log_.before_.isTarget) return;
    add(Effect::reads, targetSlots());
    add(Effect::changes, targetSlots());
  }

  // The same arguments as before leave the buffers as they are.
  void of(const calls::ConfigureBackBuffer& /*call*/) {
    add(Effect::reads, setting<calls::MaxBackBufferWidth>());
    add(Effect::reads, setting<calls::MaxBackBufferHeight>());
    add(Effect::replaces, setting<calls::ConfigureBackBuffer>());
    if (backBufferTexture(context_) == log_.before_.backBuffer) return;
    add(Effect::replaces, ofBackBuffer(0, surface_cell::kCount));
    add(Effect::replaces, ofContext(context_cell::kFrontBuffer));
  }

  void of(const calls::UploadProgram& /*call*/) {
    fills(0, surface_cell::kCleared);
    add(Effect::reads, setting<calls::IgnoreResourceLimits>());
    if (log_.everSelected_[call_.resource]) add(Effect::reads, setting<calls::SetProgram>());
    if (context_.drawState.program.get() == session_.stateOf(call_.resource)) loadsSamplers();
  }

  void of(const calls::OneOf<calls::UploadVertices, calls::UploadFloatVertices,
                             calls::UploadVertexBytes> auto& upload) {
    fills(upload.startVertex, upload.numVertices);
  }
  void of(const calls::OneOf<calls::UploadIndices, calls::UploadIndexBytes> auto& upload) {
    fills(upload.startOffset, upload.count);
  }
  void of(const calls::OneOf<calls::UploadAtf, calls::UploadCubeAtf> auto& /*upload*/) {
    add(Effect::changes, {call_.resource, 0, surface_cell::kCleared + 1});
  }

  template <class Upload>
  requires(calls::BitmapUpload<Upload> || calls::TexelUpload<Upload> ||
           std::same_as<Upload, calls::UploadVideoFrame>) void of(const Upload& upload) {
    if (!session_.stateOf(call_.resource)->alive()) return;
    const auto [face, level] = calls::FaceAndLevel(upload);
    fills(face * surface_cell::kLevelsAFace + level, 1);
    if (level == 0 && !std::same_as<typename Upload::Subject, CubeTexture>) fills(surface_cell::kCleared, 1);
  }

  void of(const calls::SetProgram& call) {
    add(Effect::replaces, setting<calls::SetProgram>());
    if (!call.program) return;
    log_.everSelected_[call.program.index] = true;
    readsContents(context_.drawState.program.get());
    loadsSamplers();
  }

  void of(const calls::SetVertexBufferAt& call) {
    add(Effect::replaces, ofContext(context_cell::kStreams + call.index));
  }
  void of(const calls::SetTextureAt& call) {
    add(Effect::replaces, ofContext(context_cell::kTextures + call.sampler));
  }
  void of(const calls::SetSamplerStateAt& call) {
    add(Effect::replaces, ofContext(context_cell::kSamplerStates + call.sampler));
  }

  void of(const calls::OneOf<calls::SetConstants, calls::SetFloatConstants> auto& call) {
    setsConstants(call,
                  call.numRegisters == -1 ? static_cast<int>(call.data->size() / 4) : call.numRegisters);
  }
  void of(const calls::SetConstantBytes& call) { setsConstants(call, call.numRegisters); }
  void of(const calls::SetConstantMatrix& call) { setsConstants(call, 4); }

  void of(const calls::SetStencilActions& call) {
    const TriangleFace face = call.triangleFace.value;
    const bool both = face == TriangleFace::frontAndBack;
    if (both || face == TriangleFace::front) add(Effect::replaces, ofContext(context_cell::kStencilFaces));
    if (both || face == TriangleFace::back) add(Effect::replaces, ofContext(context_cell::kStencilFaces + 1));
  }

  void of(const calls::SetRenderToBackBuffer& /*call*/) { add(Effect::replaces, targetSlots()); }

  // Disposing of the texture in the first slot empties all, so with several bound, each change matters.
  void of(const calls::SetRenderToTexture& call) {
    if (call.colorOutputIndex == 0 && !context_.targets.slots().front().texture)
      return add(Effect::replaces, targetSlots());
    add(Effect::replaces, ofContext(context_cell::kTargets + call.colorOutputIndex));
    if (call.colorOutputIndex == 0 && textureTargetCount(context_) == 1) return;
    add(Effect::reads, targetSlots());
    add(Effect::changes, targetSlots());
  }

  // Every clear rebuilds the smaller levels from the first.
  void of(const calls::Clear& clear) {
    const Surfaces surfaces = findSurfaces();
    if (!succeeded()) return;
    for (const Cells& face : surfaces.faces) {
      if ((clear.mask & kClearColor) != 0) {
        add(Effect::replaces, face);
      } else {
        add(Effect::reads, {face.store, face.first});
        add(Effect::changes, face);
      }
      add(Effect::replaces, {face.store, surface_cell::kCleared});
    }
    if (const std::optional<Cells>& pair = surfaces.depthAndStencil) {
      if ((clear.mask & kClearDepth) != 0) add(Effect::replaces, {pair->store, pair->first});
      if ((clear.mask & kClearStencil) != 0) add(Effect::replaces, {pair->store, pair->first + 1});
    }
  }

  void of(const calls::OneOf<calls::DrawTriangles, calls::DrawTrianglesInstanced> auto& draw) {
    readsDrawState();
    if (draw.indexBuffer) readsContents(session_.stateOf(draw.indexBuffer.index));
    const Surfaces surfaces = findSurfaces();
    for (const Cells& face : surfaces.faces) {
      add(Effect::reads, {face.store, face.first});
      add(Effect::reads, {face.store, surface_cell::kCleared});
      if (succeeded()) add(Effect::changes, face);
    }
    if (!surfaces.depthAndStencil) return;
    add(Effect::reads, *surfaces.depthAndStencil);
    if (succeeded()) add(Effect::changes, *surfaces.depthAndStencil);
  }

  // While a texture is the target, the back buffer can be read with what an earlier frame left in it.
  void of(const calls::DrawToBitmapData& /*call*/) {
    for (const Cells& face : findSurfaces().faces) add(Effect::reads, {face.store, surface_cell::kCleared});
    if (!log_.before_.isBackBufferCleared) add(Effect::recalls, {});
    add(Effect::shows, ofBackBuffer(0, surface_cell::kLevelsAFace));
    add(Effect::exposes, ofBackBuffer(0, surface_cell::kCount));
  }

  // A frame with no clear is yellow or green by the count of all such frames.
  void of(const calls::Present& /*call*/) {
    add(Effect::reads, setting<calls::ConfigureBackBuffer>());
    add(Effect::reads, setting<calls::EnableErrorChecking>());
    add(Effect::reads, ofBackBuffer(0, surface_cell::kDepthAndStencil));
    add(Effect::exposes, ofBackBuffer(0, surface_cell::kCount));
    if (log_.before_.targetCount > 0) add(Effect::resets, targetSlots());
    if (call_.throws != 0) return add(Effect::changes, ofBackBuffer(0, surface_cell::kCount));
    if (!log_.before_.isBackBufferCleared) add(Effect::recalls, {});
    add(Effect::ends, ofBackBuffer(0, surface_cell::kCount));
    add(Effect::replaces, ofContext(context_cell::kFrontBuffer));
    for (int viewport = 0; viewport < std::ssize(session_.contexts); ++viewport) {
      add(Effect::shows, {storeOf(ViewportStore::layer, viewport), 0, context_cell::kSettingCount});
      if (!session_.stage.stage3D(viewport).visible()) continue;
      add(Effect::shows, {storeOf(ViewportStore::context, viewport), context_cell::kFrontBuffer});
    }
  }

  bool succeeded() const { return call_.throws == 0 && !log_.before_.warned; }
  void add(Effect::Kind kind, Cells cells) { log_.found_.push_back({kind, cells}); }

  int storeOf(ViewportStore store, int viewport) const {
    return static_cast<int>(session_.resources.size()) + viewport * static_cast<int>(ViewportStore::count) +
           static_cast<int>(store);
  }
  Cells ofContext(int first, int count = 1) const {
    return {storeOf(ViewportStore::context, call_.viewport), first, count};
  }
  Cells ofBackBuffer(int first, int count) const {
    return {storeOf(ViewportStore::backBuffer, call_.viewport), first, count};
  }
  Cells targetSlots() const { return ofContext(context_cell::kTargets, agal::kMaxColourOutputs); }
  template <class Kind>
  Cells setting() const {
    return ofContext(static_cast<int>(calls::Any(std::in_place_type<const Kind*>).index()));
  }

  // A resource that is disposed ignores an upload, whatever its arguments.
  void fills(int first, int count) {
    if (session_.stateOf(call_.resource)->alive()) add(Effect::replaces, {call_.resource, first, count});
  }

  void setsConstants(const auto& call, int count) {
    const bool vertex = call.programType.value == ProgramType::vertex;
    const int first = vertex ? context_cell::kVertexConstants : context_cell::kFragmentConstants;
    add(Effect::replaces, ofContext(first + call.firstRegister, count));
  }

  void loadsSamplers() {
    const stage3d::ProgramState* program = context_.drawState.program.get();
    if (program == nullptr || !program->storage) return;
    for (const agal::Usage* usage : {&program->storage->vertexUsage, &program->storage->fragmentUsage}) {
      for (const std::optional<agal::Sampler>& sampler : usage->samplers) {
        if (sampler && !sampler->ignoreSampler)
          add(Effect::replaces, ofContext(context_cell::kSamplerStates + sampler->number));
      }
    }
  }

  void readsContents(const stage3d::ResourceState* resource) {
    if (resource == nullptr || !resource->alive()) return;
    const bool isBuffer =
        resource->kind == ResourceKind::vertexBuffer || resource->kind == ResourceKind::indexBuffer;
    add(Effect::reads,
        {session_.indexOf.at(resource), 0, isBuffer ? resource->info().width : surface_cell::kCleared});
  }

  void readsDrawState() {
    const stage3d::DrawState& state = context_.drawState;
    add(Effect::reads, ofContext(0, context_cell::kSamplerStates));
    readsContents(state.program.get());
    if (state.program && state.program->storage) {
      add(Effect::reads,
          ofContext(context_cell::kVertexConstants, state.program->storage->vertexUsage.constantCount));
      add(Effect::reads,
          ofContext(context_cell::kFragmentConstants, state.program->storage->fragmentUsage.constantCount));
    }
    for (const stage3d::StreamSlot& stream : state.streams) readsContents(stream.buffer.get());
    for (int slot = 0; slot < agal::kMaxSamplers; ++slot) {
      if (!state.samplers[slot].texture) continue;
      add(Effect::reads, ofContext(context_cell::kSamplerStates + slot));
      readsContents(state.samplers[slot].texture.get());
    }
  }

  struct Surfaces {
    std::vector<Cells> faces;  // with all their levels
    std::optional<Cells> depthAndStencil;
  };

  // Of the current target, on which the call depends.
  Surfaces findSurfaces() {
    add(Effect::reads, setting<calls::ConfigureBackBuffer>());
    add(Effect::reads, setting<calls::EnableErrorChecking>());
    add(Effect::reads, targetSlots());
    const stage3d::RenderTargets& targets = context_.targets;
    if (!targets.swapChain) return {};
    Surfaces surfaces;
    if (!targets.slots().front().texture)
      surfaces.faces.push_back(ofBackBuffer(0, surface_cell::kLevelsAFace));
    for (const stage3d::TextureTarget& slot : targets.slots()) {
      if (!slot.texture) continue;
      surfaces.faces.push_back({session_.indexOf.at(slot.texture.get()),
                                slot.face * surface_cell::kLevelsAFace, surface_cell::kLevelsAFace});
    }
    const raster::Target& target = targets.current();
    const int pair =
        surface_cell::kDepthAndStencil + 2 * std::countr_zero(static_cast<unsigned>(target.samples));
    if (target.hasDepthStencil) surfaces.depthAndStencil = Cells{surfaces.faces.front().store, pair, 2};
    return surfaces;
  }

  EffectLog& log_;
  const Call& call_;
  const Session& session_;
  const stage3d::ContextState& context_;
};

void EffectLog::beforeCall(const Call& call, Session& session) {
  const stage3d::ContextState& context = session.context(call.viewport);
  const auto& chain = context.targets.swapChain;
  before_ = {.targetCount = textureTargetCount(context),
             .isTarget = call.is<calls::DisposeResource>() &&
                         context.targets.includes(*session.stateOf(call.resource)),
             .backBuffer = call.is<calls::ConfigureBackBuffer>() ? backBufferTexture(context) : nullptr,
             .isBackBufferCleared = chain && (chain->clearedMask & kClearColor) != 0};
}

void EffectLog::warning(const Call& /*call*/, const Stage3DError& /*error*/) { before_.warned = true; }

void EffectLog::afterCall(const Call& call, Session& session) {
  found_.clear();
  Finder(*this, call, session).find();
  before_ = {};
  lists_.push_back(&*distinct_.insert(found_).first);
}

}  // namespace s3dref::scene
