#include "agal_vm/validation/token_checker.h"

#include <string>
#include <utility>

namespace s3dref::agal {
namespace {

constexpr std::uint64_t kDestinationBits =
    field::kNumber.mask() | field::kMask.mask() | field::kDestinationType.mask();
constexpr std::uint64_t kIndirectBits =
    field::kOffset.mask() | field::kIndexType.mask() | field::kIndexComponent.mask();
constexpr std::uint64_t kSourceBits = field::kNumber.mask() | field::kSwizzle.mask() |
                                      field::kSourceType.mask() | field::kIndirect.mask() | kIndirectBits;

RegisterType typeOfSource(std::uint64_t operand) {
  return static_cast<RegisterType>(field::kSourceType.of(operand));
}

// Flash counts all four lanes of a swizzle as read, whatever the opcode and the mask.
std::uint8_t componentsNamed(const Source& source) {
  std::uint8_t components = 0;
  for (int lane = 0; lane < 4; ++lane) components |= 1 << source.component(lane);
  return components;
}

bool isScalar(const Source& source) { return componentsNamed(source) == 1 << source.component(0); }

}  // namespace

void TokenChecker::check(const Token& token) {
  ++site_.token;
  const OpcodeInfo& info = checkOpcode(token.opcode);
  checkNesting(info);
  checkSource(info, 1, token.source1);
  checkSource(info, 2, token.source2);
  checkSourcesTogether(info, token);
  checkDestination(info, token.destination);
  if (info.has(samples)) checkSamplerAgrees(token.source2);
}

Interface TokenChecker::finish() const {
  site_.require(blocks_.empty(), Fault::blockLeftOpen);
  return interface_;
}

const OpcodeInfo& TokenChecker::checkOpcode(std::uint32_t code) {
  site_.require(code <= static_cast<std::uint32_t>(Opcode::tld), Fault::opcodeOutOfRange, code);
  const OpcodeInfo* info = findOpcode(code);
  if (info == nullptr) {
    Site{site_.program, site_.token, std::to_string(code)}.reject(Fault::opcodeNotImplemented);
  }
  site_.opcode = info->name;
  site_.require(!info->has(notImplemented), Fault::opcodeNotImplemented);
  if (info->has(fragmentOnly)) site_.require(!inVertexProgram(), Fault::fragmentOpcode);
  if (info->has(sinceVersion2)) site_.require(limits_.version >= 2, Fault::version2Opcode);
  if (info->has(vertexOnly)) site_.require(inVertexProgram(), Fault::vertexOpcode);
  return *info;
}

void TokenChecker::checkNesting(const OpcodeInfo& info) {
  if (info.has(opensBlock)) {
    site_.require(blocks_.size() < kMaxNesting, Fault::nestingOverflow);
    blocks_.push_back({written_, site_.token + 1});
  } else if (info.opcode == Opcode::els) {
    site_.require(!blocks_.empty() && !blocks_.back().inElse, Fault::strayElse);
    Block& block = blocks_.back();
    site_.require(site_.token > block.branchStart, Fault::emptyBranch);
    std::swap(written_, block.otherPath);
    block.branchStart = site_.token + 1;
    block.inElse = true;
  } else if (info.opcode == Opcode::eif) {
    site_.require(!blocks_.empty(), Fault::nestingUnderflow);
    const Block& block = blocks_.back();
    site_.require(site_.token > block.branchStart, Fault::emptyBranch);
    written_.registers &= block.otherPath.registers;
    for (int i = 0; i < kMaxTemporaries; ++i) written_.components[i] &= block.otherPath.components[i];
    blocks_.pop_back();
  } else if (info.opcode == Opcode::ddx || info.opcode == Opcode::ddy) {
    site_.require(blocks_.empty(), Fault::derivativeInBlock);
  }
}

void TokenChecker::checkSource(const OpcodeInfo& info, int position, std::uint64_t operand) {
  site_.operand = position == 1 ? "source operand 1" : "source operand 2";
  if (position > info.sourceCount) return site_.require(operand == 0, Fault::unusedSource);

  const bool samplerExpected = info.has(samples) && position == 2;
  if (typeOfSource(operand) == RegisterType::sampler) return checkSampler(operand, samplerExpected);
  site_.require(!samplerExpected, Fault::samplerMissing);
  site_.require((operand & ~kSourceBits) == 0, Fault::reservedBits);

  const Source source = decodeSource(operand);
  const int rows = position == 2 ? info.rows : 1;
  if (source.indirect) {
    checkIndirect(info, operand);
  } else {
    site_.require((operand & kIndirectBits) == 0, Fault::indirectFieldsSet);
    checkRange(source.reg, rows);
    site_.require(source.reg.type != RegisterType::depthOutput, Fault::unknownRegisterType);
  }
  if (info.has(scalarSources)) site_.require(isScalar(source), Fault::swizzleNotScalar);
  if (!source.indirect) checkRead(source, rows);
}

void TokenChecker::checkSampler(std::uint64_t operand, bool expected) const {
  const Sampler sampler = decodeSampler(operand);
  checkRange({RegisterType::sampler, sampler.number});
  if (inVertexProgram()) site_.require(limits_.vertexSamplers > 0, Fault::samplerInVertexProgram);
  site_.require(expected, Fault::samplerMisplaced);

  const SamplerState& state = sampler.state;
  const int special = field::kSpecial.of(operand);
  site_.require(sampler.dimension <= Dimension::cube, Fault::badDimension, field::kDimension.of(operand));
  if (sampler.dimension == Dimension::cube) site_.require(state.wrap == WrapMode::clamp, Fault::cubeWraps);
  site_.require(state.filter <= TextureFilter::anisotropic16x, Fault::badFilter, field::kFilter.of(operand));
  site_.require(state.mipFilter <= MipFilter::miplinear, Fault::badMipmap, field::kMipmap.of(operand));
  site_.require(state.wrap <= WrapMode::repeat_u_clamp_v, Fault::badWrap, field::kWrap.of(operand));
  site_.require((special & ~kIgnoreSamplerFlag) == 0, Fault::badSpecialFlag, special);
  if (inVertexProgram()) {
    site_.require(state.filter <= TextureFilter::linear, Fault::anisotropicVertexSampler);
  }
}

void TokenChecker::checkIndirect(const OpcodeInfo& info, std::uint64_t operand) const {
  site_.require(inVertexProgram(), Fault::indirectInFragmentProgram);
  site_.require(typeOfSource(operand) == RegisterType::constant, Fault::indirectNotConstant);
  site_.require(!info.has(samples), Fault::indirectCoordinates);

  const Source source = decodeSource(operand);
  const RegisterType type = source.reg.type;
  checkRange(source.reg);
  site_.require(type <= RegisterType::temporary || (type == RegisterType::instanceId && limits_.version >= 3),
                Fault::badIndexType);
  if (type == RegisterType::temporary) checkWritten(source.reg.number, 1 << source.indexComponent);
}

void TokenChecker::checkRead(const Source& source, int rows) {
  switch (source.reg.type) {
    case RegisterType::varying:
      site_.require(!inVertexProgram(), Fault::varyingRead);
      for (int row = 0; row < rows; ++row) {
        interface_.varyings[source.reg.number + row] |= componentsNamed(source);
      }
      break;
    case RegisterType::attribute: site_.require(inVertexProgram(), Fault::attributeRead); break;
    case RegisterType::output: site_.reject(Fault::outputRead);
    // Flash looks only at the first row of a matrix.
    case RegisterType::temporary: checkWritten(source.reg.number, componentsNamed(source)); break;
    case RegisterType::instanceId:
      site_.require(inVertexProgram(), Fault::instanceIdInFragmentProgram);
      break;
    case RegisterType::constant:
    case RegisterType::sampler:
    case RegisterType::depthOutput: break;
  }
}

void TokenChecker::checkWritten(int temporary, int components) const {
  site_.require(written_.registers[temporary], Fault::temporaryUnwritten);
  site_.require((components & ~written_.components[temporary]) == 0, Fault::componentUnwritten);
}

void TokenChecker::checkRange(Register reg, int rows) const {
  constexpr std::array kFaultByType{Fault::attributeRange,  Fault::constantRange, Fault::temporaryRange,
                                    Fault::outputRange,     Fault::varyingRange,  Fault::samplerRange,
                                    Fault::depthOutputRange};
  // Flash has no error for the number of iid, and Adobe's assembler emits iid3 for vc[iid.x+3].
  if (reg.type == RegisterType::instanceId) return;
  site_.require(reg.type < RegisterType::instanceId, Fault::unknownRegisterType);

  int count = limits_.count(reg.type, type_);
  if (reg.type == RegisterType::sampler && count == 0) count = limits_.fragmentSamplers;  // refused later
  site_.require(reg.number + rows <= count, kFaultByType[static_cast<int>(reg.type)]);
}

void TokenChecker::checkSourcesTogether(const OpcodeInfo& info, const Token& token) const {
  const bool firstIsConstant = typeOfSource(token.source1) == RegisterType::constant;
  const bool secondIsConstant = typeOfSource(token.source2) == RegisterType::constant;
  if (info.has(opensBlock)) {
    site_.require(token.source1 != token.source2, Fault::constantCondition);
  } else if (firstIsConstant && info.opcode != Opcode::mov) {
    site_.require(info.sourceCount == 2 && !secondIsConstant, Fault::constantSources);
  }
  if (info.isMatrix()) site_.require(field::kSwizzle.of(token.source2) == kNoSwizzle, Fault::matrixSwizzled);
  if (info.opcode == Opcode::tex && !blocks_.empty()) {
    site_.require(typeOfSource(token.source1) == RegisterType::varying, Fault::computedCoordinatesInBlock);
  }
}

void TokenChecker::checkDestination(const OpcodeInfo& info, std::uint32_t operand) {
  site_.operand = "destination operand";
  if (info.has(noDestination)) return site_.require(operand == 0, Fault::unusedDestination);

  const Destination destination = decodeDestination(operand);
  if (destination.reg.type == RegisterType::depthOutput) {
    site_.require(!inVertexProgram(), Fault::depthInVertexProgram);
  }
  checkRange(destination.reg);
  site_.require((operand & ~kDestinationBits) == 0, Fault::reservedBits);
  checkWrite(destination);
  site_.require(destination.mask != 0, Fault::emptyMask);
  if (info.has(writesXyz)) site_.require(destination.mask == 0b0111, Fault::maskNotXyz);
}

void TokenChecker::checkWrite(const Destination& destination) {
  const int number = destination.reg.number;
  switch (destination.reg.type) {
    case RegisterType::sampler: site_.reject(Fault::samplerWritten);
    case RegisterType::attribute: site_.reject(Fault::attributeWritten);
    case RegisterType::constant: site_.reject(Fault::constantWritten);
    case RegisterType::instanceId: site_.reject(Fault::instanceIdWritten);
    case RegisterType::temporary:
      written_.registers.set(number);
      written_.components[number] |= destination.mask;
      break;
    case RegisterType::varying:
      site_.require(inVertexProgram(), Fault::varyingWritten);
      interface_.varyings[number] |= destination.mask;
      break;
    case RegisterType::output:
      site_.require(inVertexProgram() || destination.mask == kFullMask, Fault::colourMasked);
      site_.require(blocks_.empty(), Fault::outputInBlock);
      site_.require(inVertexProgram() || interface_.outputs[number] == 0, Fault::colourWrittenTwice);
      interface_.outputs[number] |= destination.mask;
      break;
    case RegisterType::depthOutput:
      site_.require(destination.mask == 0b0001, Fault::depthMask);
      site_.require(blocks_.empty(), Fault::outputInBlock);
      break;
  }
}

void TokenChecker::checkSamplerAgrees(std::uint64_t operand) {
  std::optional<std::uint64_t>& earlier = samplers_[field::kNumber.of(operand)];
  site_.require(earlier.value_or(operand) == operand, Fault::samplerConflict);
  earlier = operand;
}

}  // namespace s3dref::agal
