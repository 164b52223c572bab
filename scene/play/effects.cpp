#include "scene/play/effects.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "scene/model/call_arguments.h"
#include "scene/play/dry_run.h"

namespace s3dref::scene {
namespace {

// The cells of a context. Each call that sets one whole value has the cell of its place among the methods.
namespace context_cell {
constexpr int kSettingCount = 64;
constexpr int kStencilFaces = kSettingCount;
constexpr int kStreams = kStencilFaces + 2;
constexpr int kTextures = kStreams + agal::kMaxAttributes;
constexpr int kTargets = kTextures + agal::kMaxSamplers;
constexpr int kSamplerStates = kTargets + agal::kMaxColourOutputs;  // every draw reads all before these
constexpr int kFrontBuffer = kSamplerStates + agal::kMaxSamplers;
constexpr int kVertexConstants = kFrontBuffer + 1;
constexpr int kFragmentConstants = kVertexConstants + agal::kMaxVertexConstants;
}  // namespace context_cell

// The cells of a texture or a back buffer. Each number of samples has a depth and a stencil of its own.
namespace surface_cell {
constexpr int kLevelsAFace = 16;
constexpr int kCleared = 6 * kLevelsAFace;  // whether it may be drawn to
constexpr int kDepthAndStencil = kCleared + 1;
constexpr int kCount = kDepthAndStencil + 2 * std::bit_width(unsigned{raster::kMaxSamples});
}  // namespace surface_cell

int argumentOf(const Call& call, std::string_view name) {
  const std::vector<Parameter>& parameters = call.method->parameters;
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end()) return 0;
  return integerAt(call, found - parameters.begin());
}

// A resource's store has its index, and the others follow.
class EffectFinder {
 public:
  explicit EffectFinder(const Script& script)
      : script_(script),
        run_(script),
        storeCount_(static_cast<int>(script.resources.size())),
        everSelected_(script.resources.size()) {
    for (std::size_t i = 0; i < script.viewports.size(); ++i)
      viewports_.push_back({storeCount_++, storeCount_++});
  }

  std::vector<Effect> find(const Call& call) {
    viewport_ = call.viewport;
    const bool hadManyTargets = hasManyTargets();
    const bool wasTarget = call.method->role == Role::dispose && call.resource >= 0 &&
                           context().targets.includes(*run_.resource(call.resource));
    const DryRun::Outcome outcome = run_.make(call);
    const bool succeeded = outcome.thrown == 0 && !outcome.ignored;

    switch (call.method->role) {
      case Role::create: created(call, succeeded); break;
      case Role::clear: cleared(static_cast<std::uint32_t>(argumentOf(call, "mask")), succeeded); break;
      case Role::draw: drew(call, succeeded); break;
      case Role::present: presented(outcome.thrown == 0); break;
      case Role::readBack: readBack(); break;
      case Role::configure: configured(call); break;
      case Role::dispose: disposed(call, wasTarget); break;
      case Role::upload:
        if (succeeded && call.resource >= 0) uploaded(call);
        break;
      case Role::property:
      case Role::state:
        if (succeeded) set(call, hadManyTargets);
        break;
    }
    return std::exchange(effects_, {});
  }

 private:
  struct ViewportStores {
    int context;
    int backBuffer;
  };

  const stage3d::ContextState& context() const { return run_.context(viewport_); }
  bool hasManyTargets() const { return context().targets.boundOutputs().count() > 1; }

  void reads(Cells cells) { effects_.push_back({Effect::Kind::reads, cells}); }
  void changes(Cells cells) { effects_.push_back({Effect::Kind::changes, cells}); }
  void replaces(Cells cells) { effects_.push_back({Effect::Kind::replaces, cells}); }
  void shows(Cells cells) { effects_.push_back({Effect::Kind::shows, cells}); }

  Cells ofContext(int first, int count = 1) const { return {viewports_[viewport_].context, first, count}; }
  Cells targetSlots() const { return ofContext(context_cell::kTargets, agal::kMaxColourOutputs); }
  Cells backBuffer() const { return {viewports_[viewport_].backBuffer, 0, surface_cell::kCount}; }

  Cells setting(std::string_view name) const {
    const std::span<const Method> methods = contextMethods();
    return ofContext(static_cast<int>(std::ranges::find(methods, name, &Method::name) - methods.begin()));
  }

  void readsContents(const stage3d::ResourceState* resource) {
    if (resource == nullptr) return;
    int count = surface_cell::kCleared;
    if (resource->kind == ResourceKind::vertexBuffer || resource->kind == ResourceKind::indexBuffer)
      count = static_cast<const stage3d::BufferState*>(resource)->count;
    reads({stores_.at(resource), 0, count});
  }

  void created(const Call& call, bool succeeded) {
    reads(setting("ignoreResourceLimits"));
    if (!succeeded) return;
    const stage3d::ResourceState* resource = run_.resource(call.resource);
    stores_[resource] = call.resource;
    if (const auto* texture = dynamic_cast<const stage3d::TextureState*>(resource))
      targetStores_[texture->storage.get()] = call.resource;
  }

