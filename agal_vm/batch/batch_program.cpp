#include "agal_vm/batch/batch_program.h"

#include "agal_vm/arithmetic.h"

namespace s3dref::agal {
namespace {

// How often each node is needed. A block's markers are needed if skipping it would save some work.
std::vector<int> countUses(const Graph& graph) {
  constexpr int kNodesWorthSkipping = 4;
  std::vector<int> uses(graph.nodes.size());
  for (const int output : graph.outputs) ++uses[output];
  if (graph.discard) ++uses[*graph.discard];

  struct Block {
    int end;
    int neededAfter;
  };
  std::vector<Block> blocks;
  int needed = 0;
  for (int i = static_cast<int>(graph.nodes.size()) - 1; i >= 0; --i) {
    const Node& node = graph.nodes[i];
    if (node.opcode == kLeaveBlock) blocks.push_back({i, needed});
    if (node.opcode == kEnterBlock) {
      if (needed - blocks.back().neededAfter >= kNodesWorthSkipping) uses[i] = uses[blocks.back().end] = 1;
      blocks.pop_back();
    }
    if (uses[i] == 0) continue;
    if (!node.uniform) ++needed;
    for (const int operand : node.operands) ++uses[operand];
  }
  return uses;
}

// A product that only feeds a sum need not be stored.
void mergeMultiplyAdds(std::vector<Node>& nodes, std::vector<int>& uses) {
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    Node& sum = nodes[i];
    for (int side = 1; side >= 0 && sum.opcode == Opcode::add && uses[i] > 0; --side) {
      const int index = sum.operands[side];
      const Node& product = nodes[index];
      if (product.opcode != Opcode::mul || product.uniform || uses[index] != 1) continue;
      sum = {kMultiplyAdd, {product.operands[0], product.operands[1], sum.operands[1 - side]}};
      uses[index] = 0;
    }
  }
}

// Turns the needed nodes into steps, and hands a slot on as soon as its value has had its last use.
class Scheduler {
 public:
  Scheduler(const Graph& graph, std::vector<int> uses)
      : graph_(graph), uses_(std::move(uses)), places_(uses_.size()) {}

  BatchProgram schedule() {
    const int count = static_cast<int>(graph_.nodes.size());
    for (int i = 0; i < count; ++i) {
      if (uses_[i] == 0 || graph_.nodes[i].opcode != kInput) continue;
      places_[i] = takeSlot();
      program_.inputs.push_back({graph_.inputs[graph_.nodes[i].detail], places_[i]});
    }
    for (int i = 0; i < count; ++i) {
      if (uses_[i] > 0 && graph_.nodes[i].opcode != kInput && graph_.nodes[i].opcode != kPart) emit(i);
    }
    for (const int output : graph_.outputs) program_.outputSlots.push_back(places_[output]);
    if (graph_.discard) program_.discardSlot = places_[*graph_.discard];
    program_.samplers = graph_.samplers;
    return std::move(program_);
  }

 private:
  void emit(int index) {
    const Node& node = graph_.nodes[index];
    Step step = stepFor(node);
    if (node.uniform) {
      places_[index] = static_cast<std::uint16_t>(program_.uniformSteps.size());
      return program_.uniformSteps.push_back(step);
    }
    if (node.opcode == kLeaveBlock) {
      program_.steps[openBlocks_.back()].detail =
          static_cast<std::int16_t>(program_.steps.size() - openBlocks_.back() - 1);
      return openBlocks_.pop_back();
    }

    if (hasParts(node.opcode)) {
      placeParts(index, step);
      release(node);
    } else if (node.opcode == kEnterBlock) {
      release(node);
      openBlocks_.push_back(program_.steps.size());
    } else {
      release(node);
      step.results[0] = places_[index] = takeSlot();
    }
    program_.steps.push_back(step);
  }

  Step stepFor(const Node& node) const {
    Step step = {node.opcode, 0, static_cast<std::int16_t>(node.detail)};
    step.operandCount = static_cast<std::uint8_t>(node.operands.size());
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      step.operands[i] = places_[node.operands[i]];
      if (graph_.nodes[node.operands[i]].uniform) step.uniformOperands |= 1U << i;
    }
    return step;
  }

  // A node's four parts follow it.
  void placeParts(int index, Step& step) {
    for (int c = 0; c < 4; ++c) step.results[c] = places_[index + 1 + c] = takeSlot();
    for (int c = 0; c < 4; ++c) {
      if (uses_[index + 1 + c] == 0) freeSlots_.push_back(step.results[c]);
    }
  }

  std::uint16_t takeSlot() {
    if (freeSlots_.empty()) return static_cast<std::uint16_t>(program_.slotCount++);
    const std::uint16_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    return slot;
  }

  void release(const Node& node) {
    for (const int operand : node.operands) {
      if (!graph_.nodes[operand].uniform && --uses_[operand] == 0) freeSlots_.push_back(places_[operand]);
    }
  }

  const Graph& graph_;
  std::vector<int> uses_;              // still to come
  std::vector<std::uint16_t> places_;  // each node's slot or uniform
  std::vector<std::uint16_t> freeSlots_;
  std::vector<std::size_t> openBlocks_;
  BatchProgram program_;
};

}  // namespace

BatchProgram compileForBatches(const Program& program, std::span<const Port> wanted) {
  Graph graph = buildGraph(program, wanted);
  std::vector<int> uses = countUses(graph);
  mergeMultiplyAdds(graph.nodes, uses);
  return Scheduler(graph, std::move(uses)).schedule();
}

void computeUniforms(const BatchProgram& program, std::span<const Vec4> constants,
                     std::vector<float>& uniforms) {
  uniforms.resize(program.uniformSteps.size());
  for (std::size_t i = 0; i < uniforms.size(); ++i) {
    const Step& step = program.uniformSteps[i];
    if (step.opcode == kConstant) {
      uniforms[i] = constants[step.detail / 4][step.detail % 4];
    } else if (step.opcode == kLiteral) {
      uniforms[i] = step.detail;
    } else {
      uniforms[i] = componentwise(step.opcode, uniforms[step.operands[0]], uniforms[step.operands[1]]);
    }
  }
}

}  // namespace s3dref::agal
