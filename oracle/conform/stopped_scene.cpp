#include "oracle/conform/stopped_scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracle/conform/bindings.h"
#include "s3dref/agal.h"
#include "scene/method.h"
#include "scene/script_edit.h"
#include "stage3d/profile_limits.h"

namespace s3dref::oracle {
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

class TextureShow {
 public:
  TextureShow(scene::Script& script, int viewport) : script_(script), viewport_(viewport) {}

  void append(const Bindings& bindings, const scene::Call& target, const scene::Call& creation) {
    const bool isCube = creation.method->kind == ResourceKind::cubeTexture;
    const auto side = [&](int argument) {
      return 1.0 * std::max(integerAt(creation, argument), stage3d::kMinBackBufferSide);
    };
    add(makeCall("setRenderToBackBuffer"));
    add(makeCall("configureBackBuffer", {side(0), side(isCube ? 0 : 1), 0.0, 0.0}));
    resetState(bindings);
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
  scene::Script stopped = scene::firstCalls(script, step.index + 1);
  const Bindings bindings = bindingsBefore(script, step);
  if (bindings.target != nullptr) {
    TextureShow(stopped, step.viewport)
        .append(bindings, *bindings.target, creatorOf(script, resourceAt(*bindings.target, 0)));
  }
  stopped.calls.push_back(makeCall(ending.method->name));
  stopped.calls.back().viewport = step.viewport;
  scene::renumber(stopped);
  return stopped;
}

}  // namespace s3dref::oracle
