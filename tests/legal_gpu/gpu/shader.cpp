#include "tests/legal_gpu/gpu/shader.h"

#include <algorithm>
#include <cmath>

#include "agal_vm/opcodes.h"
#include "tests/legal_gpu/gpu/sampling.h"

namespace s3dref::test::legal {
namespace {

using agal::Opcode;
using agal::RegisterType;

// Direct3D compiles each stage by itself. OpenGL links the two, and promises nothing without `invariant`.
std::uint64_t choicesFor(const Liberties& gpu, const raster::Program& program, ProgramType type) {
  std::uint64_t choices = gpu.seed;
  for (const agal::Program* stage : {&program.vertex, &program.fragment}) {
    if (gpu.isDirect3D && stage->type != type) continue;
    for (const agal::Instruction& instruction : stage->instructions)
      choices = scrambled(choices + static_cast<int>(instruction.opcode));
  }
  return choices;
}

Vector& registerOf(Registers& one, RegisterType type, int number) {
  if (type == RegisterType::temporary) return one.temporaries[number];
  if (type == RegisterType::varying) return one.varyings[number];
  if (type == RegisterType::attribute) return one.attributes[number];
  if (type == RegisterType::output) return one.outputs[number];
  return type == RegisterType::depthOutput ? one.depth : one.instance;
}

}  // namespace

Shader::Shader(const Liberties& gpu, const raster::Draw& draw, ProgramType type)
    : gpu_(gpu),
      draw_(draw),
      code_((type == ProgramType::vertex ? draw.program->vertex : draw.program->fragment).instructions),
      alu_(gpu, type == ProgramType::vertex ? gpu.vertexFormat : gpu.fragmentFormat,
           choicesFor(gpu, *draw.program, type)) {
  for (const auto& [x, y, z, w] : type == ProgramType::vertex ? draw.vertexConstants : draw.fragmentConstants)
    constants_.push_back({alu_.round(x), alu_.round(y), alu_.round(z), alu_.round(w)});
}

void Shader::run(std::span<Registers> group) const {
  for (Registers& one : group) {
    one.discarded = false;
    one.temporaries = {};  // a matrix may have rows that nothing has written
  }
  for (std::size_t token = 0; token < code_.size(); ++token) {
    const agal::Instruction& instruction = code_[token];
    std::array<Vector, 4> results;
    for (int pixel = 0; pixel < std::ssize(group); ++pixel) results[pixel] = compute(token, group, pixel);

    const Opcode opcode = instruction.opcode;
    for (int pixel = 0; pixel < std::ssize(group); ++pixel) {
      Registers& one = group[pixel];
      if (opcode >= Opcode::ife && opcode <= Opcode::ifl) {
        one.skipped = one.skipped << 1 | (results[pixel][0] != 0 ? 0 : 1);
      } else if (opcode == Opcode::els || opcode == Opcode::eif) {
        one.skipped = opcode == Opcode::els ? one.skipped ^ 1 : one.skipped >> 1;
      } else if (opcode == Opcode::kil) {
        one.discarded = one.discarded || (one.skipped == 0 && results[pixel][0] < 0);
      } else if (one.skipped == 0) {
        Vector& target =
            registerOf(one, instruction.destination.reg.type, instruction.destination.reg.number);
        for (int c = 0; c < 4; ++c)
          target[c] = instruction.destination.writes(c) ? results[pixel][c] : target[c];
      }
    }
  }
}

Vector Shader::read(Registers& one, const agal::Source& source, int row) const {
  Vector value{};
  if (source.indirect) {
    const Vector& index = source.reg.type == RegisterType::constant
                              ? constants_[source.reg.number]
                              : registerOf(one, source.reg.type, source.reg.number);
    const double number = std::nearbyint(index[source.indexComponent]) + source.offset + row;
    if (number >= 0 && number < static_cast<double>(constants_.size()))
      value = constants_[static_cast<int>(number)];
  } else {
    const int number = source.reg.number + row;
    value = source.reg.type == RegisterType::constant ? constants_[number]
                                                      : registerOf(one, source.reg.type, number);
  }
  return {value[source.component(0)], value[source.component(1)], value[source.component(2)],
          value[source.component(3)]};
}

// `distance` is 1 across the quad, and 2 down it.
Vector Shader::stepOf(std::span<Registers> quad, const agal::Source& source, int pixel, int distance) const {
  const int first = (gpu_.fineDerivatives ? pixel : gpu_.coarsePixel) & ~distance;
  const auto at = [&](int i) {
    return gpu_.kilEndsPixel && quad[i].discarded ? Vector() : read(quad[i], source);
  };
  const Vector from = at(first);
  Vector step = at(first + distance);
  for (int c = 0; c < 4; ++c) step[c] = alu_.round(step[c] - from[c]);
  return step;
}

Vector Shader::sample(const agal::Instruction& instruction, std::span<Registers> group, int pixel) const {
  const raster::SamplerBinding& binding =
      *std::ranges::find(draw_.samplers, instruction.sampler.number, &raster::SamplerBinding::slot);
  Request request = {read(group[pixel], instruction.a), {}, {}, {}, instruction.sampler.biasEighths / 8.0,
                     instruction.opcode == Opcode::tex};
  if (request.hasSteps) {
    request.lodDirection = read(group[gpu_.cubeLodPixel < 0 ? pixel : gpu_.cubeLodPixel], instruction.a);
    for (int i = 0; i < 3; ++i) request.corner[i] = read(group[i], instruction.a);
    request.across = stepOf(group, instruction.a, pixel, 1);
    request.down = stepOf(group, instruction.a, pixel, 2);
  }
  Vector colour = sampleTexture(gpu_, binding, request);
  for (double& channel : colour) channel = alu_.round(channel);
  return colour;
}

Vector Shader::compute(std::size_t token, std::span<Registers> group, int pixel) const {
  const agal::Instruction& instruction = code_[token];
  const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
  const Vector a = info.sourceCount > 0 ? read(group[pixel], instruction.a) : Vector();
  const Vector b =
      info.sourceCount > 1 && !info.has(agal::samples) ? read(group[pixel], instruction.b) : Vector();
  const auto each = [&](const auto& lane) {
    Vector result{};
    for (int c = 0; c < 4; ++c) result[c] = instruction.destination.writes(c) ? lane(c) : 0;
    return result;
  };
  const auto rows = [&](int length) {
    return each([&](int c) { return alu_.dot(length, a, read(group[pixel], instruction.b, c)); });
  };
  const auto all = [](double value) { return Vector{value, value, value, value}; };
  const auto number = [](bool truth) { return truth ? 1.0 : 0.0; };

  switch (instruction.opcode) {
    case Opcode::mov:
    case Opcode::els:
    case Opcode::eif:
    case Opcode::kil: return a;
    case Opcode::add: return each([&](int c) { return alu_.round(a[c] + b[c]); });
    case Opcode::sub: return each([&](int c) { return alu_.round(a[c] - b[c]); });
    case Opcode::mul: {
      const bool isAdded = token + 1 < code_.size() && code_[token + 1].opcode == Opcode::add &&
                           code_[token + 1].a.reg == instruction.destination.reg;
      return each([&](int c) { return isAdded ? alu_.product(a[c], b[c]) : alu_.round(a[c] * b[c]); });
    }
    case Opcode::div: return each([&](int c) { return alu_.quotient(a[c], b[c]); });
    case Opcode::rcp: return each([&](int c) { return alu_.reciprocal(a[c]); });
    case Opcode::min: return each([&](int c) { return alu_.extreme(a[c], b[c], false); });
    case Opcode::max: return each([&](int c) { return alu_.extreme(a[c], b[c], true); });
    case Opcode::frc: return each([&](int c) { return alu_.round(a[c] - std::floor(a[c])); });
    case Opcode::sqt: return each([&](int c) { return alu_.root(a[c]); });
    case Opcode::rsq: return each([&](int c) { return alu_.inverseRoot(a[c]); });
    case Opcode::pow:
      return each([&](int c) { return alu_.exponential(alu_.round(b[c] * alu_.logarithm(std::abs(a[c])))); });
    case Opcode::log: return each([&](int c) { return alu_.logarithm(a[c]); });
    case Opcode::exp: return each([&](int c) { return alu_.exponential(a[c]); });
    case Opcode::sin: return each([&](int c) { return alu_.wave(a[c], std::sin(a[c])); });
    case Opcode::cos: return each([&](int c) { return alu_.wave(a[c], std::cos(a[c])); });
    case Opcode::abs: return each([&](int c) { return std::abs(a[c]); });
    case Opcode::neg: return each([&](int c) { return -a[c]; });
    case Opcode::sat: return each([&](int c) { return a[c] > 0 ? std::min(a[c], 1.0) : 0; });
    case Opcode::sge: return each([&](int c) { return number(a[c] >= b[c]); });
    case Opcode::slt: return each([&](int c) { return number(a[c] < b[c]); });
    case Opcode::seq: return each([&](int c) { return number(a[c] == b[c]); });
    case Opcode::sne: return each([&](int c) { return number(a[c] != b[c]); });
    case Opcode::nrm: {
      const double scale = alu_.inverseRoot(alu_.dot(3, a, a));
      return each([&](int c) { return alu_.round(a[c] * scale); });
    }
    case Opcode::crs:
      return each([&](int c) {
        const int next = (c + 1) % 3;
        const int last = (c + 2) % 3;
        return alu_.round(alu_.product(a[next], b[last]) - alu_.round(a[last] * b[next]));
      });
    case Opcode::dp3: return all(alu_.dot(3, a, b));
    case Opcode::dp4: return all(alu_.dot(4, a, b));
    case Opcode::m33: return rows(3);
    case Opcode::m34:
    case Opcode::m44: return rows(4);
    case Opcode::ddx: return stepOf(group, instruction.a, pixel, 1);
    case Opcode::ddy: return stepOf(group, instruction.a, pixel, 2);
    case Opcode::ife: return all(number(a[0] == b[0]));
    case Opcode::ine: return all(number(a[0] != b[0]));
    case Opcode::ifg: return all(number(a[0] > b[0]));
    case Opcode::ifl: return all(number(a[0] < b[0]));
    case Opcode::tex:
    case Opcode::tld: return sample(instruction, group, pixel);
    case Opcode::ted:
    case Opcode::sgn: break;
  }
  agal::unexpectedOpcode(instruction.opcode);
}

}  // namespace s3dref::test::legal
