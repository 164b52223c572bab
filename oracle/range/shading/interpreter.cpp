#include "oracle/range/shading/interpreter.h"

#include <stdexcept>

#include "agal_vm/opcodes.h"
#include "oracle/range/shading/nan_tracker.h"

namespace s3dref::oracle::range {
namespace {

using agal::Instruction;
using agal::Opcode;
using agal::RegisterType;

[[gnu::always_inline]] inline Interval4& variable(Invocation& one, RegisterType type, int number) {
  switch (type) {
    case RegisterType::attribute: return one.attributes[number];
    case RegisterType::temporary: return one.temporaries[number];
    case RegisterType::varying: return one.varyings[number];
    case RegisterType::output: return one.outputs[number];
    case RegisterType::depthOutput: return one.depthOutput;
    case RegisterType::instanceId: return one.instanceId;
    case RegisterType::constant:
    case RegisterType::sampler: break;
  }
  throw std::logic_error("the register is not a variable");
}

bool opensBlock(Opcode opcode) { return opcode >= Opcode::ife && opcode <= Opcode::ifl; }

// Whether both sources name one value in each of `count` lanes.
bool readsTwice(const Instruction& instruction, int firstLane, int count) {
  const int lanes = ((1 << 2 * count) - 1) << 2 * firstLane;
  return instruction.a.reg == instruction.b.reg && !instruction.a.indirect && !instruction.b.indirect &&
         ((instruction.a.swizzle ^ instruction.b.swizzle) & lanes) == 0;
}

}  // namespace

Interpreter::Interpreter(const agal::Program& program, std::span<const agal::Vec4> constants,
                         const Samplers& samplers, const Arithmetic& arithmetic, bool kilSpoilsDerivatives)
    : program_(program),
      samplers_(samplers),
      arithmetic_(arithmetic),
      kilSpoilsDerivatives_(kilSpoilsDerivatives) {
  for (const agal::Vec4& constant : constants) {
    Interval4& loaded = constants_.emplace_back();
    for (int c = 0; c < 4; ++c) loaded[c] = arithmetic.load(constant[c]);
  }
  int depth = 0;
  bool spoilt = false;
  for (std::size_t i = 0; i < program.instructions.size(); ++i) {
    const Instruction& instruction = program.instructions[i];
    const agal::Register destination = instruction.destination.reg;
    if (destination.type == RegisterType::temporary) {
      temporaryCount_ = std::max(temporaryCount_, destination.number + 1);
    }
    depth += (opensBlock(instruction.opcode) ? 1 : 0) - (instruction.opcode == Opcode::eif ? 1 : 0);
    spoilt = spoilt || (kilSpoilsDerivatives && instruction.opcode == Opcode::kil);
    if (!takesDerivative(instruction)) continue;
    takesDerivatives_ = true;
    if (depth > 0 || spoilt || instruction.a.reg.type == RegisterType::temporary) helpersStopAt_ = i;
  }
}

bool Interpreter::takesDerivative(const Instruction& instruction) const {
  return instruction.opcode == Opcode::ddx || instruction.opcode == Opcode::ddy ||
         (instruction.opcode == Opcode::tex && samplers_[instruction.sampler.number].value().needsSteps());
}

void Interpreter::run(std::span<Invocation> group, NanTracker* tracker) const {
  for (Invocation& one : group) {
    std::fill_n(one.temporaries.begin(), temporaryCount_, Interval4());
    one.discarded = Truth::no;
    one.runs[0] = Truth::yes;
  }
  int depth = 0;
  for (std::size_t i = 0; i < program_.instructions.size(); ++i) {
    const Instruction& instruction = program_.instructions[i];
    if (instruction.opcode == Opcode::eif) {
      --depth;
      continue;
    }
    depth += opensBlock(instruction.opcode) ? 1 : 0;
    std::optional<Steps> steps;
    if (takesDerivative(instruction)) steps = stepsOf(instruction.a, group, depth);
    Footprint footprint;
    if (instruction.opcode == Opcode::tex || instruction.opcode == Opcode::tld) {
      footprint = samplers_[instruction.sampler.number].value().footprint(
          steps ? &*steps : nullptr, instruction.sampler.biasEighths / 8.0);
    }

    for (Invocation& one : group) {
      if (one.helper && i >= helpersStopAt_) continue;
      if (instruction.opcode >= Opcode::ife && instruction.opcode <= Opcode::els) {
        branch(instruction, one, depth);
      } else if (instruction.opcode == Opcode::kil) {
        one.discarded = either(one.discarded, both(one.runs[depth], isLess(read(one, instruction.a)[0], 0)));
      } else if (one.runs[depth] != Truth::no) {
        if (tracker != nullptr) tracker->follow(instruction, one, one.runs[depth]);
        const Interval4 value = compute(instruction, one, steps ? &*steps : nullptr, footprint);
        const agal::Destination& destination = instruction.destination;
        Interval4& target = variable(one, destination.reg.type, destination.reg.number);
        for (int c = 0; c < 4; ++c) {
          if (destination.writes(c))
            target[c] = one.runs[depth] == Truth::yes ? value[c] : arithmetic_.eitherOf(target[c], value[c]);
        }
      }
    }
  }
}

void Interpreter::branch(const Instruction& instruction, Invocation& one, int depth) const {
  one.entered[depth] =
      instruction.opcode == Opcode::els
          ? !one.entered[depth]
          : entersBlock(instruction.opcode, read(one, instruction.a)[0], read(one, instruction.b)[0]);
  one.runs[depth] = both(one.runs[depth - 1], one.entered[depth]);
}

Interval4 Interpreter::compute(const Instruction& instruction, Invocation& one, const Steps* steps,
                               const Footprint& footprint) const {
  const Opcode opcode = instruction.opcode;
  const Interval4 a = read(one, instruction.a);
  Interval4 result;
  switch (opcode) {
    case Opcode::mov: return a;
    case Opcode::ddx: return steps->across;
    case Opcode::ddy: return steps->down;
    case Opcode::tex:
    case Opcode::tld:
      result = samplers_[instruction.sampler.number].value().sample(a, footprint);
      for (Interval& channel : result) channel = arithmetic_.rounded(channel);
      return result;
    case Opcode::nrm: return arithmetic_.normalised(a);
    case Opcode::crs: return arithmetic_.cross(a, read(one, instruction.b));
    case Opcode::dp3:
    case Opcode::dp4: {
      const int length = opcode == Opcode::dp3 ? 3 : 4;
      result.fill(arithmetic_.dot(length, a, read(one, instruction.b), readsTwice(instruction, 0, length)));
      return result;
    }
    case Opcode::m33:
    case Opcode::m34:
    case Opcode::m44:
      for (int row = 0; row < (opcode == Opcode::m44 ? 4 : 3); ++row) {
        result[row] = arithmetic_.dot(opcode == Opcode::m33 ? 3 : 4, a, read(one, instruction.b, row), false);
      }
      return result;
    case Opcode::add:
    case Opcode::sub:
    case Opcode::mul:
    case Opcode::div:
    case Opcode::rcp:
    case Opcode::min:
    case Opcode::max:
    case Opcode::frc:
    case Opcode::sqt:
    case Opcode::rsq:
    case Opcode::pow:
    case Opcode::log:
    case Opcode::exp:
    case Opcode::sin:
    case Opcode::cos:
    case Opcode::abs:
    case Opcode::neg:
    case Opcode::sat:
    case Opcode::sge:
    case Opcode::slt:
    case Opcode::seq:
    case Opcode::sne: {
      const Interval4 b = read(one, instruction.b);
      for (int c = 0; c < 4; ++c) {
        if (!instruction.destination.writes(c)) continue;
        result[c] = arithmetic_.componentwise(opcode, a[c], b[c], readsTwice(instruction, c, 1));
      }
      return result;
    }
    case Opcode::ife:
    case Opcode::ine:
    case Opcode::ifg:
    case Opcode::ifl:
    case Opcode::els:
    case Opcode::eif:
    case Opcode::kil:
    case Opcode::ted:
    case Opcode::sgn: break;
  }
  agal::unexpectedOpcode(opcode);
}

// They are unreliable in a block that only part of the quad enters, and on some GPUs once part has been
// discarded.
Steps Interpreter::stepsOf(const agal::Source& source, std::span<Invocation> quad, int depth) const {
  Steps steps;
  std::array<Interval4, 4>& values = steps.values;
  for (int pixel = 0; pixel < 4; ++pixel) {
    values[pixel] = read(quad[pixel], source);
    const bool mayHaveLeft = kilSpoilsDerivatives_ && quad[pixel].discarded != Truth::no;
    if (quad[pixel].runs[depth] != Truth::yes || mayHaveLeft) values[pixel].fill(kUndefined);
  }
  for (int c = 0; c < 4; ++c) {
    steps.across[c] = arithmetic_.rounded(hull(values[1][c] - values[0][c], values[3][c] - values[2][c]));
    steps.down[c] = arithmetic_.rounded(hull(values[2][c] - values[0][c], values[3][c] - values[1][c]));
  }
  return steps;
}

Interval4 Interpreter::read(Invocation& one, const agal::Source& source, int row) const {
  const auto swizzled = [&](const Interval4& value) -> Interval4 {
    return {value[source.component(0)], value[source.component(1)], value[source.component(2)],
            value[source.component(3)]};
  };
  if (!source.indirect) return swizzled(registerOf(one, source.reg.type, source.reg.number + row));

  const auto [first, last] = constantsNamedBy(one, source, row);
  if (last < first) return {kUndefined, kUndefined, kUndefined, kUndefined};
  Interval4 value = constants_[first];
  for (int number = first + 1; number <= last; ++number) {
    for (int c = 0; c < 4; ++c) value[c] = arithmetic_.eitherOf(value[c], constants_[number][c]);
  }
  return swizzled(value);
}

const Interval4& Interpreter::registerOf(Invocation& one, RegisterType type, int number) const {
  return type == RegisterType::constant ? constants_[number] : variable(one, type, number);
}

// A fractional index may be rounded, truncated or floored.
std::pair<int, int> Interpreter::constantsNamedBy(Invocation& one, const agal::Source& source,
                                                  int row) const {
  if (!source.indirect) return {source.reg.number + row, source.reg.number + row};
  const Interval index =
      clamped(registerOf(one, source.reg.type, source.reg.number)[source.indexComponent], -1024, 1024);
  const int first = floorOf(index.lo) + source.offset + row;
  const int last = (index.hi < 0 ? ceilingOf(index.hi) : floorOf(index.hi + 0.5)) + source.offset + row;
  return first < 0 || last >= std::ssize(constants_) ? std::pair(0, -1) : std::pair(first, last);
}

}  // namespace s3dref::oracle::range
