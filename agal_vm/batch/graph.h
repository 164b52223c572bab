#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <tuple>

#include "agal_vm/program.h"

// A program as a graph of operations on single components. Swizzles, masks and moves are gone, equal
// operations are shared, and a conditional has become a choice between the results of its branches.
namespace s3dref::agal {

// Beside AGAL's componentwise opcodes, a node may be dp3 or dp4 (operands a0, b0, a1, b1, ...), ddx, ddy,
// tex, or one of these.
inline constexpr Opcode kMultiplyAdd{0x30};  // a * b + c, rounded twice
inline constexpr Opcode kSelect{0x31};       // a is not 0 ? b : c
inline constexpr Opcode kIndirect{0x32};     // the constant register a + detail
inline constexpr Opcode kEnterBlock{0x33};   // lanes where a is 0 need nothing up to the matching kLeaveBlock
inline constexpr Opcode kLeaveBlock{0x34};
inline constexpr Opcode kPart{0x35};      // component `detail` of a tex, nrm or kIndirect
inline constexpr Opcode kInput{0x36};     // Graph::inputs[detail]
inline constexpr Opcode kConstant{0x37};  // component detail % 4 of constant detail / 4
inline constexpr Opcode kLiteral{0x38};   // the number `detail`

// One component of a register that the pipeline fills or reads.
struct Port {
  Register reg;
  int component = 0;

  bool operator==(const Port&) const = default;
};

struct Node {
  Opcode opcode;
  std::vector<int> operands = {};  // earlier nodes
  int detail = 0;                  // for tex, an index into Graph::samplers
  bool uniform = false;            // the same in every lane of a draw
  int token = 0;                   // the instruction that first needed it, from 1

  bool operator<(const Node& other) const {
    return std::tie(opcode, detail, operands) < std::tie(other.opcode, other.detail, other.operands);
  }
};

struct Graph {
  std::vector<Node> nodes;
  std::vector<Port> inputs;
  std::vector<Sampler> samplers;
  std::vector<int> outputs;    // a node that is not uniform for each wanted port
  std::optional<int> discard;  // not 0 where kil struck
};

Graph buildGraph(const Program& program, std::span<const Port> wanted);

// For following what another GPU may compute, which rounds each instruction in its own way. Equal arithmetic
// is not shared, and every dot product, pow and nrm (which has parts) is one node. A ddx or ddy has two more
// operands: 1 where its block runs, and above 0 where kil has struck. A tex of one of the samplers
// `withSteps` has the ddx and then the ddy of its coordinates too.
Graph buildGraphAsWritten(const Program& program, std::span<const Port> wanted,
                          std::bitset<kMaxSamplers> withSteps);

}  // namespace s3dref::agal
