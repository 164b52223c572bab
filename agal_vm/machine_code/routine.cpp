#include "agal_vm/machine_code/routine.h"

#include <algorithm>

#include "agal_vm/batch/step_arithmetic.h"

namespace s3dref::agal {
namespace {

// A lane type that records its primitives, so that a routine follows the one definition of each opcode.
namespace tracing {

struct Traced {
  Traced() = default;
  Traced(float everyLane) : bits(std::bit_cast<std::uint32_t>(everyLane)) {}
  Traced(std::vector<Operation>* into, int index) : operations(into), number(index) {}

  bool isZero() const { return operations == nullptr && bits == 0; }
  Operation origin() const { return (*operations)[number]; }
  Traced operand(int k) const { return {operations, origin().operands[k]}; }
  bool isLiteral(float value) const {
    return origin().primitive == Primitive::literal && origin().detail == std::bit_cast<std::uint32_t>(value);
  }

  std::vector<Operation>* operations = nullptr;  // null for a literal
  int number = 0;
  std::uint32_t bits = 0;
};

// An operation that was done just before is not repeated, such as the test of a conditional's selects.
int numberOf(const Operation& operation, std::vector<Operation>& operations) {
  constexpr std::ptrdiff_t kFarthestLook = 12;
  const auto last = operations.rbegin() + std::min(kFarthestLook, std::ssize(operations));
  const auto same = std::find(operations.rbegin(), last, operation);
  if (same != last) return static_cast<int>(operations.rend() - same) - 1;
  operations.push_back(operation);
  return static_cast<int>(operations.size()) - 1;
}

Traced record(Primitive primitive, std::initializer_list<Traced> operands) {
  std::vector<Operation>& operations =
      *std::ranges::find_if(operands, [](const Traced& x) { return x.operations != nullptr; })->operations;
  Operation operation{primitive};
  std::ranges::transform(operands, operation.operands.begin(), [&](const Traced& x) {
    return x.operations != nullptr
               ? x.number
               : numberOf({.primitive = Primitive::literal, .detail = x.bits}, operations);
  });
  return {&operations, numberOf(operation, operations)};
}

Traced operator+(Traced a, Traced b) { return record(Primitive::add, {a, b}); }
Traced operator-(Traced a, Traced b) { return record(Primitive::subtract, {a, b}); }
Traced operator*(Traced a, Traced b) { return record(Primitive::multiply, {a, b}); }
Traced operator/(Traced a, Traced b) { return record(Primitive::divide, {a, b}); }
Traced operator-(Traced a) { return record(Primitive::bitXor, {a, -0.0F}); }
Traced operator<(Traced a, Traced b) { return record(Primitive::less, {a, b}); }
Traced operator>=(Traced a, Traced b) { return record(Primitive::lessEqual, {b, a}); }
Traced operator==(Traced a, Traced b) { return record(Primitive::equal, {a, b}); }
Traced isNaN(Traced a) { return record(Primitive::unordered, {a, a}); }
Traced lesserOf(Traced a, Traced b) { return record(Primitive::lesser, {a, b}); }
Traced greaterOf(Traced a, Traced b) { return record(Primitive::greater, {a, b}); }
Traced roundDown(Traced a) { return record(Primitive::roundDown, {a}); }
Traced squareRoot(Traced a) { return record(Primitive::squareRoot, {a}); }
Traced magnitude(Traced a) { return record(Primitive::bitAndNot, {-0.0F, a}); }

Traced choose(Traced mask, Traced ifTrue, Traced ifFalse) {
  // A test that is a mask made into 0 or 1 need not be compared with 0 to get the mask back.
  if (mask.origin().primitive == Primitive::equal && mask.operand(1).isLiteral(0)) {
    const Traced test = mask.operand(0);
    if (test.origin().primitive == Primitive::bitAnd && test.operand(1).isLiteral(1))
      return choose(test.operand(0), ifFalse, ifTrue);
    if (test.origin().primitive == Primitive::bitAndNot && test.operand(1).isLiteral(1))
      return choose(test.operand(0), ifTrue, ifFalse);
  }
  if (ifFalse.isZero()) return record(Primitive::bitAnd, {mask, ifTrue});
  if (ifTrue.isZero()) return record(Primitive::bitAndNot, {mask, ifFalse});
  return record(Primitive::choose, {mask, ifTrue, ifFalse});
}

Traced logarithm(Traced /*a*/) { unexpectedOpcode(Opcode::log); }
Traced powerOfTwo(Traced /*a*/) { unexpectedOpcode(Opcode::exp); }
Traced sine(Traced /*a*/) { unexpectedOpcode(Opcode::sin); }
Traced cosine(Traced /*a*/) { unexpectedOpcode(Opcode::cos); }

}  // namespace tracing

bool isPlainArithmetic(Opcode opcode) {
  constexpr std::array kOthers = {Opcode::log, Opcode::exp, Opcode::sin, Opcode::cos, Opcode::ddx,
                                  Opcode::ddy, Opcode::tex, kIndirect,   kEnterBlock};
  return std::ranges::find(kOthers, opcode) == kOthers.end();
}

// Whether each step's result is read by a step from `end[step]` on, or by the pipeline.
std::vector<bool> findResults(const BatchProgram& program, const std::vector<int>& end) {
  const int count = static_cast<int>(program.steps.size());
  std::vector<int> lastReader(program.slotCount, -1);
  for (const int slot : program.outputSlots) lastReader[slot] = count;
  if (program.discardSlot) lastReader[*program.discardSlot] = count;
  std::vector<bool> results(count);
  for (int i = count - 1; i >= 0; --i) {
    const Step& step = program.steps[i];
    const int resultCount = step.opcode == kEnterBlock ? 0 : hasParts(step.opcode) ? 4 : 1;
    results[i] = resultCount > 0 && lastReader[step.results[0]] >= end[i];
    for (int c = 0; c < resultCount; ++c) lastReader[step.results[c]] = -1;
    for (int k = 0; k < step.operandCount; ++k) {
      if (!step.isUniform(k)) lastReader[step.operands[k]] = std::max(lastReader[step.operands[k]], i);
    }
  }
  return results;
}

void trace(const BatchProgram& program, const std::vector<bool>& results, Routine& routine) {
  std::vector<Operation>& operations = routine.operations;
  operations.reserve(4 * routine.stepCount);
  const auto add = [&](const Operation& operation) { return tracing::numberOf(operation, operations); };
  std::vector<int> valueIn(program.slotCount, Operation::kNone);
  for (int i = routine.firstStep; i < routine.firstStep + routine.stepCount; ++i) {
    const Step& step = program.steps[i];
    if (step.opcode == kEnterBlock) continue;
    std::array<tracing::Traced, 8> operands;
    for (int k = 0; k < step.operandCount; ++k) {
      const std::uint16_t place = step.operands[k];
      if (!step.isUniform(k) && valueIn[place] == Operation::kNone)
        valueIn[place] = add({.primitive = Primitive::slot, .detail = place});
      operands[k] = {&operations, step.isUniform(k) ? add({.primitive = Primitive::uniform, .detail = place})
                                                    : valueIn[place]};
    }
    const tracing::Traced result = resultOfStep(step.opcode, operands);
    if (results[i])
      operations.push_back(
          {Primitive::store, {result.number, Operation::kNone, Operation::kNone}, step.results[0]});
    valueIn[step.results[0]] = result.number;
  }
}

}  // namespace

std::vector<Routine> routinesOf(const BatchProgram& program) {
  constexpr int kMostSteps = 256;          // a routine's loop should fit the cache of decoded instructions
  constexpr int kStepsWorthSkipping = 12;  // a shorter block just runs, as its selects choose in the end
  const std::vector<Step>& steps = program.steps;
  const int count = static_cast<int>(steps.size());
  const auto joinsRoutine = [&](int i) {
    if (steps[i].opcode != kEnterBlock) return isPlainArithmetic(steps[i].opcode);
    return steps[i].detail < kStepsWorthSkipping &&
           std::ranges::all_of(std::span(steps).subspan(i + 1, steps[i].detail), isPlainArithmetic,
                               &Step::opcode);
  };

  std::vector<Routine> routines;
  std::vector<bool> followsBlock(count + 1);
  std::vector<int> ends(count);
  for (int first = 0, end = 0; first < count; first = end) {
    end = first + 1;
    if (joinsRoutine(first)) {
      while (end < count && end - first < kMostSteps && !followsBlock[end] && joinsRoutine(end)) ++end;
    } else if (steps[first].opcode == kEnterBlock) {
      followsBlock[end + steps[first].detail] = true;
    }
    std::fill(ends.begin() + first, ends.begin() + end, end);
    if (end - first > 1) routines.push_back({first, end - first});
  }
  const std::vector<bool> results = findResults(program, ends);
  for (Routine& routine : routines) trace(program, results, routine);
  return routines;
}

}  // namespace s3dref::agal
