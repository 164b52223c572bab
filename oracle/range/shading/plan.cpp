#include "oracle/range/shading/plan.h"

#include <iterator>
#include <map>
#include <set>

#include "oracle/range/values/identity.h"

namespace s3dref::oracle::range {
namespace {

using agal::Node;
using agal::Opcode;
using agal::RegisterType;

// Following a value back costs a step for each node, so only an output is followed far, and nothing that is
// too narrow to matter.
struct Effort {
  std::size_t mostFollowed;
  float leastWidth;
};
constexpr Effort kForAnOperandOfAJump = {64, 0x1p-18F};
constexpr Effort kForAnOperandOfACurve = {64, 0x1p-10F};
constexpr std::size_t kMostFollowedForAnOutput = 512;
constexpr float kLeastWidthOfAColour = 2.0F / 255;

bool isAmong(Opcode opcode, std::initializer_list<Opcode> opcodes) {
  return std::ranges::find(opcodes, opcode) != opcodes.end();
}

std::vector<bool> neededFor(const agal::Graph& graph, std::span<const int> nodes) {
  std::vector<bool> needed(graph.nodes.size());
  for (const int node : nodes) needed[node] = true;
  for (std::size_t i = needed.size(); i-- > 0;) {
    if (!needed[i]) continue;
    for (const int operand : graph.nodes[i].operands) needed[operand] = true;
  }
  return needed;
}

// Of two comparisons of the same values, the later follows from the earlier.
std::vector<std::vector<int>> parentsIn(const agal::Graph& graph, const std::vector<bool>& needed) {
  using enum Opcode;
  std::vector<std::vector<int>> parents(graph.nodes.size());
  std::map<std::vector<int>, int> comparisons;
  for (int i = 0; i < std::ssize(parents); ++i) {
    const Node& node = graph.nodes[i];
    if (!needed[i] || node.uniform) continue;
    if (node.opcode == Opcode::sge || node.opcode == Opcode::slt) {
      if (const auto [first, isNew] = comparisons.try_emplace(node.operands, i); !isNew)
        parents[i] = {first->second};
    } else if (node.opcode == agal::kPart && graph.nodes[node.operands[0]].opcode == Opcode::nrm) {
      parents[i] = graph.nodes[node.operands[0]].operands;
    } else if (node.opcode == agal::kSelect) {
      parents[i] = {node.operands[1], node.operands[2]};
    } else if (isAmong(node.opcode,
                       {mov, neg, add, sub, mul, dp3, dp4, div, rcp, sqt, rsq, min, max, abs, sat, frc})) {
      parents[i] = node.operands;
    }
  }
  return parents;
}

Ancestry ancestryOf(const Plan& plan, int root, Effort effort) {
  const auto forEachParent = [&](int node, const auto& visit) {
    const std::vector<int>& parents = plan.parents[node];
    for (auto parent = parents.begin(); parent != parents.end(); ++parent) {
      if (!plan.graph.nodes[*parent].uniform && std::find(parents.begin(), parent, *parent) == parent)
        visit(*parent);
    }
  };
  std::map<int, int, std::greater<>> uses = {{root, 1}};
  std::vector<int> reached;
  for (auto entry = uses.begin(); entry != uses.end() && reached.size() < effort.mostFollowed; ++entry) {
    reached.push_back(entry->first);
    forEachParent(entry->first, [&](int parent) { ++uses[parent]; });
  }
  // Where no two ways meet further back, a node's own interval says it all.
  std::set<int, std::greater<>> followed;
  std::ranges::reverse(reached);
  for (const int node : reached) {
    forEachParent(node, [&](int parent) {
      if (uses[parent] > 1 || followed.contains(parent)) followed.insert(node);
    });
  }
  std::set<int> sources;
  for (const int node : followed) {
    forEachParent(node, [&](int parent) {
      if (!followed.contains(parent)) sources.insert(parent);
    });
  }
  return {{followed.begin(), followed.end()}, {sources.begin(), sources.end()}, effort.leastWidth};
}

std::vector<int> withDiscard(const agal::Graph& graph, std::span<const int> outputs) {
  std::vector<int> nodes(outputs.begin(), outputs.end());
  if (graph.discard) nodes.push_back(*graph.discard);
  return nodes;
}

std::vector<agal::Port> portsOfOutputs(int count) {
  std::vector<agal::Port> ports(4 * static_cast<std::size_t>(count));
  for (int i = 0; i < 4 * count; ++i) ports[i] = {{RegisterType::output, i / 4}, i % 4};
  return ports;
}

agal::Graph fragmentGraphOf(const raster::Program& program, std::bitset<agal::kMaxSamplers> withSteps) {
  std::vector<agal::Port> ports =
      portsOfOutputs(static_cast<int>(program.fragmentUsage.colourOutputs.count()));
  if (program.fragmentUsage.writesDepth) ports.push_back({{RegisterType::depthOutput, 0}, 0});
  return agal::buildGraphAsWritten(program.fragment, ports, withSteps);
}

agal::Graph vertexGraphOf(const raster::Program& program, const Plan& fragment) {
  std::vector<agal::Port> ports = portsOfOutputs(1);
  for (int input = 0; input < std::ssize(fragment.inputs); ++input) ports.push_back(fragment.portOf(input));
  return agal::buildGraphAsWritten(program.vertex, ports, {});
}

std::uint64_t identityOfCode(const agal::Program& program) {
  const auto of = [](const agal::Source& source) -> std::uint64_t {
    return identityOf(
        {static_cast<std::uint64_t>(source.reg.type), static_cast<std::uint64_t>(source.reg.number),
         source.swizzle,
         static_cast<std::uint64_t>(source.indirect ? 1024 + 4 * source.offset + source.indexComponent : 0)});
  };
  std::uint64_t identity = 0;
  for (const agal::Instruction& instruction : program.instructions) {
    identity =
        identityOf({identity, static_cast<std::uint64_t>(instruction.opcode), of(instruction.a),
                    of(instruction.b), of({instruction.destination.reg, instruction.destination.mask})});
  }
  return identity;
}

}  // namespace

Plan::Plan(agal::Graph whole, float leastOutputWidth)
    : graph(std::move(whole)), isSteppedInput(graph.nodes.size()), ancestries(graph.nodes.size()) {
  const std::vector<int> results = withDiscard(graph, graph.outputs);
  const std::vector<bool> needed = neededFor(graph, results);
  parents = parentsIn(graph, needed);
  std::map<int, Effort> efforts;
  for (int i = 0; i < std::ssize(needed); ++i) {
    if (!needed[i]) continue;
    const Node& node = graph.nodes[i];
    if (node.uniform) uniforms.push_back(i);
    if (node.opcode == agal::kInput) inputs.push_back(i);
    using enum Opcode;
    if (isAmong(node.opcode, {ddx, ddy}) && graph.nodes[node.operands[0]].opcode == agal::kInput)
      isSteppedInput[node.operands[0]] = true;
    // These magnify their operands' widths, or are not followed through.
    for (const int operand : node.operands) {
      if (isAmong(node.opcode, {frc, sge, slt, seq, sne, tex})) efforts[operand] = kForAnOperandOfAJump;
      if (isAmong(node.opcode, {pow, exp, log, sin, cos, rcp, rsq, sqt}))
        efforts.try_emplace(operand, kForAnOperandOfACurve);
    }
  }
  for (const int output : graph.outputs) efforts[output] = {kMostFollowedForAnOutput, leastOutputWidth};
  for (const auto& [node, effort] : efforts) ancestries[node] = ancestryOf(*this, node, effort);
  all = routeTo(results);
}

Route Plan::routeTo(std::span<const int> nodes) const {
  std::vector<bool> needed = neededFor(graph, nodes);
  // A comparison also needs the one that it follows from, whose operands are its own.
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (needed[i] && parents[i].size() == 1) needed[parents[i].front()] = true;
  }
  Route route;
  for (int input = 0; input < std::ssize(inputs); ++input) {
    if (needed[inputs[input]]) route.inputs.push_back(input);
  }
  for (int i = 0; i < std::ssize(needed); ++i) {
    const Node& node = graph.nodes[i];
    if (needed[i] && !node.uniform && node.opcode != agal::kInput) route.steps.push_back(i);
  }
  return route;
}