  void disposed(const Call& call, bool wasTarget) {
    if (call.resource < 0) {
      // The position and visibility are the Stage3D's, and outlast the context.
      if (!script_.stage) viewports_[viewport_].context = storeCount_++;
      viewports_[viewport_].backBuffer = storeCount_++;
    } else if (wasTarget) {
      reads(targetSlots());
      changes(targetSlots());
    }
  }

  // The same arguments as before leave the buffers as they are.
  void configured(const Call& call) {
    if (call.method->name != "configureBackBuffer") return;
    reads(setting("maxBackBufferWidth"));
    reads(setting("maxBackBufferHeight"));
    replaces(setting(call.method->name));
    changes(backBuffer());
    changes(ofContext(context_cell::kFrontBuffer));
  }

  void uploaded(const Call& call) {
    const stage3d::ResourceState& resource = *run_.resource(call.resource);
    if (!resource.alive()) return;
    if (resource.kind == ResourceKind::program) {
      replaces({call.resource, 0, surface_cell::kCleared});
      reads(setting("ignoreResourceLimits"));
      if (everSelected_[call.resource]) reads(setting("setProgram"));
      if (context().drawState.program.get() == &resource) loadsSamplers();
    } else if (resource.kind == ResourceKind::vertexBuffer) {
      replaces({call.resource, argumentOf(call, "startVertex"), argumentOf(call, "numVertices")});
    } else if (resource.kind == ResourceKind::indexBuffer) {
      replaces({call.resource, argumentOf(call, "startOffset"), argumentOf(call, "count")});
    } else if (call.method->name == "uploadCompressedTextureFromByteArray") {
      changes({call.resource, 0, surface_cell::kCleared + 1});
    } else {
      const int level = argumentOf(call, "miplevel");
      replaces({call.resource, argumentOf(call, "side") * surface_cell::kLevelsAFace + level});
      if (level == 0 && resource.kind != ResourceKind::cubeTexture)
        replaces({call.resource, surface_cell::kCleared});
    }
  }

  void loadsSamplers() {
    const stage3d::ProgramState* program = context().drawState.program.get();
    if (program == nullptr || !program->storage) return;
    for (const agal::Usage* usage : {&program->storage->vertexUsage, &program->storage->fragmentUsage}) {
      for (const std::optional<agal::Sampler>& sampler : usage->samplers) {
        if (sampler && !sampler->ignoreSampler)
          replaces(ofContext(context_cell::kSamplerStates + sampler->number));
      }
    }
  }

  void set(const Call& call, bool hadManyTargets) {
    const std::string_view name = call.method->name;
    if (name == "setVertexBufferAt")
      return replaces(ofContext(context_cell::kStreams + argumentOf(call, "index")));
    if (name == "setTextureAt")
      return replaces(ofContext(context_cell::kTextures + argumentOf(call, "sampler")));
    if (name == "setSamplerStateAt")
      return replaces(ofContext(context_cell::kSamplerStates + argumentOf(call, "sampler")));
    if (name == "setStencilActions")
      return setStencilFaces(static_cast<TriangleFace>(argumentOf(call, "triangleFace")));
    if (name.starts_with("setProgramConstants")) return setConstants(call);
    if (name == "setRenderToBackBuffer") return replaces(targetSlots());
    if (name == "setRenderToTexture") return setTarget(call, hadManyTargets);

    replaces(setting(name));
    if (name.starts_with("maxBackBuffer")) reads(setting("configureBackBuffer"));
    if (name == "setProgram" && resourceAt(call, 0) >= 0) {
      everSelected_[resourceAt(call, 0)] = true;
      readsContents(context().drawState.program.get());
      loadsSamplers();
    }
  }

  void setStencilFaces(TriangleFace face) {
    const bool both = face == TriangleFace::frontAndBack;
    if (both || face == TriangleFace::front) replaces(ofContext(context_cell::kStencilFaces));
    if (both || face == TriangleFace::back) replaces(ofContext(context_cell::kStencilFaces + 1));
  }

  void setConstants(const Call& call) {
    int count = call.method->name.ends_with("Matrix") ? 4 : argumentOf(call, "numRegisters");
    if (count == -1) count = static_cast<int>(std::get<std::vector<float>>(call.arguments[2]).size() / 4);
    const bool vertex = static_cast<ProgramType>(argumentOf(call, "programType")) == ProgramType::vertex;
    const int first = vertex ? context_cell::kVertexConstants : context_cell::kFragmentConstants;
    replaces(ofContext(first + argumentOf(call, "firstRegister"), count));
  }

  // Disposing of the texture in the first slot empties all, so with several bound, each change matters.
  void setTarget(const Call& call, bool hadManyTargets) {
    const int slot = argumentOf(call, "colorOutputIndex");
    const int texture = resourceAt(call, 0);
    if (slot == 0 && (texture < 0 || !run_.resource(texture)->alive())) return replaces(targetSlots());
    replaces(ofContext(context_cell::kTargets + slot));
    if (!hadManyTargets && !hasManyTargets()) return;
    reads(targetSlots());
    changes(targetSlots());
  }

