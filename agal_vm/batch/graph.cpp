#include "agal_vm/batch/graph.h"

#include <algorithm>
#include <map>

#include "agal_vm/arithmetic.h"
#include "agal_vm/opcodes.h"

namespace s3dref::agal {
namespace {

static_assert(kOpcodes.back().opcode < kMultiplyAdd, "the graph's own opcodes must follow AGAL's");

// Adds nodes to a graph, once each.
class NodeMaker {
 public:
  NodeMaker(std::vector<Node>& nodes, bool asWritten) : nodes_(nodes), asWritten_(asWritten) {}

  bool isUniform(int node) const { return nodes_[node].uniform; }
  bool isAsWritten() const { return asWritten_; }
  void startInstruction() { ++token_; }

  int make(Node node) {
    const auto [place, isNew] = known_.try_emplace(node, static_cast<int>(nodes_.size()));
    const bool onlyMoves = node.opcode >= kSelect || node.opcode == Opcode::mov ||
                           node.opcode == Opcode::ddx || node.opcode == Opcode::ddy;
    if (!isNew && (onlyMoves || !asWritten_)) return place->second;
    node.token = token_;
    nodes_.push_back(std::move(node));
    return static_cast<int>(nodes_.size()) - 1;
  }

  int literal(int value) { return make({kLiteral, {}, value, true}); }
  int inEveryLane(int node) { return isUniform(node) ? make({Opcode::mov, {node}}) : node; }

  int arithmetic(Opcode opcode, int a, int b) {
    if (opcode == Opcode::mov) return a;
    if (infoOf(opcode).sourceCount == 1) return make({opcode, {a}, 0, isUniform(a)});
    // Sums and products have their uniform operand second, which leaves fewer kernels and more to merge.
    if (opcode == Opcode::sub && isUniform(b))
      return arithmetic(Opcode::add, a, arithmetic(Opcode::neg, b, b));
    if ((opcode == Opcode::add || opcode == Opcode::mul) && isUniform(a)) std::swap(a, b);
    return make({opcode, {a, b}, 0, isUniform(a) && isUniform(b)});
  }

  int enterBlock(int active) {
    nodes_.push_back({kEnterBlock, {active}});
    return static_cast<int>(nodes_.size());
  }

  // What a block computed must not be shared with later code, since the block may be skipped.
  void leaveBlock(int firstNode) {
    for (std::size_t i = firstNode; i < nodes_.size(); ++i) {
      if (!nodes_[i].uniform && nodes_[i].opcode != kInput) known_.erase(nodes_[i]);
    }
    nodes_.push_back({kLeaveBlock});
  }

 private:
  std::vector<Node>& nodes_;
  bool asWritten_;
  int token_ = 0;
  std::map<Node, int> known_;
};

// A lane type that records arithmetic instead of doing it, so that evaluate() builds the graph. Its
// overloads have a namespace of their own, where they hide no other.
namespace symbolic {
struct Symbol {
  NodeMaker* maker = nullptr;
  int node = 0;
};
using Symbols = std::array<Symbol, 4>;

Symbol componentwise(Opcode opcode, Symbol a, Symbol b) {
  return {a.maker, a.maker->arithmetic(opcode, a.node, b.node)};
}
Symbol operator+(Symbol a, Symbol b) { return componentwise(Opcode::add, a, b); }
Symbol operator-(Symbol a, Symbol b) { return componentwise(Opcode::sub, a, b); }
Symbol operator*(Symbol a, Symbol b) { return componentwise(Opcode::mul, a, b); }

Symbol power(Symbol base, Symbol exponent) {
  return base.maker->isAsWritten() ? componentwise(Opcode::pow, base, exponent)
                                   : agal::power<Symbol>(base, exponent);
}

// One node, if one side varies throughout and the other is all of a kind.
Symbol dot(int length, Symbols a, Symbols b) {
  NodeMaker& maker = *a[0].maker;
  const auto uniformCount = [&](const Symbols& side) {
    return std::count_if(side.begin(), side.begin() + length,
                         [&](Symbol s) { return maker.isUniform(s.node); });
  };
  if (uniformCount(a) > 0) std::swap(a, b);
  if (!maker.isAsWritten() && (uniformCount(a) > 0 || uniformCount(b) % length != 0))
    return agal::dot<Symbol>(length, a, b);

  Node node = {
      length == 3 ? Opcode::dp3 : Opcode::dp4, {}, 0, uniformCount(a) + uniformCount(b) == 2 * length};
  for (int i = 0; i < length; ++i) node.operands.insert(node.operands.end(), {a[i].node, b[i].node});
  return {&maker, maker.make(node)};
}

}  // namespace symbolic

using symbolic::Symbol;
using symbolic::Symbols;

class GraphBuilder {
 public:
  GraphBuilder(bool asWritten, std::bitset<kMaxSamplers> withSteps)
      : maker_(graph_.nodes, asWritten), withSteps_(withSteps) {}

