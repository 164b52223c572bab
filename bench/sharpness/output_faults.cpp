#include "bench/sharpness/faults.h"

namespace s3dref::sharpness {
namespace {

using oracle::ofDraws;
using raster::Clear;
using raster::DepthStencilState;
using raster::Draw;

oracle::Tampering ofTests(void (*change)(DepthStencilState&)) {
  return ofDraws([change](Draw& draw) { change(draw.depthStencil); });
}

oracle::Tampering ofClears(void (*change)(Clear&)) { return {.clear = change}; }

oracle::Tampering depthCompareAs(CompareMode right, CompareMode wrong) {
  return ofDraws([=](Draw& draw) {
    if (draw.depthStencil.depthCompare == right) draw.depthStencil.depthCompare = wrong;
  });
}

oracle::Tampering blendFactorAs(BlendFactor right, BlendFactor wrong) {
  return ofDraws([=](Draw& draw) {
    if (draw.blend.source == right) draw.blend.source = wrong;
    if (draw.blend.destination == right) draw.blend.destination = wrong;
  });
}

void saturateForWrap(DepthStencilState& state) {
  for (raster::StencilFace* face : {&state.front, &state.back}) {
    for (StencilAction* action : {&face->onBothPass, &face->onDepthFail, &face->onDepthPassStencilFail}) {
      if (*action == StencilAction::incrementWrap) *action = StencilAction::incrementSaturate;
      if (*action == StencilAction::decrementWrap) *action = StencilAction::decrementSaturate;
    }
  }
}

// Stage3D gives the actions in the opposite order to glStencilOp.
void reverseStencilActions(DepthStencilState& state) {
  for (raster::StencilFace* face : {&state.front, &state.back}) {
    std::swap(face->onBothPass, face->onDepthPassStencilFail);
  }
}

}  // namespace

std::vector<Fault> outputFaults() {
  return {
      {"depth test always passes",
       ofTests([](DepthStencilState& state) { state.depthCompare = CompareMode::always; })},
      {"depthMask ignored", ofTests([](DepthStencilState& state) { state.depthMask = true; })},
      {"lessEqual tested as less", depthCompareAs(CompareMode::lessEqual, CompareMode::less)},
      {"less tested as lessEqual", depthCompareAs(CompareMode::less, CompareMode::lessEqual)},
      {"stencil test always passes", ofTests([](DepthStencilState& state) {
         state.front.compare = state.back.compare = CompareMode::always;
       })},
      {"stencil faces swapped",
       ofTests([](DepthStencilState& state) { std::swap(state.front, state.back); })},
      {"stencil reference always 0", ofTests([](DepthStencilState& state) { state.reference = 0; })},
      {"stencil read mask ignored", ofTests([](DepthStencilState& state) { state.readMask = 255; })},
      {"stencil write mask ignored", ofTests([](DepthStencilState& state) { state.writeMask = 255; })},
      {"stencil saturates where it should wrap", ofTests(saturateForWrap)},
      {"stencil actions in OpenGL's order", ofTests(reverseStencilActions)},
      {"depth and stencil state one draw late", lagging(&Draw::depthStencil)},
      {"depth always cleared to 1", ofClears([](Clear& clear) {
         if (clear.depth) clear.depth = 1;
       })},
      {"stencil always cleared to 0", ofClears([](Clear& clear) {
         if (clear.stencil) clear.stencil = 0;
       })},
      {"alpha always cleared to 1", ofClears([](Clear& clear) {
         if (clear.colour) clear.colour->back() = 1;
       })},
      {"blending ignored", ofDraws([](Draw& draw) { draw.blend = {.colourMask = draw.blend.colourMask}; })},
      {"blend state one draw late", lagging(&Draw::blend)},
      {"premultiplied colour blended as straight", ofDraws([](Draw& draw) {
         if (draw.blend.source == BlendFactor::one && draw.blend.destination != BlendFactor::zero) {
           draw.blend.source = BlendFactor::sourceAlpha;
         }
       })},
      {"sourceAlpha taken as one", blendFactorAs(BlendFactor::sourceAlpha, BlendFactor::one)},
      {"destinationAlpha taken as one", blendFactorAs(BlendFactor::destinationAlpha, BlendFactor::one)},
      {"oneMinusSourceColor taken as alpha",
       blendFactorAs(BlendFactor::oneMinusSourceColor, BlendFactor::oneMinusSourceAlpha)},
      {"colour mask ignored", ofDraws([](Draw& draw) { draw.blend.colourMask = 15; })},
      {"red and blue swapped on output", ofOutput(ProgramType::fragment, "mov ft0, ft0.zyxw")},
      {"output gamma-encoded",
       ofOutput(ProgramType::fragment, "sat ft0.xyz, ft0 \n pow ft0.xyz, ft0, fc0.x", {1 / 2.2F})},
      {"output cut to 565", ofOutput(ProgramType::fragment, R"(
           mul ft1, ft0, fc0
           frc ft1, ft1
           div ft1, ft1, fc0
           sub ft0.xyz, ft0, ft1)",
                                     {31, 63, 31, 1})},
  };
}

}  // namespace s3dref::sharpness
