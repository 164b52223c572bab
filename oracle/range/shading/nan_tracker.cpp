#include "oracle/range/shading/nan_tracker.h"

namespace s3dref::oracle::range {
namespace {

using agal::Opcode;

// Each claims more than the one before it.
enum class Mark : std::uint8_t { none, notFinite, nan };

struct Operand {
  Interval value;
  Mark mark = Mark::none;
};

Mark markOf(float value) {
  if (std::isnan(value)) return Mark::nan;
  return std::isinf(value) ? Mark::notFinite : Mark::none;
}

Mark markOfProduct(const Operand& a, const Operand& b) {
  const Mark mark = std::max(a.mark, b.mark);
  return mark != Mark::none && (a.value == Interval(0) || b.value == Interval(0)) ? Mark::nan : mark;
}

Operand inverseOf(const Operand& divisor) {
  if (divisor.mark == Mark::nan) return divisor;
  return {kUndefined, divisor.value == Interval(0) ? Mark::notFinite : Mark::none};
}

// The other opcodes may give a number, whatever they read.
Mark markOfResult(Opcode opcode, std::span<const Operand> operands) {
  using enum Opcode;
  const Operand& a = operands.front();
  const Operand& b = operands.back();
  if (opcode == mov || opcode == abs || opcode == neg) return a.mark;
  if (opcode == add || opcode == sub) return std::max(a.mark, b.mark);
  if (opcode == div) return markOfProduct(a, inverseOf(b));
  if (opcode == rcp) return inverseOf(a).mark;
  if (opcode == sqt) return a.value.hi < 0 ? Mark::nan : a.mark;
  if (opcode == rsq || opcode == log) return a.value.hi < 0 ? Mark::nan : inverseOf(a).mark;
  if (opcode == exp) return a.mark == Mark::nan ? Mark::nan : Mark::none;
  if (opcode == frc || opcode == sin || opcode == cos) return a.mark != Mark::none ? Mark::nan : Mark::none;
  if (opcode == agal::kSelect)
    return std::min(a.value.hi > 0 ? operands[1].mark : Mark::nan, a.value.lo > 0 ? Mark::nan : b.mark);
  Mark mark = Mark::none;
  for (std::size_t i = 0; i < operands.size() && (opcode == mul || opcode == dp3 || opcode == dp4); i += 2)
    mark = std::max(mark, markOfProduct(operands[i], operands[i + 1]));
  return mark;
}

Mark markOfPart(const agal::Node& whole, int component, std::span<const Operand> operands,
                std::span<const agal::Vec4> constants) {
  if (whole.opcode == Opcode::nrm) {
    const bool isZero = std::ranges::all_of(operands, [](const Operand& a) { return a.value.size() == 0; });
    const bool hasNan = std::ranges::any_of(operands, [](const Operand& a) { return a.mark == Mark::nan; });
    return isZero || hasNan || operands[component].mark != Mark::none ? Mark::nan : Mark::none;
  }
  if (whole.opcode != agal::kIndirect) return Mark::none;
  const auto [first, last] =
      constantsNamedBy(operands.front().value, whole.detail, static_cast<int>(constants.size()));
  Mark mark = first <= last ? Mark::nan : Mark::none;
  for (int number = first; number <= last; ++number)
    mark = std::min(mark, markOf(constants[number][component]));
  return mark;
}

}  // namespace

bool positionIsNan(const Plan& plan, std::span<const agal::Vec4> constants, std::span<const float> inputs,
                   std::span<const Interval> ranges) {
  const std::vector<agal::Node>& nodes = plan.graph.nodes;
  std::vector<Mark> marks(nodes.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) marks[plan.inputs[i]] = markOf(inputs[i]);
  std::vector<Operand> operands;
  for (const std::vector<int>* list : {&plan.uniforms, &plan.all.steps}) {
    for (const int index : *list) {
      const agal::Node& node = nodes[index];
      const agal::Node& reader = node.opcode == agal::kPart ? nodes[node.operands[0]] : node;
      operands.clear();
      for (const int operand : reader.operands) operands.push_back({ranges[operand], marks[operand]});
      if (node.opcode == agal::kConstant) marks[index] = markOf(constants[node.detail / 4][node.detail % 4]);
      if (operands.empty()) continue;
      marks[index] = node.opcode == agal::kPart ? markOfPart(reader, node.detail, operands, constants)
                                                : markOfResult(node.opcode, operands);
    }
  }
  return std::ranges::any_of(std::span(plan.graph.outputs).first(4),
                             [&](int node) { return marks[node] == Mark::nan; });
}

}  // namespace s3dref::oracle::range