  struct Surfaces {
    std::vector<Cells> faces;  // with all their levels
    std::optional<Cells> depthAndStencil;
  };

  // Of the current target, on which the call depends.
  Surfaces findSurfaces() {
    for (const char* name : {"configureBackBuffer", "enableErrorChecking"}) reads(setting(name));
    reads(targetSlots());
    const stage3d::RenderTargets& targets = context().targets;
    if (!targets.swapChain) return {};
    const raster::Target& target = targets.current();
    Surfaces surfaces;
    for (const raster::Attachment& colour : target.colours) {
      const int store =
          &target == &targets.swapChain->back ? backBuffer().store : targetStores_.at(colour.texture.get());
      surfaces.faces.push_back({store, colour.face * surface_cell::kLevelsAFace, surface_cell::kLevelsAFace});
    }
    const int pair =
        surface_cell::kDepthAndStencil + 2 * std::countr_zero(static_cast<unsigned>(target.samples));
    if (target.hasDepthStencil) surfaces.depthAndStencil = Cells{surfaces.faces.front().store, pair, 2};
    return surfaces;
  }

  // Every clear rebuilds the smaller levels from the first.
  void cleared(std::uint32_t mask, bool succeeded) {
    const Surfaces surfaces = findSurfaces();
    if (!succeeded) return;
    for (const Cells& face : surfaces.faces) {
      if ((mask & kClearColor) != 0) {
        replaces(face);
      } else {
        reads({face.store, face.first});
        changes(face);
      }
      replaces({face.store, surface_cell::kCleared});
    }
    if (const std::optional<Cells>& pair = surfaces.depthAndStencil) {
      if ((mask & kClearDepth) != 0) replaces({pair->store, pair->first});
      if ((mask & kClearStencil) != 0) replaces({pair->store, pair->first + 1});
    }
  }

  void drew(const Call& call, bool succeeded) {
    readsDrawState();
    if (const int indices = resourceAt(call, 0); indices >= 0) readsContents(run_.resource(indices));
    const Surfaces surfaces = findSurfaces();
    for (const Cells& face : surfaces.faces) {
      reads({face.store, face.first});
      reads({face.store, surface_cell::kCleared});
      if (succeeded) changes(face);
    }
    if (!surfaces.depthAndStencil) return;
    reads(*surfaces.depthAndStencil);
    if (succeeded) changes(*surfaces.depthAndStencil);
  }

  void readsDrawState() {
    const stage3d::DrawState& state = context().drawState;
    reads(ofContext(0, context_cell::kSamplerStates));
    readsContents(state.program.get());
    if (state.program && state.program->storage) {
      reads(ofContext(context_cell::kVertexConstants, state.program->storage->vertexUsage.constantCount));
      reads(ofContext(context_cell::kFragmentConstants, state.program->storage->fragmentUsage.constantCount));
    }
    for (const stage3d::StreamSlot& stream : state.streams) readsContents(stream.buffer.get());
    for (int slot = 0; slot < agal::kMaxSamplers; ++slot) {
      if (!state.samplers[slot].texture) continue;
      reads(ofContext(context_cell::kSamplerStates + slot));
      readsContents(state.samplers[slot].texture.get());
    }
  }

  void readBack() {
    for (const Cells& face : findSurfaces().faces) reads({face.store, surface_cell::kCleared});
    reads(backBuffer());
  }

  void presented(bool swapped) {
    for (const char* name : {"configureBackBuffer", "enableErrorChecking"}) reads(setting(name));
    reads(backBuffer());
    viewports_[viewport_].backBuffer = storeCount_++;
    if (!swapped || !script_.stage) return;
    replaces(ofContext(context_cell::kFrontBuffer));
    for (const ViewportStores& layer : viewports_) {
      for (const char* name : {"x", "y", "visible", "displayList"})
        shows({layer.context, setting(name).first});
      if (&layer != &viewports_[viewport_]) shows({layer.context, context_cell::kFrontBuffer});
    }
  }

  const Script& script_;
  DryRun run_;
  int storeCount_;
  std::vector<ViewportStores> viewports_;
  std::unordered_map<const stage3d::ResourceState*, int> stores_;
  std::unordered_map<const raster::Texture*, int> targetStores_;
  std::vector<bool> everSelected_;  // by resource: an upload to the selected program sets the samplers

  int viewport_ = 0;  // of the call in hand
  std::vector<Effect> effects_;
};

}  // namespace

std::vector<std::vector<Effect>> effectsOf(const Script& script) {
  EffectFinder finder(script);
  std::vector<std::vector<Effect>> effects;
  effects.reserve(script.calls.size());
  for (const Call& call : script.calls) effects.push_back(finder.find(call));
  return effects;
}

}  // namespace s3dref::scene
