#include "conform/random/random_program.h"

#include <fmt/format.h>

#include "conform/random/random_code.h"

namespace s3dref::conform {
namespace {

struct VaryingRange {
  int first = 0;
  int count = 0;
};

void addPosition(Dice& dice, const ProgramPlan& plan, RandomCode& code) {
  const std::string position = code.input(0);
  const std::string transform = code.constant(kTransformConstant);
  if (!plan.instanced && dice.chance(50)) return code.emit("mov", {"op", position});
  if (!plan.instanced && dice.chance(40)) return code.emit("m44", {"op", position, transform});
  if (!plan.instanced && dice.chance(30)) {
    for (int row = 0; row < 4; ++row) {
      code.emit("dp4",
                {fmt::format("op.{}", "xyzw"[row]), position, code.constant(kTransformConstant + row)});
    }
    return;
  }
  const std::string amount = plan.instanced && dice.chance(70) ? "iid" : code.variable();
  const std::string moved = code.wholeTemporary();
  code.emit(amount == "iid" ? "mov" : "sat", {moved, amount});
  code.emit("mul", {moved, moved, code.constant(kNudgeConstant)});
  code.emit("add", {moved, moved, position});
  code.emit("m44", {"op", moved, transform});
}

void addVarying(Dice& dice, RandomCode& code, const std::string& varying, bool plain) {
  if (dice.chance(12)) return code.emit("mov", {varying, code.freeConstant()});
  if (plain) return code.emit("mov", {varying, code.variable()});
  if (dice.chance(70)) return code.emit("mov", {varying, code.addSummary()});
  code.emit("mov", {varying + ".xz", code.variable()});
  code.emit("mul", {varying + ".yw", code.variable(), code.freeConstant()});
}

void writeVertexProgram(Dice& dice, const ProgramPlan& plan, VaryingRange varyings, RandomCode& code) {
  const bool plain = dice.chance(40);
  if (!plain) code.addInstructions(dice.between(1, 16));
  code.emit("mov", {fmt::format("v{}", varyings.first), code.input(1)});
  for (const SamplerUse& sampler : plan.samplers) {
    if (sampler.inVertexProgram) code.addTextureRead(sampler);
  }
  for (int i = 1; i < varyings.count; ++i)
    addVarying(dice, code, fmt::format("v{}", varyings.first + i), plain);
  addPosition(dice, plan, code);
}

// Brings any value into the range of a colour. Scaling first shows bits that rounding to 8 would hide.
void addOutput(Dice& dice, RandomCode& code, const std::string& output) {
  const std::string sum = code.addSummary();
  const std::string scale = code.constant(kScaleConstant);
  if (dice.chance(20)) return code.emit("mul", {output, sum, scale + ".x"});
  if (dice.chance(35)) code.emit("mul", {sum, sum, scale + dice.oneOf({".y", ".z", ".w"})});
  code.emit("frc", {output, sum});
}

// What most real content uses, and so what an engine has short cuts for.
void writePlainFragmentProgram(Dice& dice, const ProgramPlan& plan, VaryingRange varyings, RandomCode& code) {
  const std::string colour = code.input(dice.below(varyings.count));
  if (plan.samplers.empty()) return code.emit("mov", {"oc", colour});
  const std::string texel = code.addTextureRead(plan.samplers.front());
  if (dice.chance(50)) return code.emit("mov", {"oc", texel});
  code.emit("mul", {"oc", texel, dice.chance(70) ? colour : code.freeConstant()});
}

void writeFragmentProgram(Dice& dice, const ProgramPlan& plan, VaryingRange varyings, RandomCode& code) {
  if (plan.colourOutputs == 1 && plan.samplers.size() <= 1 && dice.chance(30)) {
    return writePlainFragmentProgram(dice, plan, varyings, code);
  }
  code.addInstructions(dice.below(dice.chance(10) ? 40 : 12));
  for (const SamplerUse& sampler : plan.samplers) {
    if (!sampler.inVertexProgram || dice.chance(50)) code.addTextureRead(sampler);
    code.addInstructions(dice.below(3));
  }
  if (plan.mayWriteDepth && dice.chance(15)) addOutput(dice, code, "od.x");
  for (int output = 0; output < plan.colourOutputs; ++output)
    addOutput(dice, code, fmt::format("oc{}", output));
}

}  // namespace

RandomProgram randomProgram(Dice& dice, const ProgramPlan& plan) {
  const int limit = plan.version == 1 ? 8 : agal::kMaxVaryings;
  VaryingRange varyings;
  varyings.count = dice.between(1, dice.chance(15) ? limit : 3);
  varyings.first = dice.chance(70) ? 0 : dice.between(0, limit - varyings.count);

  RandomCode vertex(dice, plan, ProgramType::vertex, plan.firstAttribute, plan.attributeCount);
  writeVertexProgram(dice, plan, varyings, vertex);
  RandomCode fragment(dice, plan, ProgramType::fragment, varyings.first, varyings.count);
  writeFragmentProgram(dice, plan, varyings, fragment);
  return {vertex.lines(), fragment.lines(), vertex.inputsRead()};
}

}  // namespace s3dref::conform
