#pragma once

#include "agal_vm/batch/batch_program.h"

// A run of a program's steps, broken down into the primitives of lanes.h.
namespace s3dref::agal {

enum class Primitive : std::uint8_t {
  // clang-format off
  // Values that are there before the routine runs.
  slot,
  uniform,
  literal,
  // A comparison gives a mask, with all bits set where it holds.
  add, subtract, multiply, divide, lesser, greater, roundDown, squareRoot,
  less, lessEqual, equal, unordered,
  bitAnd, bitAndNot, bitOr, bitXor,  // bitAndNot inverts its first operand
  choose,                            // a mask, what it gives where set, and what elsewhere
  store,                             // into a slot, for later steps or the pipeline
  // clang-format on
};

struct Operation {
  static constexpr int kNone = -1;

  bool operator==(const Operation&) const = default;

  Primitive primitive;
  std::array<int, 3> operands = {kNone, kNone, kNone};  // earlier operations
  std::uint32_t detail = 0;  // the slot's or uniform's number, or the literal's bits
};

struct Routine {
  int firstStep = 0;
  int stepCount = 0;
  std::vector<Operation> operations = {};  // only those that lead to a store matter
};

// For each run of plain arithmetic. The interpreter keeps the steps that read a texture or another lane, and
// those that are too long to gain.
std::vector<Routine> routinesOf(const BatchProgram& program);

}  // namespace s3dref::agal
