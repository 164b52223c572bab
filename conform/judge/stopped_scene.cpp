#include "conform/judge/stopped_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::conform {
namespace {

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
    if (call.yieldsFrame()) break;
    if (call.viewport != clear.viewport || call.throws != 0) continue;
    if (call.role() == scene::Role::draw) return &call;
    if (call.role() == scene::Role::clear ||
        call.is<calls::SetRenderToTexture, calls::SetRenderToBackBuffer>())
      break;
  }
  return nullptr;
}

// Only what the scene has set, since a backend may lack the rest.
template <class... Resets>
void resetWhatWasSet(scene::ScriptBuilder& scene, const Resets&... resets) {
  const auto reset = [&]<class Reset>(const Reset& call) {
    if (std::ranges::any_of(scene.soFar().calls, &scene::Call::is<Reset>)) scene.add(call);
  };
  (reset(resets), ...);
}

// A cube cannot be sampled until all its faces are filled.
void clearOtherFaces(scene::ScriptBuilder& scene, const calls::SetRenderToTexture& target) {
  scene.add(calls::SetRenderToBackBuffer{});  // lets go of any further outputs
  for (int face = 0; face < stage3d::kCubeFaces; ++face) {
    if (face == target.surfaceSelector) continue;
    scene.add(calls::SetRenderToTexture{.texture = target.texture, .surfaceSelector = face});
    scene.add(calls::Clear{});
  }
}

void showTarget(scene::ScriptBuilder& scene, const scene::Bindings& bindings, const ResourceInfo& texture) {
  using namespace calls;
  const bool isCube = texture.kind == ResourceKind::cubeTexture;
  for (const SetVertexBufferAt& stream : bindings.streams) scene.add(SetVertexBufferAt{stream.index, {}});
  for (const SetTextureAt& bound : bindings.textures) scene.add(SetTextureAt{bound.sampler, {}});
  resetWhatWasSet(scene, SetCulling{TriangleFace::none}, SetFillMode{FillMode::solid}, SetScissorRectangle{},
                  SetStencilActions{}, SetDepthTest{false, CompareMode::always},
                  SetBlendFactors{BlendFactor::one, BlendFactor::zero}, SetColorMask{true, true, true, true});
  if (isCube) clearOtherFaces(scene, bindings.target);
  scene.add(SetRenderToBackBuffer{});
  scene.add(ConfigureBackBuffer{std::max(texture.width, stage3d::kMinBackBufferSide),
                                std::max(texture.height, stage3d::kMinBackBufferSide), 0, false});
  scene.add(Clear{});
  const auto corners = scene.create(CreateVertexBuffer{4, 5});
  const std::vector<float> words = cornersShowing(isCube, bindings.target.surfaceSelector);
  scene.add(corners, UploadVertices{words, 0, 4});
  static constexpr std::array<std::uint32_t, 6> kIndices{0, 1, 2, 1, 3, 2};
  const auto faces = scene.create(CreateIndexBuffer{6});
  scene.add(faces, UploadIndices{kIndices, 0, 6});
  scene.add(SetProgram{scene.createProgram(
      {"mov op, va0", "mov v0, va1"},
      {fmt::format("tex oc, v0, fs0 <{},nearest,mipnone,clamp>", isCube ? "cube" : "2d")})});
  scene.add(SetVertexBufferAt{0, corners, 0, VertexFormat::float2});
  scene.add(SetVertexBufferAt{1, corners, 2, VertexFormat::float3});
  scene.add(SetTextureAt{0, bindings.target.texture});
  scene.add(DrawTriangles{faces});
}

}  // namespace

scene::Script stoppedAfter(const scene::Script& script, const scene::Call& step, const scene::Call& ending) {
  // Some backends put off a clear until the next draw, so one that the scene follows with a draw keeps it,
  // as a triangle with no area.
  const scene::Call* draw = step.role() == scene::Role::clear ? drawAfter(script, step) : nullptr;
  scene::ScriptBuilder stopped(firstCalls(script, draw != nullptr ? draw->index : step.index + 1),
                               step.viewport);
  if (draw != nullptr) stopped.redraw(*draw, std::array<std::uint32_t, 3>{});
  scene::DryRun run(script);
  run.makeAllBefore(script, draw != nullptr ? *draw : step);
  const scene::Bindings bindings = run.bindings(step.viewport);
  if (bindings.target.texture)
    showTarget(stopped, bindings, run.session().resource(bindings.target.texture.index).info());
  ending.is<calls::Present>() ? stopped.add(calls::Present{}) : stopped.add(calls::DrawToBitmapData{});
  return std::move(stopped).build();
}

scene::Script withDrawEmptied(const scene::Script& script, std::size_t draw) {
  scene::ScriptBuilder emptied(script, script.calls[draw]);
  emptied.redraw(script.calls[draw], std::array<std::uint32_t, 3>{});
  return std::move(emptied).build();
}

}  // namespace s3dref::conform
