#include "agal_vm/usage.h"

#include <algorithm>

#include "agal_vm/limits.h"
#include "agal_vm/opcodes.h"

namespace s3dref::agal {
namespace {

void noteRead(Usage& usage, RegisterType type, int number) {
  if (type == RegisterType::attribute) usage.attributes.set(number);
  if (type == RegisterType::varying) usage.varyings.set(number);
  if (type == RegisterType::constant) usage.constantCount = std::max(usage.constantCount, number + 1);
  if (type == RegisterType::instanceId) usage.readsInstanceId = true;
}

void noteSource(Usage& usage, const Program& program, const Source& source, int rows) {
  if (source.indirect) {
    noteRead(usage, source.reg.type, source.reg.number);
    usage.constantCount = std::max(usage.constantCount, limitsOf(program.version).vertexConstants);
    return;
  }
  for (int row = 0; row < rows; ++row) noteRead(usage, source.reg.type, source.reg.number + row);
}

void noteWrite(Usage& usage, ProgramType type, Register reg) {
  if (reg.type == RegisterType::varying) usage.varyings.set(reg.number);
  if (reg.type == RegisterType::output && type == ProgramType::fragment) usage.colourOutputs.set(reg.number);
  if (reg.type == RegisterType::depthOutput) usage.writesDepth = true;
}

}  // namespace

Usage usageOf(const Program& program) {
  Usage usage;
  for (const Instruction& instruction : program.instructions) {
    const OpcodeInfo& info = infoOf(instruction.opcode);
    if (info.sourceCount >= 1) noteSource(usage, program, instruction.a, 1);
    if (info.has(samples)) {
      usage.samplers.at(instruction.sampler.number) = instruction.sampler;
    } else if (info.sourceCount == 2) {
      noteSource(usage, program, instruction.b, info.rows);
    }
    if (!info.has(noDestination)) noteWrite(usage, program.type, instruction.destination.reg);
    if (instruction.opcode == Opcode::kil) usage.discards = true;
  }
  return usage;
}

}  // namespace s3dref::agal
