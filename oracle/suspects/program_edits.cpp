#include "oracle/suspects/program_edits.h"

#include <bitset>
#include <optional>

#include "agal_vm/bytecode.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/usage.h"
#include "s3dref/agal.h"

namespace s3dref::oracle {
namespace {

// The lines, in registers that the program does not use.
struct Splice {
  agal::Register value;
  std::vector<agal::Instruction> lines;
};

// A valid program writes each temporary that it reads.
std::vector<int> spareTemporaries(const agal::Program& program) {
  std::bitset<agal::kMaxTemporaries> written;
  for (const agal::Instruction& instruction : program.instructions) {
    const agal::Register reg = instruction.destination.reg;
    if (reg.type == agal::RegisterType::temporary) written.set(reg.number);
  }
  std::vector<int> spare;
  for (int number = 0; number < agal::kMaxTemporaries; ++number) {
    if (!written[number]) spare.push_back(number);
  }
  return spare;
}

std::optional<Splice> spliceFor(const agal::Program& program, std::string_view code) {
  const std::vector<int> spare = spareTemporaries(program);
  if (spare.size() < 2) return std::nullopt;
  // With indirect reads this is past Stage3D's last constant, which no engine minds.
  const int constant = agal::usageOf(program).constantCount;
  const agal::Program piece = agal::decode(assembleAgal(program.type, code, {.version = 2}).bytecode);

  Splice splice{{agal::RegisterType::temporary, spare[0]}, piece.instructions};
  for (agal::Instruction& line : splice.lines) {
    for (agal::Register* reg : {&line.destination.reg, &line.a.reg, &line.b.reg}) {
      if (reg->type == agal::RegisterType::temporary) reg->number = spare.at(reg->number);
      if (reg->type == agal::RegisterType::constant) reg->number = constant;
    }
  }
  return splice;
}

agal::Instruction moveInstruction(const agal::Destination& to, const agal::Source& from) {
  return {agal::Opcode::mov, to, from, {}, {}};
}

// `rewrite` adds to the program what takes the place of one instruction.
template <class Rewrite>
void rewriteEach(agal::Program& program, agal::Opcode opcode, std::string_view code, Rewrite rewrite) {
  const std::optional<Splice> splice = spliceFor(program, code);
  if (!splice) return;
  std::vector<agal::Instruction> rewritten;
  for (const agal::Instruction& instruction : program.instructions) {
    if (instruction.opcode == opcode) {
      rewrite(instruction, *splice, rewritten);
    } else {
      rewritten.push_back(instruction);
    }
  }
  program.instructions = std::move(rewritten);
}

}  // namespace

void editOutput(agal::Program& program, std::string_view code) {
  const std::optional<Splice> splice = spliceFor(program, code);
  if (!splice) return;
  constexpr agal::Register kOutput{agal::RegisterType::output, 0};
  for (agal::Instruction& instruction : program.instructions) {
    if (instruction.destination.reg == kOutput) instruction.destination.reg = splice->value;
  }
  program.instructions.insert(program.instructions.end(), splice->lines.begin(), splice->lines.end());
  program.instructions.push_back(moveInstruction({kOutput, 15}, {splice->value}));
}

void editOperands(agal::Program& program, agal::Opcode opcode, std::string_view code) {
  rewriteEach(program, opcode, code, [](agal::Instruction instruction, const Splice& splice, auto& out) {
    out.push_back(moveInstruction({splice.value, 15}, instruction.a));
    out.insert(out.end(), splice.lines.begin(), splice.lines.end());
    instruction.a = {splice.value};
    out.push_back(instruction);
  });
}

void editResults(agal::Program& program, agal::Opcode opcode, std::string_view code) {
  rewriteEach(program, opcode, code, [](agal::Instruction instruction, const Splice& splice, auto& out) {
    const agal::Destination destination = instruction.destination;
    instruction.destination.reg = splice.value;
    if (!agal::infoOf(instruction.opcode).has(agal::writesXyz)) instruction.destination.mask = 15;
    out.push_back(instruction);
    out.insert(out.end(), splice.lines.begin(), splice.lines.end());
    out.push_back(moveInstruction(destination, {splice.value}));
  });
}

}  // namespace s3dref::oracle
