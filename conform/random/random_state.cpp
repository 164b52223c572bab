#include "conform/random/random_state.h"

#include <algorithm>
#include <utility>

#include "conform/random/tame_program.h"

namespace s3dref::conform {
namespace {

const char* randomCompareMode(Dice& dice) {
  if (dice.chance(12)) return dice.oneOf({"never", "equal", "equal"});
  return dice.oneOf({"less", "lessEqual", "greater", "notEqual", "greaterEqual", "always"});
}

const char* randomStencilAction(Dice& dice) {
  return dice.oneOf({"keep", "zero", "set", "invert", "incrementSaturate", "decrementSaturate",
                     "incrementWrap", "decrementWrap"});
}

const char* randomBlendFactor(Dice& dice) {
  return dice.oneOf({"zero", "one", "sourceColor", "sourceAlpha", "destinationColor", "destinationAlpha",
                     "oneMinusSourceColor", "oneMinusSourceAlpha", "oneMinusDestinationColor",
                     "oneMinusDestinationAlpha"});
}

// Few values, so that references meet stored values, and those at which the actions saturate or wrap.
int randomStencilValue(Dice& dice) { return dice.oneOf({0, 0, 1, 1, 2, 128, 254, 255}); }

void setRandomTests(Dice& dice, SceneText& scene, int variety) {
  const char* everyday = dice.oneOf({"less", "lessEqual", "lessEqual", "always"});
  scene.call("setDepthTest",
             {!dice.chance(variety / 2), dice.chance(variety * 2 / 3) ? randomCompareMode(dice) : everyday});

  scene.call("setStencilActions");
  if (!dice.chance(variety)) return;
  for (int calls = dice.between(1, 2); calls > 0; --calls) {
    scene.call(
        "setStencilActions",
        {dice.oneOf({"frontAndBack", "front", "back"}), dice.chance(50) ? "always" : randomCompareMode(dice),
         randomStencilAction(dice), randomStencilAction(dice), randomStencilAction(dice)});
  }
  scene.call("setStencilReferenceValue", {randomStencilValue(dice), dice.chance(70) ? 255 : dice.below(256),
                                          dice.chance(70) ? 255 : dice.below(256)});
}

void setRandomBlending(Dice& dice, SceneText& scene, int variety) {
  if (!dice.chance(variety * 3 / 2)) {
    scene.call("setBlendFactors", {"one", "zero"});
  } else if (dice.chance(50)) {
    scene.call("setBlendFactors", {dice.oneOf({"one", "sourceAlpha"}),
                                   dice.oneOf({"one", "oneMinusSourceAlpha", "oneMinusSourceAlpha"})});
  } else {
    scene.call("setBlendFactors", {randomBlendFactor(dice), randomBlendFactor(dice)});
  }
  const int written = dice.chance(variety / 2) ? 60 : 100;
  scene.call("setColorMask",
             {dice.chance(written), dice.chance(written), dice.chance(written), dice.chance(written)});
}

// The start and length of a run that overlaps 0..size.
std::pair<float, float> randomSpan(Dice& dice, int size) {
  const int start = dice.between(-4, size / 2);
  const int end = dice.between(std::max(start, 0) + 1 + size / 4, size + 4);
  return {static_cast<float>(start), static_cast<float>(end - start)};
}

void setRandomScissor(Dice& dice, SceneText& scene, int width, int height) {
  const auto [x, across] = randomSpan(dice, width);
  const auto [y, down] = randomSpan(dice, height);
  scene.call("setScissorRectangle", {Argument::rect(x, y, across, down)});
}

std::vector<float> randomConstants(Dice& dice, int count) {
  const int extremes = dice.hazard(10) ? 8 : 0;
  std::vector<float> values(static_cast<std::size_t>(count) * 4);
  for (float& value : values) {
    if (!dice.hazards()) {
      value = dice.real(0.05F, 0.95F);
      continue;
    }
    value = dice.chance(20) ? dice.oneOf({0.0F, 0.5F, 1.0F, 1.0F, -1.0F, 2.0F}) : dice.real(-0.75F, 1.5F);
    if (dice.chance(extremes)) value = dice.extreme();
  }
  return values;
}

void placeConstant(std::vector<float>& values, int number, std::initializer_list<float> components) {
  std::copy(components.begin(), components.end(), values.begin() + 4 * number);
}

}  // namespace

void setRandomState(Dice& dice, SceneText& scene, int width, int height, int variety) {
  const char* culled = dice.chance(3) ? "frontAndBack" : dice.oneOf({"back", "back", "back", "front"});
  scene.call("setCulling", {dice.chance(variety / 2) ? culled : "none"});
  if (dice.hazards()) scene.call("setFillMode", {dice.chance(variety / 4) ? "wireframe" : "solid"});
  scene.call("setScissorRectangle", {nullptr});
  if (dice.chance(variety / 2)) setRandomScissor(dice, scene, width, height);
  setRandomTests(dice, scene, variety);
  setRandomBlending(dice, scene, variety);
}

void setRandomConstants(Dice& dice, SceneText& scene, const ProgramPlan& plan) {
  std::vector<float> vertex = randomConstants(dice, plan.constantCount);
  const float skew = dice.oneOf({0.0F, 0.02F, 0.3F});
  for (int i = 0; i < 16; ++i) {
    vertex[4 * kTransformConstant + i] =
        (i % 5 == 0 ? 1.0F : 0.0F) + dice.real(-skew, skew) / (i < 8 ? 1 : 4);
  }
  placeConstant(vertex, kNudgeConstant,
                {dice.real(-0.3F, 0.3F), dice.real(-0.3F, 0.3F), dice.real(0, 0.05F), 0});
  placeConstant(vertex, kIndexConstant, {1, 2.5F, 3.5F, dice.real(-2, 6)});
  if (!dice.hazards()) {
    vertex[4 * kTransformConstant + 11] = dice.real(-0.08F, 0.08F);  // moves all depths
    vertex[4 * kNudgeConstant + 2] += 0.01F;
    std::ranges::copy(kTameNumbers, &vertex[4 * kTameConstant]);
  }
  scene.call("setProgramConstantsFromVector", {"vertex", 0, vertex});

  std::vector<float> fragment = randomConstants(dice, plan.constantCount);
  placeConstant(fragment, kScaleConstant, {0.5F, dice.real(2, 6), dice.real(50, 300), dice.real(1e4F, 6e4F)});
  if (!dice.hazards()) std::ranges::copy(kTameNumbers, &fragment[4 * kTameConstant]);
  scene.call("setProgramConstantsFromVector", {"fragment", 0, fragment});
}

void addRandomClear(Dice& dice, SceneText& scene, int mask) {
  scene.call("clear",
             {dice.real(0, 1), dice.real(0, 1), dice.real(0, 1), dice.chance(50) ? 1 : dice.real(0, 1),
              dice.oneOf({1.0F, 1.0F, 1.0F, 1.0F, 0.9F, 0.75F, 0.5F}), randomStencilValue(dice), mask});
}

}  // namespace s3dref::conform
