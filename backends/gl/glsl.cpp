#include "backends/gl/glsl.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "agal_vm/opcodes.h"
#include "agal_vm/usage.h"

namespace s3dref::backends::gl {
namespace {

using agal::Instruction;
using agal::Opcode;
using agal::RegisterType;

constexpr std::string_view kLaneNames = "xyzw";

// {0} and {1} stand for the sources. A formula gives a vec4, or a vec3 where the mask has to be xyz.
std::string_view formulaOf(Opcode opcode) {
  switch (opcode) {
    case Opcode::mov: return "{0}";
    case Opcode::add: return "{0} + {1}";
    case Opcode::sub: return "{0} - {1}";
    case Opcode::mul: return "{0} * {1}";
    case Opcode::div: return "{0} / {1}";
    case Opcode::rcp: return "1.0 / {0}";
    case Opcode::min: return "min({0}, {1})";
    case Opcode::max: return "max({0}, {1})";
    case Opcode::frc: return "fract({0})";
    case Opcode::sqt: return "sqrt({0})";
    case Opcode::rsq: return "inversesqrt({0})";
    case Opcode::pow: return "pow(abs({0}), {1})";
    case Opcode::log: return "log2({0})";
    case Opcode::exp: return "exp2({0})";
    case Opcode::nrm: return "normalize({0}.xyz)";
    case Opcode::sin: return "sin({0})";
    case Opcode::cos: return "cos({0})";
    case Opcode::crs: return "cross({0}.xyz, {1}.xyz)";
    case Opcode::dp3: return "vec4(dot({0}.xyz, {1}.xyz))";
    case Opcode::dp4: return "vec4(dot({0}, {1}))";
    case Opcode::abs: return "abs({0})";
    case Opcode::neg: return "-{0}";
    case Opcode::sat: return "clamp({0}, 0.0, 1.0)";
    case Opcode::ddx: return "dFdx({0})";
    case Opcode::ddy: return "dFdy({0})";
    case Opcode::sge: return "vec4(greaterThanEqual({0}, {1}))";
    case Opcode::slt: return "vec4(lessThan({0}, {1}))";
    case Opcode::seq: return "vec4(equal({0}, {1}))";
    case Opcode::sne: return "vec4(notEqual({0}, {1}))";
    // One row of a matrix.
    case Opcode::m33: return "dot({0}.xyz, {1}.xyz)";
    case Opcode::m34:
    case Opcode::m44: return "dot({0}, {1})";
    // Statements.
    case Opcode::ife: return "if ({0}.x == {1}.x) {{";
    case Opcode::ine: return "if ({0}.x != {1}.x) {{";
    case Opcode::ifg: return "if ({0}.x > {1}.x) {{";
    case Opcode::ifl: return "if ({0}.x < {1}.x) {{";
    case Opcode::els: return "}} else {{";
    case Opcode::eif: return "}}";
    case Opcode::kil: return "discarded = discarded || {0}.x < 0.0;";
    case Opcode::tex:
    case Opcode::tld:
    case Opcode::ted:
    case Opcode::sgn: break;
  }
  agal::unexpectedOpcode(opcode);
}

bool needsNeighbours(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  return opcode == Opcode::ddx || opcode == Opcode::ddy || opcode == Opcode::tex;
}

class Translator {
 public:
  explicit Translator(const agal::Program& program)
      : program_(program),
        usage_(agal::usageOf(program)),
        vertex_(program.type == ProgramType::vertex),
        packed_(vertex_ ? std::vector<int>() : packedConstants(program)) {}

  std::string translate(ClipDepth clipDepth) {
    // Derivatives are undefined once a neighbour has been discarded, so that waits until none is left to
    // take.
    const auto& instructions = program_.instructions;
    auto derivativesLeft = std::count_if(instructions.begin(), instructions.end(), needsNeighbours);
    bool discardDue = false;
    for (const Instruction& instruction : instructions) {
      addStatement(instruction);
      derivativesLeft -= needsNeighbours(instruction) ? 1 : 0;
      discardDue = discardDue || instruction.opcode == Opcode::kil;
      if (discardDue && derivativesLeft == 0 && nesting_ == 0) {
        body_ += "  if (discarded) discard;\n";
        discardDue = false;
      }
    }
    return fmt::format(
        "#version 300 es\nprecision highp float;\nprecision highp int;\n{}void main() {{\n{}{}{}{}}}\n",
        declarations(), locals(), hoistedReads_, body_, ending(clipDepth));
  }

