#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "s3dref/shader_enums.h"

// An AGAL program after decoding. Enum values are those of the bytecode.
namespace s3dref::agal {

// The most that any version allows.
inline constexpr int kMaxAttributes = 16;
inline constexpr int kMaxVertexConstants = 250;
inline constexpr int kMaxFragmentConstants = 200;
inline constexpr int kMaxTemporaries = 26;
inline constexpr int kMaxVaryings = 10;
inline constexpr int kMaxSamplers = 16;
inline constexpr int kMaxColourOutputs = 4;
inline constexpr int kMaxNesting = 4;

using Vec4 = std::array<float, 4>;

// clang-format off
enum class Opcode : std::uint8_t {
  mov = 0x00, add, sub, mul, div, rcp, min, max, frc, sqt, rsq, pow, log, exp, nrm, sin,
  cos = 0x10, crs, dp3, dp4, abs, neg, sat, m33, m44, m34, ddx, ddy, ife, ine, ifg, ifl,
  els = 0x20, eif,
  ted = 0x26, kil, tex, sge, slt, sgn, seq, sne, tld,
};
// clang-format on

enum class RegisterType : std::uint8_t {
  attribute,
  constant,
  temporary,
  output,
  varying,
  sampler,
  depthOutput,
  instanceId,
};

struct Register {
  RegisterType type = RegisterType::attribute;
  int number = 0;

  bool operator==(const Register&) const = default;
};

struct Destination {
  Register reg;
  std::uint8_t mask = 0;  // x = 1, y = 2, z = 4, w = 8

  bool writes(int component) const { return (mask >> component & 1) != 0; }
};

// Each lane reads the component that `componentFor(lane)` names.
constexpr std::uint8_t swizzleOf(const auto& componentFor) {
  return componentFor(0) | componentFor(1) << 2 | componentFor(2) << 4 | componentFor(3) << 6;
}
inline constexpr std::uint8_t kNoSwizzle = swizzleOf([](int lane) { return lane; });

struct Source {
  Register reg;  // in an indirect read, the index register
  std::uint8_t swizzle = kNoSwizzle;

  // An indirect read yields vc[round(reg[indexComponent]) + offset].
  bool indirect = false;
  int indexComponent = 0;
  int offset = 0;  // -128 to 127

  int component(int lane) const { return swizzle >> (2 * lane) & 3; }
  bool operator==(const Source&) const = default;
};

struct SamplerState {
  WrapMode wrap = WrapMode::clamp;
  TextureFilter filter = TextureFilter::nearest;
  MipFilter mipFilter = MipFilter::mipnone;

  bool operator==(const SamplerState&) const = default;
};

enum class SamplerFormat : std::uint8_t { rgba, dxt1, dxt5, video };
enum class Dimension : std::uint8_t { twoD, cube };

struct Sampler {
  int number = 0;
  int biasEighths = 0;  // the LOD bias times 8: -128 to 127
  SamplerFormat format = SamplerFormat::rgba;
  Dimension dimension = Dimension::twoD;
  SamplerState state;
  bool ignoreSampler = false;

  bool operator==(const Sampler&) const = default;
};

struct Instruction {
  Opcode opcode = Opcode::mov;
  Destination destination;
  Source a;
  Source b;
  Sampler sampler;  // takes the place of b in tex and tld
};

struct Program {
  ProgramType type = ProgramType::vertex;
  int version = 1;
  std::vector<Instruction> instructions;
};

}  // namespace s3dref::agal
