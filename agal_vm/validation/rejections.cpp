#include "agal_vm/validation/rejections.h"

#include <fmt/format.h>

#include "agal_vm/validation/validator.h"

namespace s3dref::agal {
namespace {

// Flash Player's wording, slips included.
std::string_view wordingOf(Fault fault) {
  switch (fault) {
    case Fault::tooShort: return "{failed} Program size below minimum length for {program} program.";
    case Fault::badMagic: return "{failed} Not an AGAL program. Wrong magic byte for {program} program.";
    case Fault::badVersion:
      return "{failed} Bad AGAL version for {program} program. Current version is {value}.";
    case Fault::badTypeTag: return "{failed} Bad AGAL program type identifier for {program} program.";
    case Fault::badType:
      return "{failed} Shader type must be either fragment or vertex for {program} program.";
    case Fault::opcodeOutOfRange: return "{failed} Invalid opcode, value out of range: {value} at {token}.";
    case Fault::opcodeNotImplemented:
      return "{failed} Invalid opcode, {opcode} is not implemented in this version at {token}.";
    case Fault::fragmentOpcode:
      return "{failed} Opcode {opcode} only allowed in fragment programs at {token}.";
    case Fault::nestingUnderflow:
      return "{failed} Block nesting underflow - EIF without opening IF condition. At {token}.";
    case Fault::nestingOverflow:
      return "{failed} Block nesting overflow. Too many nested IF blocks. At {token}.";
    case Fault::constantSources:
      return "{failed} Bad AGAL source operands. Both are constants (this must be precomputed) at {token}.";
    case Fault::unusedDestination:
      return "{failed} Opcode {opcode} destination operand must be all zero at {token}.";
    case Fault::maskNotXyz:
      return "{failed} The destination operand for the {opcode} instruction must mask w (use .xyz or less) "
             "at {token}.";
    case Fault::tooManyTokens: return "{failed} Too many tokens ({value}) for {program} program.";
    case Fault::notFragmentProgram: return "Fragment shader type is not fragment.";
    case Fault::notVertexProgram: return "Vertex shader type is not vertex.";
    case Fault::varyingUnwritten:
      return "AGAL linkage: Varying {value} is read in the fragment shader but not written to by the vertex "
             "shader.";
    case Fault::varyingPartial:
      return "AGAL linkage: Varying {value} is only partially written to. Must write all four components.";
    case Fault::colourUnwritten: return "AGAL linkage: Fragment output needs to write to all components.";
    case Fault::positionUnwritten: return "AGAL linkage: Vertex output needs to write to all components.";
    case Fault::unusedSource: return "{failed} Unused operand is not set to zero {where}.";
    case Fault::samplerInVertexProgram:
      return "{failed} Sampler registers only allowed in fragment programs {where}.";
    case Fault::samplerMisplaced:
      return "{failed} Sampler register only allowed as second operand in texture instructions {where}.";
    case Fault::indirectInFragmentProgram:
      return "{failed} Indirect addressing only allowed in vertex programs {where}.";
    case Fault::indirectNotConstant:
      return "{failed} Indirect addressing only allowed into constant registers {where}.";
    case Fault::indirectCoordinates:
      return "{failed} Indirect addressing not allowed for this operand in this instruction {where}.";
    case Fault::badIndexType:
      return "{failed} Indirect source type must be attribute, constant or temporary {where}.";
    case Fault::indirectFieldsSet:
      return "{failed} Indirect addressing fields must be zero for direct addressing {where}.";
    case Fault::varyingRead:
      return "{failed} Varying registers can only be read in fragment programs {where}.";
    case Fault::attributeRead:
      return "{failed} Attribute registers can only be read in vertex programs {where}.";
    case Fault::outputRead: return "{failed} Can not read from output register {where}.";
    case Fault::temporaryUnwritten:
      return "{failed} Temporary register read without being written to {where}.";
    case Fault::componentUnwritten:
      return "{failed} Temporary register component read without being written to {where}.";
    case Fault::samplerWritten: return "{failed} Sampler registers can not be written to {where}.";
    case Fault::varyingWritten:
      return "{failed} Varying registers can only be written in vertex programs {where}.";
    case Fault::attributeWritten: return "{failed} Attribute registers can not be written to {where}.";
    case Fault::constantWritten: return "{failed} Constant registers can not be written to {where}.";
    case Fault::emptyMask: return "{failed} Destination writemask is zero {where}.";
    case Fault::reservedBits: return "{failed} Reserve bits should be zero {where}.";
    case Fault::unknownRegisterType: return "{failed} Unknown register type {where}.";
    case Fault::samplerRange: return "{failed} Sampler register index out of bounds {where}.";
    case Fault::varyingRange: return "{failed} Varying register index out of bounds {where}.";
    case Fault::attributeRange: return "{failed} Attribute register index out of bounds {where}.";
    case Fault::constantRange: return "{failed} Constant register index out of bounds {where}.";
    case Fault::outputRange: return "{failed} Output register index out of bounds {where}.";
    case Fault::temporaryRange: return "{failed} Temporary register index out of bounds {where}.";
    case Fault::cubeWraps: return "{failed} Cube map samplers must set wrapping to clamp mode {where}.";
    case Fault::badDimension: return "{failed} Unknown sampler dimension {value} {where}.";
    case Fault::badFilter: return "{failed} Unknown filter mode in sampler: {value} {where}.";
    case Fault::badMipmap: return "{failed} Unknown mipmap mode in sampler: {value} {where}.";
    case Fault::badWrap: return "{failed} Unknown wrapping mode in sampler: {value} {where}.";
    case Fault::badSpecialFlag: return "{failed} Unknown special flag used in sampler: {value} {where}.";
    case Fault::matrixSwizzled: return "You can not swizzle second operand for {opcode} at {token}.";
    case Fault::samplerMissing:
      return "{failed} Sampler register must be used for second operand in texture instructions {where}.";
    case Fault::samplerConflict:
      return "{failed} Second use of sampler register needs to specify the exact same properties. At "
             "{token}.";
    case Fault::colourMasked:
      return "The output color register can not use a write mask. All components must be written.";
    case Fault::swizzleNotScalar:
      return "{failed} Source swizzle must be scalar (one of: xxxx, yyyy, zzzz, wwww) {where}.";
    case Fault::versionAboveProfile:
      return "The requested AGAL version ({value}) is not valid under the Context3D profile. For example "
             "AGAL version 2 requires standard profile.";
    case Fault::version2Opcode:
      return "{failed} Opcode {opcode} requires AGAL version to be at least 2, at {token}.";
    case Fault::blockLeftOpen: return "{failed} Open conditional block at end of {program} program.";
    case Fault::computedCoordinatesInBlock:
      return "{failed} TEX instructions in an if block can not use computed texture coordinates. Either use "
             "interpolated texture coordinates or use the TED instruction instead. At {token}.";
    case Fault::derivativeInBlock:
      return "{failed} DDX and DDY opcodes are not allowed inside conditional blocks. At {token}.";
    case Fault::colourWrittenTwice: return "{failed} Color output written to multiple times. At {token}.";
    case Fault::emptyBranch: return "{failed} Empty conditional branch in AGAL of {program} program.";
    case Fault::depthOutputRange: return "{failed} Depth output register index out of bounds {where}.";
    case Fault::depthInVertexProgram:
      return "{failed} Depth output register is only available in fragment programs.";
    case Fault::outputInBlock: return "{failed} Output registers can not be written inside conditionals.";
    case Fault::strayElse: return "{failed} Broken else chain.";
    case Fault::depthMask: return "{failed} Depth output must set only x as a write mask. At {token}.";
    case Fault::versionsDiffer: return "{failed} Vertex and fragment program need to have the same version.";
    case Fault::constantCondition:
      return "{failed} Conditional source are exactly the same, condition is constant. At {token}.";
    case Fault::colourGap: return "{failed} Non-consecutive slots are not allowed.";
    case Fault::instanceIdWritten: return "{failed} Instance id register can not be written to {where}.";
    case Fault::instanceIdInFragmentProgram:
      return "Instance id register can only be read in the vertex shader.";
    case Fault::vertexOpcode: return "{failed} Opcode {opcode} only allowed in vertex programs at {token}.";
    case Fault::anisotropicVertexSampler:
      return "{failed} Anistropic Filter is not allowed in Vertex Texture Sampler.";
  }
  return "";
}

}  // namespace

std::string Site::describe(Fault fault, std::size_t value) const {
  const std::string whichToken = fmt::format("token {} of {} program", token, program);
  const std::string where = fmt::format("for {} at {}", operand, whichToken);
  return fmt::format(fmt::runtime(wordingOf(fault)), fmt::arg("failed", "AGAL validation failed:"),
                     fmt::arg("program", program), fmt::arg("token", whichToken), fmt::arg("where", where),
                     fmt::arg("opcode", opcode), fmt::arg("value", value));
}

void Site::reject(Fault fault, std::size_t value) const {
  throw Rejection(static_cast<int>(fault), describe(fault, value));
}

}  // namespace s3dref::agal
