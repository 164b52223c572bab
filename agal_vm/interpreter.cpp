#include "agal_vm/interpreter.h"

#include <optional>
#include <stdexcept>

#include "agal_vm/arithmetic.h"

namespace s3dref::agal {
namespace {

std::optional<Hazard> operandHazard(Opcode opcode, float a, float b) {
  if ((opcode == Opcode::sqt || opcode == Opcode::rsq) && a < 0) return Hazard::negativeRoot;
  if ((opcode == Opcode::rcp || opcode == Opcode::rsq) && a == 0) return Hazard::divisionByZero;
  if (opcode == Opcode::div && b == 0) return Hazard::divisionByZero;
  if (opcode == Opcode::log && a <= 0) return Hazard::logOfNonPositive;
  if (opcode == Opcode::pow && a < 0) return Hazard::negativePowerBase;
  if (opcode == Opcode::pow && a == 0 && b <= 0) return Hazard::zeroPowerBase;
  return std::nullopt;
}

class Interpreter {
 public:
  Interpreter(const Environment& environment, std::span<Invocation> group)
      : environment_(environment), group_(group) {}

  void step(const Instruction& instruction) {
    ++token_;
    const unsigned running = active_[depth_];
    execute(instruction);
    for (int i = 0; environment_.onStep && i < std::ssize(group_); ++i) {
      if ((running >> i & 1) != 0) environment_.onStep(token_, i, group_[i]);
    }
  }

 private:
  void execute(const Instruction& instruction) {
    switch (instruction.opcode) {
      case Opcode::ife:
      case Opcode::ine:
      case Opcode::ifg:
      case Opcode::ifl: return openBlock(instruction);
      case Opcode::els: active_[depth_] = active_[depth_ - 1] & ~active_[depth_]; return;
      case Opcode::eif: --depth_; return;
      case Opcode::kil:
        return forEachActive([&](Invocation& one) { one.discarded |= read(one, instruction.a)[0] < 0; });
      case Opcode::ddx: return writeAll(instruction, differences(readAll(instruction.a), 1));
      case Opcode::ddy: return writeAll(instruction, differences(readAll(instruction.a), 2));
      case Opcode::tex:
      case Opcode::tld:
        return writeAll(instruction, environment_.sample(instruction.sampler, readAll(instruction.a)));
      // clang-format off
      case Opcode::mov: case Opcode::add: case Opcode::mul: case Opcode::sub: case Opcode::div:
      case Opcode::min: case Opcode::max: case Opcode::sge: case Opcode::slt: case Opcode::seq:
      case Opcode::sne: case Opcode::rcp: case Opcode::frc: case Opcode::sqt: case Opcode::rsq:
      case Opcode::log: case Opcode::exp: case Opcode::sin: case Opcode::cos: case Opcode::abs:
      case Opcode::neg: case Opcode::sat: case Opcode::dp3: case Opcode::dp4: case Opcode::pow:
      case Opcode::nrm: case Opcode::crs: case Opcode::m33: case Opcode::m34: case Opcode::m44:
        return forEachActive([&](Invocation& one) { compute(one, instruction); });
      // clang-format on
      case Opcode::ted:
      case Opcode::sgn: break;
    }
    unexpectedOpcode(instruction.opcode);
  }

  template <class Action>
  void forEachActive(Action action) {
    for (std::size_t i = 0; i < group_.size(); ++i) {
      if ((active_[depth_] >> i & 1) != 0) action(group_[i]);
    }
  }

  std::size_t placeOf(const Invocation& one) const { return &one - group_.data(); }

  void openBlock(const Instruction& instruction) {
    unsigned entering = 0;
    forEachActive([&](Invocation& one) {
      const float test =
          entersBlock(instruction.opcode, read(one, instruction.a)[0], read(one, instruction.b)[0]);
      if (test != 0) entering |= 1U << placeOf(one);
    });
    active_[++depth_] = entering;
  }

  void compute(Invocation& one, const Instruction& instruction) {
    const Vec4 a = read(one, instruction.a);
    if (environment_.onHazard) reportOperands(one, instruction, a);
    write(one, instruction.destination,
          evaluate(instruction.opcode, a, [&](int row) { return read(one, instruction.b, row); }));
  }