 private:
  std::string nameOf(agal::Register reg) {
    switch (reg.type) {
      case RegisterType::attribute: return fmt::format("va{}", reg.number);
      case RegisterType::constant:
        if (vertex_) return fmt::format("vc[{}]", reg.number);
        return fmt::format("fc[{}]",
                           std::lower_bound(packed_.begin(), packed_.end(), reg.number) - packed_.begin());
      case RegisterType::temporary: temporaries_.insert(reg.number); return fmt::format("t{}", reg.number);
      case RegisterType::output: return vertex_ ? "op" : fmt::format("oc{}", reg.number);
      case RegisterType::varying: return fmt::format("v{}", reg.number);
      case RegisterType::sampler: return fmt::format("s{}", reg.number);
      case RegisterType::depthOutput: return "od";
      case RegisterType::instanceId: return "vec4(float(gl_InstanceID))";
    }
    return {};
  }

  std::string read(const agal::Source& source, int row = 0) {
    std::string text;
    if (source.indirect) {
      text = fmt::format("indirect({}.{}, {}.0)", nameOf(source.reg), kLaneNames[source.indexComponent],
                         source.offset + row);
    } else {
      text = nameOf({source.reg.type, source.reg.number + row});
    }
    if (source.swizzle == agal::kNoSwizzle) return text;
    text += '.';
    for (int lane = 0; lane < 4; ++lane) text += kLaneNames[source.component(lane)];
    return text;
  }

  std::string applyFormula(const Instruction& instruction, int row = 0) {
    const int sourceCount = agal::infoOf(instruction.opcode).sourceCount;
    const std::string a = sourceCount > 0 ? read(instruction.a) : "";
    const std::string b = sourceCount > 1 ? read(instruction.b, row) : "";
    return fmt::format(fmt::runtime(formulaOf(instruction.opcode)), a, b);
  }

  std::string textureRead(const Instruction& instruction) {
    const agal::Sampler& sampler = instruction.sampler;
    std::string arguments = fmt::format("s{}, {}.{}", sampler.number, read(instruction.a),
                                        sampler.dimension == agal::Dimension::cube ? "xyz" : "xy");
    if (vertex_ || sampler.biasEighths != 0) arguments += fmt::format(", {:.3f}", sampler.biasEighths / 8.0);
    std::string call = fmt::format("{}({})", vertex_ ? "textureLod" : "texture", arguments);
    if (vertex_ || nesting_ == 0) return call;

    // Derivatives are undefined in a branch too. There the coordinates are a varying, so the read can move.
    std::string texel = fmt::format("texel{}", hoistedCount_++);
    hoistedReads_ += fmt::format("  vec4 {} = {};\n", texel, call);
    return texel;
  }

  std::string valueOf(const Instruction& instruction) {
    const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
    if (info.has(agal::samples)) return textureRead(instruction);
    if (!info.isMatrix()) return applyFormula(instruction);
    std::vector<std::string> products(info.rows);
    for (int row = 0; row < info.rows; ++row) products[row] = applyFormula(instruction, row);
    return fmt::format("vec{}({})", info.rows, fmt::join(products, ", "));
  }

  std::string assignment(const Instruction& instruction) {
    std::string mask;
    for (int lane = 0; lane < 4; ++lane) {
      if (instruction.destination.writes(lane)) mask += kLaneNames[lane];
    }
    const std::string value = valueOf(instruction);
    const std::string destination = nameOf(instruction.destination.reg);
    if (mask.size() == 4) return fmt::format("{} = {};", destination, value);
    return fmt::format("{0}.{1} = ({2}).{1};", destination, mask, value);
  }

