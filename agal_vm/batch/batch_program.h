#pragma once

#include "agal_vm/batch/graph.h"

// A program prepared for the fast interpreter, which runs each step over a whole batch of vertices or
// fragments. A value that varies has a slot, with a float for each lane; one that does not is worked out
// once for the draw.
namespace s3dref::agal {

// Enough to hide the cost of dispatch, and few enough for some twenty slots to stay in the L1 cache.
inline constexpr int kBatchLanes = 256;

struct alignas(64) Slot : std::array<float, kBatchLanes> {
  std::array<float, 16> gap;  // or one lane of every fourth slot would compete for the same set of the cache
};

constexpr bool hasParts(Opcode opcode) { return opcode == Opcode::tex || opcode == kIndirect; }

struct Step {
  bool isUniform(int operand) const { return (uniformOperands >> operand & 1) != 0; }

  Opcode opcode;
  std::uint8_t uniformOperands = 0;  // a bit for each operand that indexes the uniforms, not the slots
  std::int16_t detail = 0;           // as in Node; for kEnterBlock, how many steps the block has
  std::array<std::uint16_t, 8> operands{};
  std::array<std::uint16_t, 4> results{};  // four if it has parts, and then none is an operand's slot
  std::uint8_t operandCount = 0;
};

struct BatchInput {
  Port port;
  int slot;
};

struct BatchProgram {
  std::vector<Step> uniformSteps;  // step i gives uniform i
  std::vector<Step> steps;
  std::vector<Sampler> samplers;
  std::vector<BatchInput> inputs;  // only those that matter
  std::vector<int> outputSlots;    // for each wanted port
  std::optional<int> discardSlot;
  int slotCount = 0;
};

// Drops all that the wanted ports do not depend on.
BatchProgram compileForBatches(const Program& program, std::span<const Port> wanted);

void computeUniforms(const BatchProgram& program, std::span<const Vec4> constants,
                     std::vector<float>& uniforms);

}  // namespace s3dref::agal
