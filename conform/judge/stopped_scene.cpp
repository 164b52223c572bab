#include "conform/judge/stopped_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conform/judge/bindings.h"
#include "s3dref/agal.h"
#include "scene/model/call_arguments.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::conform {
namespace {

using scene::makeCall;

template <class Enum>
double valueOf(Enum name) {
  return static_cast<double>(name);
}

// Clip positions, each followed by the coordinates of that corner of a texture or of a cube's face.
std::vector<float> cornersShowing(bool isCube, int face) {
  std::vector<float> words;
  for (const float down : {-1.0F, 1.0F}) {
    for (const float right : {-1.0F, 1.0F}) {
      using Direction = std::array<float, 3>;
      const std::array<Direction, 6> directions{{{1, -down, -right},
                                                 {-1, -down, right},
                                                 {right, 1, down},
                                                 {right, -1, -down},
                                                 {right, -down, 1},
                                                 {-right, -down, -1}}};
      const Direction at = isCube ? directions.at(face) : Direction{(right + 1) / 2, (down + 1) / 2, 0};
      words.insert(words.end(), {right, -down, at[0], at[1], at[2]});
    }
  }
  return words;
}

// The draw that is the next thing to happen to a clear's target, if one is.
const scene::Call* drawAfter(const scene::Script& script, const scene::Call& clear) {
  for (const scene::Call& call : std::span(script.calls).subspan(clear.index + 1)) {
    if (call.method->yieldsFrame()) break;
    if (call.viewport != clear.viewport || call.throws != 0) continue;
    if (call.method->role == scene::Role::draw) return &call;
    if (call.method->role == scene::Role::clear || call.method->name.starts_with("setRenderTo")) break;
  }
  return nullptr;
}

// Appends calls to a script.
class Epilogue {
 public:
  Epilogue(scene::Script& script, int viewport) : script_(script), viewport_(viewport) {}

  // The same draw, of one triangle with no area.
  void drawNothing(scene::Call draw) {
    draw.arguments.front() = create(makeCall("createIndexBuffer", {3.0}), "uploadFromVector",
                                    {std::vector<std::uint32_t>(3), 0.0, 3.0});
    draw.arguments[draw.arguments.size() - 2] = 0.0;
    draw.arguments.back() = 1.0;
    add(std::move(draw));
  }

  void showTexture(const Bindings& bindings, const scene::Call& target, const scene::Call& creation) {
    const bool isCube = creation.method->kind == ResourceKind::cubeTexture;
    const auto side = [&](int argument) {
      return 1.0 * std::max(integerAt(creation, argument), stage3d::kMinBackBufferSide);
    };
    resetState(bindings);
    if (isCube) clearOtherFaces(target);
    add(makeCall("setRenderToBackBuffer"));
    add(makeCall("configureBackBuffer", {side(0), side(isCube ? 0 : 1), 0.0, 0.0}));
    add(makeCall("clear"));

    const scene::Value corners = create(makeCall("createVertexBuffer", {4.0, 5.0}), "uploadFromVector",
                                        {cornersShowing(isCube, integerAt(target, 3)), 0.0, 4.0});
    const scene::Value faces = create(makeCall("createIndexBuffer", {6.0}), "uploadFromVector",
                                      {std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2}, 0.0, 6.0});
    const std::string fragment =
        fmt::format("tex oc, v0, fs0 <{},nearest,mipnone,clamp>", isCube ? "cube" : "2d");
    add(makeCall("setProgram", {create(makeCall("createProgram"), "upload",
                                       {assembled(ProgramType::vertex, "mov op, va0\nmov v0, va1"),
                                        assembled(ProgramType::fragment, fragment)})}));
    add(makeCall("setVertexBufferAt", {0.0, corners, 0.0, valueOf(VertexFormat::float2)}));
    add(makeCall("setVertexBufferAt", {1.0, corners, 2.0, valueOf(VertexFormat::float3)}));
    add(makeCall("setTextureAt", {0.0, target.arguments[0]}));
    add(makeCall("drawTriangles", {faces}));
  }

 private:
  void add(scene::Call call) {
    call.viewport = viewport_;
    script_.calls.push_back(std::move(call));
  }

  // A cube cannot be sampled until all its faces are filled.
  void clearOtherFaces(const scene::Call& target) {
    add(makeCall("setRenderToBackBuffer"));  // lets go of any further outputs
    for (int face = 0; face < 6; ++face) {
      if (face == integerAt(target, 3)) continue;
      add(makeCall("setRenderToTexture", {target.arguments[0], 0.0, 0.0, 1.0 * face}));
      add(makeCall("clear"));
    }
  }

  // Only what the scene has set, since a backend may lack the rest.
  void resetState(const Bindings& bindings) {
    for (const auto& entry : bindings.streams) add(makeCall("setVertexBufferAt", {1.0 * entry.first, {}}));
    for (const auto& entry : bindings.textures) add(makeCall("setTextureAt", {1.0 * entry.first, {}}));
    for (const scene::Call& reset :
         {makeCall("setCulling", {valueOf(TriangleFace::none)}),
          makeCall("setFillMode", {valueOf(FillMode::solid)}), makeCall("setScissorRectangle"),
          makeCall("setStencilActions"), makeCall("setDepthTest", {0.0, valueOf(CompareMode::always)}),
          makeCall("setBlendFactors", {valueOf(BlendFactor::one), valueOf(BlendFactor::zero)}),
          makeCall("setColorMask", {1.0, 1.0, 1.0, 1.0})}) {
      const auto isAlike = [&](const scene::Call& call) { return call.method == reset.method; };
      if (std::any_of(script_.calls.begin(), script_.calls.end(), isAlike)) add(reset);
    }
  }

  scene::Value create(scene::Call creation, std::string_view method, std::vector<scene::Value> contents) {
    creation.viewport = viewport_;
    scene::Call upload = makeCall(method, std::move(contents), creation.method->kind);
    const int resource = upload.resource = addResource(script_, creation, "");
    add(std::move(creation));
    add(std::move(upload));
    return scene::ResourceRef{resource};
  }

  ByteSpan assembled(ProgramType type, std::string_view text) const {
    return script_.assets->byteArrays.emplace_back(assembleAgal(type, text).bytecode);
  }

  scene::Script& script_;
  int viewport_;
};

}  // namespace

scene::Script stoppedAfter(const scene::Script& script, const scene::Call& step, const scene::Call& ending) {
  // Some backends put off a clear until the next draw, so one that the scene follows with a draw keeps it.
  const scene::Call* draw = step.method->role == scene::Role::clear ? drawAfter(script, step) : nullptr;
  scene::Script stopped = scene::firstCalls(script, draw != nullptr ? draw->index : step.index + 1);
  Epilogue epilogue(stopped, step.viewport);
  if (draw != nullptr) epilogue.drawNothing(*draw);
  const Bindings bindings = bindingsBefore(script, draw != nullptr ? *draw : step);
  if (bindings.target != nullptr)
    epilogue.showTexture(bindings, *bindings.target, creatorOf(script, resourceAt(*bindings.target, 0)));
  stopped.calls.push_back(makeCall(ending.method->name));
  stopped.calls.back().viewport = step.viewport;
  scene::renumber(stopped);
  return stopped;
}

}  // namespace s3dref::conform