  Graph build(const Program& program, std::span<const Port> wanted) {
    for (const Instruction& instruction : program.instructions) translate(instruction);
    for (const Port& port : wanted)
      graph_.outputs.push_back(maker_.inEveryLane(valueIn(written_, keyOf(port))));
    if (written_.contains(kDiscardKey)) graph_.discard = maker_.inEveryLane(written_[kDiscardKey]);
    return std::move(graph_);
  }

 private:
  void translate(const Instruction& instruction) {
    maker_.startInstruction();
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::els) return switchBranch();
    if (opcode == Opcode::eif) return closeConditional();

    const Symbols a = read(instruction.a);
    if (infoOf(opcode).has(opensBlock))
      return openConditional(entersBlock(opcode, a[0], read(instruction.b)[0]).node);
    if (opcode == Opcode::kil)
      return discardWhere(maker_.arithmetic(Opcode::slt, a[0].node, maker_.literal(0)));

    Symbols result;
    if (infoOf(opcode).has(samples)) {
      result = sample(instruction.sampler, a);
    } else if (opcode == Opcode::ddx || opcode == Opcode::ddy) {
      for (int c = 0; c < 4; ++c) result[c] = symbol(derivative(opcode, a[c].node));
    } else if (opcode == Opcode::nrm && maker_.isAsWritten()) {
      result = partsOf({opcode, {a[0].node, a[1].node, a[2].node}});
    } else {
      const bool hasB = infoOf(opcode).sourceCount == 2;
      result = evaluate(opcode, a, [&](int row) { return hasB ? read(instruction.b, row) : a; });
    }
    for (int c = 0; c < 4; ++c) {
      if (instruction.destination.writes(c))
        written_[keyOf({instruction.destination.reg, c})] = result[c].node;
    }
  }

  using Values = std::map<int, int>;  // the node that each written component holds
  static constexpr int kDiscardKey = -1;

  struct Conditional {
    int test;
    int outerActive;
    int firstNode;  // of the open branch
    bool inElse;
    Values otherBranch;
  };

  static int keyOf(Port port) {
    return static_cast<int>(port.reg.type) << 16 | port.reg.number << 2 | port.component;
  }
  Symbol symbol(int node) { return {&maker_, node}; }

  int valueIn(const Values& values, int key) {
    const auto found = values.find(key);
    return found != values.end() ? found->second : maker_.literal(0);
  }

  int readPort(Port port) {
    if (port.reg.type == RegisterType::constant)
      return maker_.make({kConstant, {}, 4 * port.reg.number + port.component, true});
    if (port.reg.type == RegisterType::temporary) return valueIn(written_, keyOf(port));
    return maker_.make({kInput, {}, indexIn(graph_.inputs, port)});
  }

  template <class T>
  static int indexIn(std::vector<T>& list, const T& item) {
    const auto index = std::find(list.begin(), list.end(), item) - list.begin();
    if (index == std::ssize(list)) list.push_back(item);
    return static_cast<int>(index);
  }

