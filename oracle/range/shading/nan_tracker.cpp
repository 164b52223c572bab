#include "oracle/range/shading/nan_tracker.h"

#include <algorithm>
#include <cmath>

#include "agal_vm/opcodes.h"

namespace s3dref::oracle::range {

using agal::Opcode;
using agal::RegisterType;

void NanTracker::setAttribute(int number, const agal::Vec4& value) {
  std::ranges::transform(value, attributes_[number].begin(), markOf);
}

void NanTracker::follow(const agal::Instruction& instruction, Invocation& one, Truth runs) {
  const agal::Register written = instruction.destination.reg;
  if (written.type != RegisterType::temporary && written.type != RegisterType::output) return;
  const Marks result = ofResult(instruction, one);
  Marks& target = written.type == RegisterType::output ? position_ : temporaries_[written.number];
  for (int c = 0; c < 4; ++c) {
    if (instruction.destination.writes(c))
      target[c] = runs == Truth::yes ? result[c] : std::min(target[c], result[c]);
  }
}

bool NanTracker::positionIsNan() const { return std::ranges::max(position_) == Mark::nan; }

NanTracker::Mark NanTracker::markOf(float value) {
  if (std::isnan(value)) return Mark::nan;
  return std::isinf(value) ? Mark::notFinite : Mark::none;
}

NanTracker::Mark NanTracker::ofProduct(const Operand& a, const Operand& b) {
  const Mark mark = std::max(a.mark, b.mark);
  return mark != Mark::none && (a.value == Interval(0) || b.value == Interval(0)) ? Mark::nan : mark;
}

NanTracker::Mark NanTracker::ofComponent(Opcode opcode, const Operand& a, const Operand& b) {
  const auto inverseOf = [](const Operand& divisor) -> Operand {
    if (divisor.mark == Mark::nan) return divisor;
    return {kUndefined, divisor.value == Interval(0) ? Mark::notFinite : Mark::none};
  };
  switch (opcode) {
    case Opcode::mov:
    case Opcode::abs:
    case Opcode::neg: return a.mark;
    case Opcode::add:
    case Opcode::sub: return std::max(a.mark, b.mark);
    case Opcode::mul: return ofProduct(a, b);
    case Opcode::div: return ofProduct(a, inverseOf(b));
    case Opcode::rcp: return inverseOf(a).mark;
    case Opcode::sqt: return a.value.hi < 0 ? Mark::nan : a.mark;
    case Opcode::rsq:
    case Opcode::log: return a.value.hi < 0 ? Mark::nan : inverseOf(a).mark;
    case Opcode::exp: return a.mark == Mark::nan ? Mark::nan : Mark::none;
    case Opcode::frc:
    case Opcode::sin:
    case Opcode::cos: return a.mark != Mark::none ? Mark::nan : Mark::none;
    case Opcode::min:
    case Opcode::max:
    case Opcode::pow:
    case Opcode::sat:
    case Opcode::sge:
    case Opcode::slt:
    case Opcode::seq:
    case Opcode::sne: return Mark::none;  // they may give a number, whatever they read
    case Opcode::nrm:
    case Opcode::crs:
    case Opcode::dp3:
    case Opcode::dp4:
    case Opcode::m33:
    case Opcode::m34:
    case Opcode::m44:
    case Opcode::ddx:
    case Opcode::ddy:
    case Opcode::tex:
    case Opcode::tld:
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

NanTracker::Marks NanTracker::ofResult(const agal::Instruction& instruction, Invocation& one) const {
  const Opcode opcode = instruction.opcode;
  const agal::OpcodeInfo& info = agal::infoOf(opcode);
  if (info.has(agal::samples)) return {};
  const Operands a = read(one, instruction.a);
  const Operands b = read(one, instruction.b);
  Marks result{};
  for (int c = 0; c < 4; ++c) {
    if (!instruction.destination.writes(c)) continue;
    if (info.isMatrix() || opcode == Opcode::dp3 || opcode == Opcode::dp4) {
      const Operands row = info.isMatrix() ? read(one, instruction.b, c) : b;
      const int length = opcode == Opcode::dp3 || opcode == Opcode::m33 ? 3 : 4;
      for (int i = 0; i < length; ++i) result[c] = std::max(result[c], ofProduct(a[i], row[i]));
    } else if (opcode == Opcode::crs) {
      const int next = (c + 1) % 3;
      const int last = (c + 2) % 3;
      result[c] = std::max(ofProduct(a[next], b[last]), ofProduct(a[last], b[next]));
    } else if (opcode == Opcode::nrm) {
      const bool isZero = std::max({a[0].value.size(), a[1].value.size(), a[2].value.size()}) == 0;
      const bool hasNan = std::max({a[0].mark, a[1].mark, a[2].mark}) == Mark::nan;
      result[c] = isZero || hasNan || a[c].mark != Mark::none ? Mark::nan : Mark::none;
    } else {
      result[c] = ofComponent(opcode, a[c], b[c]);
    }
  }
  return result;
}

NanTracker::Operands NanTracker::read(Invocation& one, const agal::Source& source, int row) const {
  Marks marks{};
  if (source.indirect || source.reg.type == RegisterType::constant) {
    const auto [first, last] = program_.constantsNamedBy(one, source, row);
    if (first <= last) marks.fill(Mark::nan);
    for (int number = first; number <= last; ++number) {
      for (int c = 0; c < 4; ++c) marks[c] = std::min(marks[c], markOf(constants_[number][c]));
    }
  } else if (source.reg.type == RegisterType::attribute) {
    marks = attributes_[source.reg.number + row];
  } else if (source.reg.type == RegisterType::temporary) {
    marks = temporaries_[source.reg.number + row];
  }
  const Interval4 values = program_.read(one, source, row);
  Operands operands{};
  for (int c = 0; c < 4; ++c) operands[c] = {values[c], marks[source.component(c)]};
  return operands;
}

}  // namespace s3dref::oracle::range
