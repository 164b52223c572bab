#include "conform/reduce/simpler_programs.h"

#include "agal_vm/opcodes.h"

namespace s3dref::conform {
namespace {

agal::Program withoutInstructions(agal::Program program, std::size_t first, std::size_t last) {
  const auto start = program.instructions.begin();
  program.instructions.erase(start + static_cast<std::ptrdiff_t>(first),
                             start + static_cast<std::ptrdiff_t>(last) + 1);
  return program;
}

// Those that are single registers.
std::vector<agal::Source*> plainSourcesOf(agal::Instruction& instruction) {
  const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
  std::vector<agal::Source*> sources;
  if (info.sourceCount >= 1) sources.push_back(&instruction.a);
  if (info.sourceCount == 2 && !info.has(agal::samples) && !info.isMatrix())
    sources.push_back(&instruction.b);
  return sources;
}

bool writesTo(const agal::Instruction& instruction, agal::Register reg) {
  return !agal::infoOf(instruction.opcode).has(agal::noDestination) && instruction.destination.reg == reg;
}

// Without the instruction, and with its readers reading `source` instead.
agal::Program bypassed(agal::Program program, std::size_t at, const agal::Source& source) {
  const agal::Register result = program.instructions[at].destination.reg;
  for (std::size_t later = at + 1; later < program.instructions.size(); ++later) {
    for (agal::Source* read : plainSourcesOf(program.instructions[later])) {
      if (read->indirect || read->reg != result) continue;
      const auto swizzle = agal::swizzleOf([&](int lane) { return source.component(read->component(lane)); });
      *read = source;
      read->swizzle = swizzle;
    }
    if (writesTo(program.instructions[later], result)) break;
  }
  return withoutInstructions(std::move(program), at, at);
}

// Without the conditional, with only its first branch, and with only its second.
std::vector<agal::Program> unbranched(const agal::Program& program, std::size_t opening) {
  std::size_t middle = 0;
  std::size_t end = opening;
  for (int depth = 1; depth > 0;) {
    const agal::Opcode opcode = program.instructions.at(++end).opcode;
    if (opcode == agal::Opcode::els && depth == 1) middle = end;
    if (agal::infoOf(opcode).has(agal::opensBlock)) ++depth;
    if (opcode == agal::Opcode::eif) --depth;
  }
  std::vector<agal::Program> programs{
      withoutInstructions(program, opening, end),
      withoutInstructions(withoutInstructions(program, middle != 0 ? middle : end, end), opening, opening)};
  if (middle != 0)
    programs.push_back(withoutInstructions(withoutInstructions(program, end, end), opening, middle));
  return programs;
}

}  // namespace

std::vector<agal::Program> simplerPrograms(const agal::Program& program, std::size_t instruction) {
  agal::Instruction old = program.instructions[instruction];
  const agal::OpcodeInfo& info = agal::infoOf(old.opcode);
  if (info.has(agal::opensBlock)) return unbranched(program, instruction);
  std::vector<agal::Program> programs{withoutInstructions(program, instruction, instruction)};
  if (info.has(agal::noDestination)) return programs;

  if (old.destination.reg.type == agal::RegisterType::temporary) {
    for (const agal::Source* source : plainSourcesOf(old))
      programs.push_back(bypassed(program, instruction, *source));
  }
  if (old.opcode != agal::Opcode::mov) {
    for (const agal::Source* source : plainSourcesOf(old))
      programs.emplace_back(program).instructions[instruction] = {
          agal::Opcode::mov, old.destination, *source, {}, {}};
  } else if (instruction > 0 && writesTo(program.instructions[instruction - 1], old.a.reg)) {
    // The instruction before can write where this one does.
    programs.push_back(programs.front());
    programs.back().instructions[instruction - 1].destination = old.destination;
  }
  return programs;
}

}  // namespace s3dref::conform
