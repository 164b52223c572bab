#include "conform/random/random_state.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "agal_vm/text/from_chars.h"
#include "conform/random/tame_program.h"

namespace s3dref::conform {
namespace {

CompareMode randomCompareMode(Dice& dice) {
  using enum CompareMode;
  if (dice.chance(12)) return dice.oneOf({never, equal, equal});
  return dice.oneOf({less, lessEqual, greater, notEqual, greaterEqual, always});
}

StencilAction randomStencilAction(Dice& dice) {
  using enum StencilAction;
  return dice.oneOf(
      {keep, zero, set, invert, incrementSaturate, decrementSaturate, incrementWrap, decrementWrap});
}

BlendFactor randomBlendFactor(Dice& dice) {
  using enum BlendFactor;
  return dice.oneOf({zero, one, sourceColor, sourceAlpha, destinationColor, destinationAlpha,
                     oneMinusSourceColor, oneMinusSourceAlpha, oneMinusDestinationColor,
                     oneMinusDestinationAlpha});
}

// Few values, so that references meet stored values, and those at which the actions saturate or wrap.
int randomStencilValue(Dice& dice) { return dice.oneOf({0, 0, 1, 1, 2, 128, 254, 255}); }

void setRandomTests(Dice& dice, scene::ScriptBuilder& scene, int variety) {
  const CompareMode everyday =
      dice.oneOf({CompareMode::less, CompareMode::lessEqual, CompareMode::lessEqual, CompareMode::always});
  scene.add(calls::SetDepthTest{!dice.chance(variety / 2),
                                dice.chance(variety * 2 / 3) ? randomCompareMode(dice) : everyday});

  scene.add(calls::SetStencilActions{});
  if (!dice.chance(variety)) return;
  for (int count = dice.between(1, 2); count > 0; --count) {
    scene.add(calls::SetStencilActions{
        dice.oneOf({TriangleFace::frontAndBack, TriangleFace::front, TriangleFace::back}),
        dice.chance(50) ? CompareMode::always : randomCompareMode(dice), randomStencilAction(dice),
        randomStencilAction(dice), randomStencilAction(dice)});
  }
  scene.add(calls::SetStencilReferenceValue{randomStencilValue(dice), dice.chance(70) ? 255 : dice.below(256),
                                            dice.chance(70) ? 255 : dice.below(256)});
}

void setRandomBlending(Dice& dice, scene::ScriptBuilder& scene, int variety) {
  using enum BlendFactor;
  if (!dice.chance(variety * 3 / 2)) {
    scene.add(calls::SetBlendFactors{one, zero});
  } else if (dice.chance(50)) {
    scene.add(calls::SetBlendFactors{dice.oneOf({one, sourceAlpha}),
                                     dice.oneOf({one, oneMinusSourceAlpha, oneMinusSourceAlpha})});
  } else {
    scene.add(calls::SetBlendFactors{randomBlendFactor(dice), randomBlendFactor(dice)});
  }
  const int written = dice.chance(variety / 2) ? 60 : 100;
  scene.add(calls::SetColorMask{dice.chance(written), dice.chance(written), dice.chance(written),
                                dice.chance(written)});
}

// The start and length of a run that overlaps 0..size.
std::pair<float, float> randomSpan(Dice& dice, int size) {
  const int start = dice.between(-4, size / 2);
  const int end = dice.between(std::max(start, 0) + 1 + size / 4, size + 4);
  return {static_cast<float>(start), static_cast<float>(end - start)};
}

void setRandomScissor(Dice& dice, scene::ScriptBuilder& scene, int width, int height) {
  const auto [x, across] = randomSpan(dice, width);
  const auto [y, down] = randomSpan(dice, height);
  scene.add(calls::SetScissorRectangle{Rectangle{x, y, across, down}});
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

// The double that has a float's few digits.
double briefly(float value) {
  const std::string digits = fmt::to_string(value);
  double read = 0;
  fromChars(digits.data(), digits.data() + digits.size(), read);
  return read;
}

void placeConstant(std::vector<float>& values, int number, std::initializer_list<float> components) {
  std::copy(components.begin(), components.end(), values.begin() + 4 * number);
}

}  // namespace

void setRandomState(Dice& dice, scene::ScriptBuilder& scene, int width, int height, int variety) {
  using enum TriangleFace;
  const TriangleFace culled = dice.chance(3) ? frontAndBack : dice.oneOf({back, back, back, front});
  scene.add(calls::SetCulling{dice.chance(variety / 2) ? culled : none});
  if (dice.hazards())
    scene.add(calls::SetFillMode{dice.chance(variety / 4) ? FillMode::wireframe : FillMode::solid});
  scene.add(calls::SetScissorRectangle{});
  if (dice.chance(variety / 2)) setRandomScissor(dice, scene, width, height);
  setRandomTests(dice, scene, variety);
  setRandomBlending(dice, scene, variety);
}

void setRandomConstants(Dice& dice, scene::ScriptBuilder& scene, const ProgramPlan& plan) {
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
  scene.add(calls::SetConstants{ProgramType::vertex, 0, vertex});

  std::vector<float> fragment = randomConstants(dice, plan.constantCount);
  placeConstant(fragment, kScaleConstant, {0.5F, dice.real(2, 6), dice.real(50, 300), dice.real(1e4F, 6e4F)});
  if (!dice.hazards()) std::ranges::copy(kTameNumbers, &fragment[4 * kTameConstant]);
  scene.add(calls::SetConstants{ProgramType::fragment, 0, fragment});
}

void addRandomClear(Dice& dice, scene::ScriptBuilder& scene, int mask) {
  const auto fraction = [&] { return briefly(dice.real(0, 1)); };
  scene.add(calls::Clear{fraction(), fraction(), fraction(), dice.chance(50) ? 1 : fraction(),
                         dice.oneOf({1.0, 1.0, 1.0, 1.0, 0.9, 0.75, 0.5}), randomStencilValue(dice), mask});
}

}  // namespace s3dref::conform
