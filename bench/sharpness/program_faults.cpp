#include <set>

#include "bench/sharpness/faults.h"
#include "oracle/suspects/program_edits.h"

namespace s3dref::sharpness {
namespace {

using agal::Instruction;
using agal::Opcode;

oracle::Tampering ofInstructions(const std::function<void(Instruction&)>& change) {
  return {
      .program = [change](agal::Program& program) { std::ranges::for_each(program.instructions, change); }};
}

oracle::Tampering opcodeAs(Opcode right, Opcode wrong) {
  return ofInstructions([=](Instruction& instruction) {
    if (instruction.opcode == right) instruction.opcode = wrong;
  });
}

oracle::Tampering withOperandsSwapped(Opcode right, Opcode wrong) {
  return ofInstructions([=](Instruction& instruction) {
    if (instruction.opcode != right) return;
    instruction.opcode = wrong;
    std::swap(instruction.a, instruction.b);
  });
}

// `edit` is oracle::editOperands or oracle::editResults.
oracle::Tampering scaledBy(float factor, Opcode opcode, decltype(oracle::editResults)* edit) {
  return {.program =
              [=](agal::Program& program) {
                edit(program, opcode,
                     program.type == ProgramType::vertex ? "mul vt0, vt0, vc0.x" : "mul ft0, ft0, fc0.x");
              },
          .constant = [factor](const oracle::DrawPlace& /*place*/) { return agal::Vec4{factor}; }};
}

void fractionOfMagnitude(agal::Program& program) {
  oracle::editOperands(program, Opcode::frc,
                       program.type == ProgramType::vertex ? "abs vt0, vt0" : "abs ft0, ft0");
}

void removeKil(agal::Program& program) {
  std::erase_if(program.instructions,
                [](const Instruction& instruction) { return instruction.opcode == Opcode::kil; });
}

void removeDepthOutput(agal::Program& program) {
  std::erase_if(program.instructions, [](const Instruction& instruction) {
    return instruction.destination.reg.type == agal::RegisterType::depthOutput;
  });
}

// As in HLSL or GLSL, where a.zw = b takes b.xy. AGAL takes b.zw.
void packLanesUnderMask(Instruction& instruction) {
  if (instruction.opcode != Opcode::mov) return;
  const agal::Source source = instruction.a;
  std::array<int, 4> components{};
  for (int lane = 0, taken = 0; lane < 4; ++lane) {
    if (instruction.destination.writes(lane)) components[lane] = source.component(taken++);
  }
  instruction.a.swizzle = agal::swizzleOf([&](int lane) { return components[lane]; });
}

void transposeVertexMatrices(raster::Draw& draw) {
  std::set<int> firstRows;
  for (const Instruction& instruction : draw.program->vertex.instructions) {
    const agal::Source& matrix = instruction.b;
    if (instruction.opcode == Opcode::m44 && !matrix.indirect &&
        matrix.reg.type == agal::RegisterType::constant) {
      firstRows.insert(matrix.reg.number);
    }
  }
  for (const int first : firstRows) {
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < row; ++column) {
        std::swap(draw.vertexConstants[first + row][column], draw.vertexConstants[first + column][row]);
      }
    }
  }
}

}  // namespace

oracle::Tampering ofOutput(ProgramType type, const char* code, agal::Vec4 constant) {
  return {.program =
              [=](agal::Program& program) {
                if (program.type == type) oracle::editOutput(program, code);
              },
          .constant = [constant](const oracle::DrawPlace& /*place*/) { return constant; }};
}

std::vector<Fault> programFaults() {
  return {
      {"vertex constants one draw late", lagging(&raster::Draw::vertexConstants)},
      {"fragment constants one draw late", lagging(&raster::Draw::fragmentConstants)},
      {"m44 transposed", oracle::ofDraws(transposeVertexMatrices)},
      {"m33 reads a fourth column", opcodeAs(Opcode::m33, Opcode::m34)},
      {"dp3 as dp4", opcodeAs(Opcode::dp3, Opcode::dp4)},
      {"nrm does nothing", opcodeAs(Opcode::nrm, Opcode::mov)},
      {"sat does nothing", opcodeAs(Opcode::sat, Opcode::mov)},
      {"rsq as rcp", opcodeAs(Opcode::rsq, Opcode::rcp)},
      {"cos as sin", opcodeAs(Opcode::cos, Opcode::sin)},
      {"min as max", opcodeAs(Opcode::min, Opcode::max)},
      {"ine as ife", opcodeAs(Opcode::ine, Opcode::ife)},
      {"sge false on equality", withOperandsSwapped(Opcode::sge, Opcode::slt)},
      {"crs left-handed", withOperandsSwapped(Opcode::crs, Opcode::crs)},
      {"pow's operands swapped", withOperandsSwapped(Opcode::pow, Opcode::pow)},
      {"log to base e", scaledBy(0.693147F, Opcode::log, oracle::editResults)},
      {"exp to base e", scaledBy(1.442695F, Opcode::exp, oracle::editOperands)},
      {"ddy points up", scaledBy(-1, Opcode::ddy, oracle::editResults)},
      {"frc wrong below zero", oracle::Tampering{.program = fractionOfMagnitude}},
      {"kil ignored", oracle::Tampering{.program = removeKil}},
      {"depth output ignored", oracle::Tampering{.program = removeDepthOutput}},
      {"a masked mov takes the first lanes", ofInstructions(packLanesUnderMask)},
      {"second operand's swizzle ignored",
       ofInstructions([](Instruction& instruction) { instruction.b.swizzle = agal::kNoSwizzle; })},
      {"offset of an indirect read ignored",
       ofInstructions([](Instruction& instruction) { instruction.a.offset = instruction.b.offset = 0; })},
  };
}

}  // namespace s3dref::sharpness