  void addStatement(const Instruction& instruction) {
    const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
    const bool switches = instruction.opcode == Opcode::els;
    if (switches || instruction.opcode == Opcode::eif) --nesting_;
    body_.append(2 + 2 * nesting_, ' ');
    body_ += (info.has(agal::noDestination) ? applyFormula(instruction) : assignment(instruction)) + '\n';
    if (switches || info.has(agal::opensBlock)) ++nesting_;
  }

  // `line` once for each register in the set, with {0} for its number.
  template <std::size_t kCount>
  static std::string forEach(const std::bitset<kCount>& registers, std::string_view line) {
    std::string text;
    for (std::size_t number = 0; number < kCount; ++number) {
      if (registers[number]) text += fmt::format(fmt::runtime(line), number);
    }
    return text;
  }

  std::string declarations() const {
    std::string text = forEach(usage_.attributes, "layout(location = {0}) in vec4 va{0};\n") +
                       forEach(usage_.varyings, vertex_ ? "out vec4 v{0};\n" : "in vec4 v{0};\n") +
                       forEach(usage_.colourOutputs, "layout(location = {0}) out vec4 oc{0};\n");
    for (const auto& sampler : usage_.samplers) {
      if (!sampler) continue;
      const bool cube = sampler->dimension == agal::Dimension::cube;
      text += fmt::format("uniform highp sampler{} s{};\n", cube ? "Cube" : "2D", sampler->number);
    }
    if (!packed_.empty()) text += fmt::format("uniform vec4 fc[{}];\n", packed_.size());
    if (vertex_) text += "invariant gl_Position;\n";
    if (vertex_ && usage_.constantCount > 0) {
      text += fmt::format("uniform vec4 vc[{}];\n", usage_.constantCount);
      text +=
          "vec4 indirect(float index, float offset) {\n"
          "  float number = roundEven(index) + offset;\n"
          "  bool inside = number >= 0.0 && number < float(vc.length());\n"
          "  vec4 value = vc[inside ? int(number) : 0];\n"
          "  return inside ? value : vec4(0.0);\n"
          "}\n";
    }
    return text;
  }

  // A matrix's later rows, and a varying that only one branch writes, may be read unwritten.
  std::string locals() const {
    std::string text;
    for (const int number : temporaries_) text += fmt::format("  vec4 t{} = vec4(0.0);\n", number);
    if (vertex_) text += "  vec4 op;\n" + forEach(usage_.varyings, "  v{0} = vec4(0.0);\n");
    if (usage_.writesDepth) text += "  vec4 od;\n";
    if (usage_.discards) text += "  bool discarded = false;\n";
    return text;
  }

  std::string ending(ClipDepth clipDepth) const {
    if (!vertex_) return usage_.writesDepth ? "  gl_FragDepth = od.x;\n" : "";
    return fmt::format("  gl_Position = vec4(op.x, -op.y, {}, op.w);\n",
                       clipDepth == ClipDepth::zeroToOne ? "op.z" : "2.0 * op.z - op.w");
  }

  const agal::Program& program_;
  agal::Usage usage_;
  bool vertex_;
  std::vector<int> packed_;
  int nesting_ = 0;
  int hoistedCount_ = 0;
  std::set<int> temporaries_;
  std::string hoistedReads_;
  std::string body_;
};

}  // namespace

std::vector<int> packedConstants(const agal::Program& fragmentProgram) {
  std::set<int> numbers;
  const auto note = [&](const agal::Source& source, int rows) {
    if (source.reg.type != RegisterType::constant) return;
    for (int row = 0; row < rows; ++row) numbers.insert(source.reg.number + row);
  };
  for (const Instruction& instruction : fragmentProgram.instructions) {
    note(instruction.a, 1);
    note(instruction.b, agal::infoOf(instruction.opcode).rows);
  }
  return {numbers.begin(), numbers.end()};
}

std::string toGlsl(const agal::Program& program, ClipDepth clipDepth) {
  return Translator(program).translate(clipDepth);
}

}  // namespace s3dref::backends::gl
