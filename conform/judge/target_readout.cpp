#include "conform/judge/target_readout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "rasterizer/argb.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::conform {
namespace {

int shownSide(int side) { return std::max(side, stage3d::kMinBackBufferSide); }

// Clip positions, each followed by the coordinates of that corner of a texture or of a cube's face.
std::vector<float> cornersShowing(const ResourceInfo& texture, int face) {
  const auto reach = [](float toward, int side) { return (toward + 1) / 2 * shownSide(side) / side; };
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
      const Direction at = texture.kind == ResourceKind::cubeTexture
                               ? directions.at(face)
                               : Direction{reach(right, texture.width), reach(down, texture.height), 0};
      words.insert(words.end(), {right, -down, at[0], at[1], at[2]});
    }
  }
  return words;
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

// A GPU may round a colour to either neighbour, and one level of a packed depth is far. So each channel is
// also shown with its lowest four bits spread over all levels, which leaves them beyond doubt.
constexpr int kFineSteps = 16;

std::optional<std::uint32_t> levelShownBy(int coarse, int fine) {
  const int offset = (fine * kFineSteps / 256 - coarse + 256 + kFineSteps / 2) % kFineSteps - kFineSteps / 2;
  if (std::abs(offset) > 1 || coarse + offset < 0 || coarse + offset > 255) return std::nullopt;
  return coarse + offset;
}

}  // namespace

void showTexture(scene::ScriptBuilder& scene, const scene::Bindings& bindings,
                 const calls::SetRenderToTexture& target, const ResourceInfo& texture,
                 const std::vector<std::string>& code) {
  using namespace calls;
  const bool isCube = texture.kind == ResourceKind::cubeTexture;
  for (const SetVertexBufferAt& stream : bindings.streams) scene.add(SetVertexBufferAt{stream.index, {}});
  for (const SetTextureAt& bound : bindings.textures) scene.add(SetTextureAt{bound.sampler, {}});
  resetWhatWasSet(scene, SetCulling{TriangleFace::none}, SetFillMode{FillMode::solid}, SetScissorRectangle{},
                  SetStencilActions{}, SetDepthTest{false, CompareMode::always},
                  SetBlendFactors{BlendFactor::one, BlendFactor::zero}, SetColorMask{true, true, true, true});
  if (isCube) clearOtherFaces(scene, target);
  scene.add(SetRenderToBackBuffer{});
  scene.add(ConfigureBackBuffer{shownSide(texture.width), shownSide(texture.height), 0, false});
  scene.add(Clear{});
  const auto corners = scene.create(CreateVertexBuffer{4, 5});
  const std::vector<float> words = cornersShowing(texture, target.surfaceSelector);
  scene.add(corners, UploadVertices{words, 0, 4});
  static constexpr std::array<std::uint32_t, 6> kIndices{0, 1, 2, 1, 3, 2};
  const auto faces = scene.create(CreateIndexBuffer{6});
  scene.add(faces, UploadIndices{kIndices, 0, 6});
  std::vector<std::string> fragment = {
      fmt::format("tex ft0, v0, fs0 <{},nearest,mipnone,clamp>", isCube ? "cube" : "2d")};
  fragment.insert(fragment.end(), code.begin(), code.end());
  fragment.emplace_back("mov oc, ft0");
  scene.add(SetProgram{scene.createProgram({"mov op, va0", "mov v0, va1"}, fragment)});
  scene.add(SetVertexBufferAt{0, corners, 0, VertexFormat::float2});
  scene.add(SetVertexBufferAt{1, corners, 2, VertexFormat::float3});
  scene.add(SetTextureAt{0, target.texture});
  scene.add(DrawTriangles{faces});
}

TargetReadout::TargetReadout(const scene::Script& script)
    : builder_(script, script.calls.back().viewport),
      presents_(script.calls.back().is<calls::Present>() && !script.stage) {
  scene::DryRun run(script);
  for (const scene::Call& call : script.calls) run.make(call);
  bindings_ = run.bindings(script.calls.back().viewport);
}

void TargetReadout::show(int texture, const std::vector<std::string>& code) {
  const ResourceInfo info = textureMadeBy(creatorOf(builder_.soFar(), texture)).value();
  showTexture(builder_, bindings_, {.texture = calls::Ref<TextureBase>(texture)}, info, code);
}

void TargetReadout::showPlainly(int texture) {
  show(texture, {});
  builder_.add(calls::DrawToBitmapData{});
}

void TargetReadout::showExactly(int texture) {
  static constexpr std::array<float, 4> kConstants{255.0F / kFineSteps, 0.5F / kFineSteps, 1, 0};
  builder_.add(calls::SetFloatConstants{ProgramType::fragment, 0, kConstants, 1});
  // Colour, fine colour, and alpha beside fine alpha.
  const std::array<std::vector<std::string>, 3> choices{
      {{}, {"mov ft0, ft1"}, {"mov ft0, ft0.w", "mov ft0.y, ft1.w"}}};
  for (std::vector<std::string> code : choices) {
    code.insert(code.begin(), {"mul ft1, ft0, fc0.x", "add ft1, ft1, fc0.y", "frc ft1, ft1"});
    code.emplace_back("mov ft0.w, fc0.z");
    show(texture, code);
    presents_ ? builder_.add(calls::Present{}) : builder_.add(calls::DrawToBitmapData{});
  }
}

std::optional<BitmapData> texelsShownBy(const std::function<BitmapData()>& nextFrame,
                                        const ResourceInfo& texture) {
  const std::array frames{nextFrame(), nextFrame(), nextFrame()};
  for (const BitmapData& frame : frames) {
    if (frame.width != shownSide(texture.width) || frame.height != shownSide(texture.height))
      return std::nullopt;
  }
  BitmapData texels(texture.width, texture.height);
  bool agree = true;
  for (int y = 0; y < texels.height; ++y) {
    for (int x = 0; x < texels.width; ++x) {
      const auto shown = [&](int frame, int c) {
        return static_cast<int>(argb::level(frames[frame].at(x, y), c));
      };
      texels.at(x, y) = argb::packEach([&](int c) {
        const auto level =
            c < 3 ? levelShownBy(shown(0, c), shown(1, c)) : levelShownBy(shown(2, 0), shown(2, 1));
        agree = agree && level.has_value();
        return level.value_or(0);
      });
    }
  }
  return agree ? std::optional(std::move(texels)) : std::nullopt;
}

}  // namespace s3dref::conform