Plans::Plans(const raster::Program& program, std::bitset<agal::kMaxSamplers> withSteps, bool isShown)
    : fragment(fragmentGraphOf(program, withSteps),
               isShown ? kLeastWidthOfAColour : kForAnOperandOfAJump.leastWidth),
      vertex(vertexGraphOf(program, fragment), kForAnOperandOfAJump.leastWidth),
      codes{0, identityOfCode(program.vertex),
            identityOf({identityOfCode(program.vertex), identityOfCode(program.fragment)})} {
  const std::span<const int> outputs = fragment.graph.outputs;
  const std::size_t colours = outputs.size() / 4 * 4;
  toColours = fragment.routeTo(outputs.first(colours));
  toTests = fragment.routeTo(withDiscard(fragment.graph, outputs.subspan(colours)));
  std::ranges::copy_if(fragment.all.steps, std::back_inserter(derivatives), [&](int node) {
    return isAmong(fragment.graph.nodes[node].opcode, {Opcode::ddx, Opcode::ddy});
  });
  toDerivatives = fragment.routeTo(derivatives);
  helpersMatter = toDerivatives.steps.size() > derivatives.size();
}

// A fractional index may be rounded, truncated or floored.
std::pair<int, int> constantsNamedBy(Interval index, int offset, int count) {
  const auto [low, high] = clamped(index, -1024, 1024);
  const int first = floorOf(low) + offset;
  const int last = (high < 0 ? ceilingOf(high) : floorOf(high + 0.5)) + offset;
  return first < 0 || last >= count ? std::pair(0, -1) : std::pair(first, last);
}

}  // namespace s3dref::oracle::range