  Symbols partsOf(const Node& node) {
    const int whole = maker_.make(node);
    Symbols parts;
    for (int c = 0; c < 4; ++c) parts[c] = symbol(maker_.make({kPart, {whole}, c}));
    return parts;
  }

  Symbols read(const Source& source, int row = 0) {
    Symbols value;
    if (source.indirect) {
      value = partsOf({kIndirect,
                       {maker_.inEveryLane(readPort({source.reg, source.indexComponent}))},
                       source.offset + row});
    } else {
      for (int c = 0; c < 4; ++c)
        value[c] = symbol(readPort({{source.reg.type, source.reg.number + row}, c}));
    }
    return {value[source.component(0)], value[source.component(1)], value[source.component(2)],
            value[source.component(3)]};
  }

  int derivative(Opcode opcode, int value) {
    Node node = {opcode, {maker_.inEveryLane(value)}};
    if (maker_.isAsWritten()) {
      node.operands.push_back(open_.empty() ? maker_.literal(1) : active_);
      node.operands.push_back(valueIn(written_, kDiscardKey));
    }
    return maker_.make(node);
  }

  Symbols sample(const Sampler& sampler, const Symbols& coordinates) {
    const int count = sampler.dimension == Dimension::cube ? 3 : 2;
    Node node = {Opcode::tex, {}, indexIn(graph_.samplers, sampler)};
    for (int c = 0; c < count; ++c) node.operands.push_back(maker_.inEveryLane(coordinates[c].node));
    for (int c = 0; c < 2 * count && withSteps_[sampler.number]; ++c)
      node.operands.push_back(derivative(c < count ? Opcode::ddx : Opcode::ddy, node.operands[c % count]));
    return partsOf(node);
  }

  void discardWhere(int struck) {
    written_[kDiscardKey] = written_.contains(kDiscardKey)
                                ? maker_.arithmetic(Opcode::add, written_[kDiscardKey], struck)
                                : struck;
  }

  void enterBranch(int test) {
    Conditional& open = open_.back();
    active_ = open_.size() > 1 ? maker_.arithmetic(Opcode::mul, open.outerActive, test) : test;
    open.firstNode = maker_.enterBlock(active_);
  }

  void openConditional(int test) {
    open_.push_back({maker_.inEveryLane(test), active_, 0, false, written_});
    enterBranch(open_.back().test);
  }

  void switchBranch() {
    Conditional& open = open_.back();
    maker_.leaveBlock(open.firstNode);
    std::swap(written_, open.otherBranch);
    open.inElse = true;
    enterBranch(maker_.arithmetic(Opcode::seq, open.test, maker_.literal(0)));
  }

  void closeConditional() {
    Conditional open = std::move(open_.back());
    open_.pop_back();
    maker_.leaveBlock(open.firstNode);
    active_ = open.outerActive;

    const Values ifTrue = open.inElse ? open.otherBranch : written_;
    const Values ifFalse = open.inElse ? written_ : open.otherBranch;
    written_.merge(open.otherBranch);
    for (auto& [key, node] : written_) {
      const int first = valueIn(ifTrue, key);
      const int second = valueIn(ifFalse, key);
      node = first == second ? first : maker_.make({kSelect, {open.test, first, second}});
    }
  }

  Graph graph_;
  NodeMaker maker_;
  std::bitset<kMaxSamplers> withSteps_;
  Values written_;
  std::vector<Conditional> open_;
  int active_ = 0;  // inside a conditional, the node that is not 0 in the lanes that run this branch
};

}  // namespace

Graph buildGraph(const Program& program, std::span<const Port> wanted) {
  return GraphBuilder(false, {}).build(program, wanted);
}

Graph buildGraphAsWritten(const Program& program, std::span<const Port> wanted,
                          std::bitset<kMaxSamplers> withSteps) {
  return GraphBuilder(true, withSteps).build(program, wanted);
}

}  // namespace s3dref::agal
