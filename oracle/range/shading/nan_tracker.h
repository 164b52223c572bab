#pragma once

#include "oracle/range/shading/interpreter.h"

namespace s3dref::oracle::range {

// An interval cannot tell a value that may be NaN from one that must be. This follows one run of a vertex
// program, and marks the values that IEEE 754 makes infinite or NaN wherever the others lie in their ranges.
class NanTracker {
 public:
  NanTracker(const Interpreter& program, std::span<const agal::Vec4> constants)
      : program_(program), constants_(constants) {}

  void setAttribute(int number, const agal::Vec4& value);
  // Before the instruction writes its result. `runs` says whether it does.
  void follow(const agal::Instruction& instruction, Invocation& one, Truth runs);
  bool positionIsNan() const;

 private:
  // Each claims more than the one before it.
  enum class Mark : std::uint8_t { none, notFinite, nan };
  using Marks = std::array<Mark, 4>;

  struct Operand {
    Interval value;
    Mark mark;
  };
  using Operands = std::array<Operand, 4>;

  static Mark markOf(float value);
  static Mark ofProduct(const Operand& a, const Operand& b);
  static Mark ofComponent(agal::Opcode opcode, const Operand& a, const Operand& b);
  Marks ofResult(const agal::Instruction& instruction, Invocation& one) const;
  Operands read(Invocation& one, const agal::Source& source, int row = 0) const;

  const Interpreter& program_;
  std::span<const agal::Vec4> constants_;
  std::array<Marks, agal::kMaxAttributes> attributes_{};
  std::array<Marks, agal::kMaxTemporaries> temporaries_{};
  Marks position_{};
};

}  // namespace s3dref::oracle::range
