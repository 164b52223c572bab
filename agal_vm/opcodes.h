#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "agal_vm/program.h"

namespace s3dref::agal {

// What the opcode table can say of an opcode.
enum Trait : std::uint16_t {
  noDestination = 1 << 0,
  fragmentOnly = 1 << 1,
  vertexOnly = 1 << 2,
  sinceVersion2 = 1 << 3,
  opensBlock = 1 << 4,
  scalarSources = 1 << 5,   // every swizzle must repeat one component
  writesXyz = 1 << 6,       // the mask must be .xyz
  samples = 1 << 7,         // the second source is a sampler
  notImplemented = 1 << 8,  // has a name, but no player runs it
};

struct OpcodeInfo {
  Opcode opcode;
  std::string_view name;
  int sourceCount;  // a sampler counts
  unsigned traits = 0;
  int rows = 1;  // the consecutive registers that the second source stands for

  constexpr bool has(Trait trait) const { return (traits & trait) != 0; }
  constexpr bool isMatrix() const { return rows > 1; }
};

inline constexpr unsigned kConditionTraits = noDestination | sinceVersion2 | opensBlock | scalarSources;

inline constexpr auto kOpcodes = std::to_array<OpcodeInfo>({
    {Opcode::mov, "mov", 1},
    {Opcode::add, "add", 2},
    {Opcode::sub, "sub", 2},
    {Opcode::mul, "mul", 2},
    {Opcode::div, "div", 2},
    {Opcode::rcp, "rcp", 1},
    {Opcode::min, "min", 2},
    {Opcode::max, "max", 2},
    {Opcode::frc, "frc", 1},
    {Opcode::sqt, "sqt", 1},
    {Opcode::rsq, "rsq", 1},
    {Opcode::pow, "pow", 2},
    {Opcode::log, "log", 1},
    {Opcode::exp, "exp", 1},
    {Opcode::nrm, "nrm", 1, writesXyz},
    {Opcode::sin, "sin", 1},
    {Opcode::cos, "cos", 1},
    {Opcode::crs, "crs", 2, writesXyz},
    {Opcode::dp3, "dp3", 2},
    {Opcode::dp4, "dp4", 2},
    {Opcode::abs, "abs", 1},
    {Opcode::neg, "neg", 1},
    {Opcode::sat, "sat", 1},
    {Opcode::m33, "m33", 2, writesXyz, 3},
    {Opcode::m44, "m44", 2, 0, 4},
    {Opcode::m34, "m34", 2, writesXyz, 3},
    {Opcode::ddx, "ddx", 1, fragmentOnly | sinceVersion2},
    {Opcode::ddy, "ddy", 1, fragmentOnly | sinceVersion2},
    {Opcode::ife, "ife", 2, kConditionTraits},
    {Opcode::ine, "ine", 2, kConditionTraits},
    {Opcode::ifg, "ifg", 2, kConditionTraits},
    {Opcode::ifl, "ifl", 2, kConditionTraits},
    {Opcode::els, "els", 0, noDestination | sinceVersion2},
    {Opcode::eif, "eif", 0, noDestination | sinceVersion2},
    {Opcode::ted, "ted", 2, fragmentOnly | sinceVersion2 | samples | notImplemented},
    {Opcode::kil, "kil", 1, noDestination | fragmentOnly | scalarSources},
    {Opcode::tex, "tex", 2, fragmentOnly | samples},
    {Opcode::sge, "sge", 2},
    {Opcode::slt, "slt", 2},
    {Opcode::sgn, "sgn", 1, notImplemented},
    {Opcode::seq, "seq", 2},
    {Opcode::sne, "sne", 2},
    {Opcode::tld, "tld", 2, vertexOnly | samples},
});

// Null for a number or name that is no opcode.
const OpcodeInfo* findOpcode(std::uint32_t code);
const OpcodeInfo* findOpcode(std::string_view name);

const OpcodeInfo& infoOf(Opcode opcode);

// Throws std::logic_error. Switches over opcodes have no default, so that the compiler names each one that
// lacks a new opcode; those that cannot reach a switch are listed, and end here.
[[noreturn]] void unexpectedOpcode(Opcode opcode);

}  // namespace s3dref::agal
