#include "oracle/debug/run_log.h"

#include <algorithm>

#include "agal_vm/arithmetic.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/text/disassembler.h"

namespace s3dref::oracle {
namespace {

// Reads a program's registers by name, as they are at one step.
struct RegisterFile {
  ProgramType type;
  std::span<const agal::Vec4> constants;
  agal::Invocation& state;

  RegisterValue operator[](agal::Register reg) const {
    const bool isConstant = reg.type == agal::RegisterType::constant;
    return {agal::textOf(reg, type),
            isConstant ? constants[reg.number] : state.variable(reg.type, reg.number)};
  }

  // An indirect read gives its index register, and then the constants that it reaches.
  void addSource(std::vector<RegisterValue>& values, const agal::Source& source, int rows) const {
    const auto add = [&](agal::Register reg) {
      RegisterValue value = (*this)[reg];
      if (std::ranges::count(values, value.name, &RegisterValue::name) == 0)
        values.push_back(std::move(value));
    };
    if (!source.indirect) {
      for (int row = 0; row < rows; ++row) add({source.reg.type, source.reg.number + row});
      return;
    }
    add(source.reg);
    const float index = (*this)[source.reg].value[source.indexComponent];
    const int count = static_cast<int>(constants.size());
    for (int row = 0; row < rows; ++row) {
      const int number = agal::indirectRegister(index, source.offset + row, count);
      if (number != count) add({agal::RegisterType::constant, number});
    }
  }

  template <std::size_t Count>
  void addEach(std::vector<RegisterValue>& values, agal::RegisterType kind, std::bitset<Count> used) const {
    for (int number = 0; number < static_cast<int>(Count); ++number) {
      if (used[number]) values.push_back((*this)[{kind, number}]);
    }
  }
};

const agal::Program& stageOf(const raster::Draw& draw, ProgramType type) {
  return type == ProgramType::vertex ? draw.program->vertex : draw.program->fragment;
}

}  // namespace

void RunLog::executed(const agal::Program& program, int token, agal::Invocation& state,
                      const Lookup& lookup) {
  if (token == 1) {
    start_ = state;
    steps_.clear();
    lookups_.clear();
  }
  const agal::Instruction& instruction = program.instructions[token - 1];
  const agal::Register written = instruction.destination.reg;
  steps_.push_back({token, state.variable(written.type, written.number)});
  if (instruction.opcode == agal::Opcode::tex || instruction.opcode == agal::Opcode::tld) {
    lookups_.push_back(lookup);
  }
}

ProgramRun RunLog::describe(const raster::Draw& draw, ProgramType type, const TextureIds* textureIds) const {
  using agal::RegisterType;
  agal::Invocation state{.attributes = start_.attributes, .instanceId = start_.instanceId};
  if (type == ProgramType::fragment) state.varyings = start_.varyings;

  ProgramRun run;
  if (textureIds != nullptr) run.trace = trace(draw, type, *textureIds, state);
  for (const Step& step : steps_) {
    const agal::Register written = stageOf(draw, type).instructions[step.token - 1].destination.reg;
    state.variable(written.type, written.number) = step.result;
  }
  const RegisterFile registers{type, {}, state};
  if (type == ProgramType::vertex) {
    const agal::Usage& usage = draw.program->vertexUsage;
    registers.addEach(run.inputs, RegisterType::attribute, usage.attributes);
    run.outputs.push_back(registers[{RegisterType::output, 0}]);
    registers.addEach(run.outputs, RegisterType::varying, usage.varyings);
  } else {
    const agal::Usage& usage = draw.program->fragmentUsage;
    registers.addEach(run.inputs, RegisterType::varying, usage.varyings);
    registers.addEach(run.outputs, RegisterType::output, usage.colourOutputs);
    if (usage.writesDepth) run.outputs.push_back(registers[{RegisterType::depthOutput, 0}]);
  }
  return run;
}

std::vector<TracedInstruction> RunLog::trace(const raster::Draw& draw, ProgramType type,
                                             const TextureIds& textureIds, agal::Invocation state) const {
  const RegisterFile registers{
      type, type == ProgramType::vertex ? draw.vertexConstants : draw.fragmentConstants, state};
  const auto describeLookup = [&](const Lookup& lookup, int slot) {
    const auto& binding = *std::ranges::find(draw.samplers, slot, &raster::SamplerBinding::slot);
    TracedLookup traced{textureIds[slot], binding.texture->faceCount > 1, binding.state, lookup.levelOfDetail,
                        lookup.taps};
    for (const auto& [face, level, x, y, texel] : lookup.texels) {
      traced.texels.push_back({face, level, x, y, storedColourOf(texel, binding.texture->format)});
    }
    return traced;
  };

  std::vector<TracedInstruction> lines;
  auto lookup = lookups_.begin();
  for (auto step = steps_.begin(); step != steps_.end(); ++step) {
    const agal::Instruction& instruction = stageOf(draw, type).instructions[step->token - 1];
    const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
    if (info.sourceCount == 0) continue;
    TracedInstruction line{step->token, agal::textOf(instruction, type)};
    registers.addSource(line.sources, instruction.a, 1);
    if (info.has(agal::samples)) {
      line.lookup = describeLookup(*lookup++, instruction.sampler.number);
    } else if (info.sourceCount == 2) {
      registers.addSource(line.sources, instruction.b, info.rows);
    }

    if (info.has(agal::opensBlock)) {
      line.conditionHolds = step + 1 != steps_.end() && step[1].token == step->token + 1;
    } else if (instruction.opcode == agal::Opcode::kil) {
      line.conditionHolds = line.sources.front().value[instruction.a.component(0)] < 0;
    } else {
      state.variable(instruction.destination.reg.type, instruction.destination.reg.number) = step->result;
      line.result = registers[instruction.destination.reg];
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace s3dref::oracle