  // Within each pixel's own row (step 1) or column (step 2) of the quad.
  static QuadValues differences(const QuadValues& values, int step) {
    QuadValues result;
    for (int pixel = 0; pixel < 4; ++pixel) {
      for (int c = 0; c < 4; ++c) result[pixel][c] = values[pixel | step][c] - values[pixel & ~step][c];
    }
    return result;
  }

  Vec4 readDirect(Invocation& one, Register reg, int row) const {
    if (reg.type == RegisterType::constant) return environment_.constants[reg.number + row];
    return one.variable(reg.type, reg.number + row);
  }

  Vec4 readIndirect(Invocation& one, const Source& source, int row) const {
    const float index = readDirect(one, source.reg, 0)[source.indexComponent];
    const int count = static_cast<int>(environment_.constants.size());
    const int number = indirectRegister(index, source.offset + row, count);
    if (number == count) {
      report(one, Hazard::indexOutOfRange);
      return {};
    }
    if (nearestInt(index) != static_cast<int>(index)) report(one, Hazard::fractionalIndex);
    return environment_.constants[number];
  }

  Vec4 read(Invocation& one, const Source& source, int row = 0) const {
    const Vec4 value = source.indirect ? readIndirect(one, source, row) : readDirect(one, source.reg, row);
    return {value[source.component(0)], value[source.component(1)], value[source.component(2)],
            value[source.component(3)]};
  }

  QuadValues readAll(const Source& source) {
    QuadValues values;
    for (std::size_t i = 0; i < 4; ++i) values[i] = read(group_[i % group_.size()], source);
    return values;
  }

  void write(Invocation& one, const Destination& destination, const Vec4& value) const {
    const RegisterType type = destination.reg.type;
    Vec4& target = one.variable(type, destination.reg.number);
    for (int c = 0; c < 4; ++c) {
      if (!destination.writes(c)) continue;
      target[c] = value[c];
      if (type != RegisterType::temporary && type != RegisterType::varying && isNaN(value[c])) {
        report(one, Hazard::nanOutput);
      }
    }
  }

  void writeAll(const Instruction& instruction, const QuadValues& values) {
    forEachActive([&](Invocation& one) { write(one, instruction.destination, values[placeOf(one)]); });
  }

  void reportOperands(Invocation& one, const Instruction& instruction, const Vec4& a) const {
    if (instruction.opcode == Opcode::nrm && dot(3, a, a) == 0) report(one, Hazard::divisionByZero);
    const Vec4 b = read(one, instruction.b);
    for (int c = 0; c < 4; ++c) {
      const auto hazard = operandHazard(instruction.opcode, a[c], b[c]);
      if (hazard && instruction.destination.writes(c)) report(one, *hazard);
    }
  }

  void report(const Invocation& one, Hazard hazard) const {
    if (environment_.onHazard && !one.helper && !one.discarded) environment_.onHazard(token_, hazard);
  }

  const Environment& environment_;
  std::span<Invocation> group_;
  std::array<unsigned, kMaxNesting + 1> active_ = {0xF};  // for each open block, a bit for each invocation
  int depth_ = 0;
  int token_ = 0;
};

}  // namespace

Vec4& Invocation::variable(RegisterType type, int number) {
  switch (type) {
    case RegisterType::attribute: return attributes[number];
    case RegisterType::temporary: return temporaries[number];
    case RegisterType::varying: return varyings[number];
    case RegisterType::output: return outputs[number];
    case RegisterType::depthOutput: return depthOutput;
    case RegisterType::instanceId: return instanceId;
    case RegisterType::constant:
    case RegisterType::sampler: break;
  }
  throw std::logic_error("constants and samplers belong to no invocation");
}

void run(const Program& program, const Environment& environment, std::span<Invocation> group) {
  Interpreter interpreter(environment, group);
  for (const Instruction& instruction : program.instructions) interpreter.step(instruction);
}

}  // namespace s3dref::agal
