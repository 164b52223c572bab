#include "agal_vm/bytecode.h"

#include <algorithm>

#include "agal_vm/opcodes.h"

namespace s3dref::agal {
namespace {

template <class Word>
Word readLittleEndian(std::span<const std::uint8_t> bytes, std::size_t offset) {
  Word word = 0;
  for (std::size_t i = 0; i < sizeof word; ++i) word |= Word{bytes[offset + i]} << (8 * i);
  return word;
}

template <class Word>
void appendLittleEndian(std::vector<std::uint8_t>& bytes, Word word) {
  for (std::size_t i = 0; i < sizeof word; ++i) bytes.push_back(static_cast<std::uint8_t>(word >> (8 * i)));
}

int signedByte(int byte) { return byte < 128 ? byte : byte - 256; }

}  // namespace

Header readHeader(std::span<const std::uint8_t> bytecode) {
  return {bytecode[0], readLittleEndian<std::uint32_t>(bytecode, 1), bytecode[5], bytecode[6]};
}

std::size_t tokenCount(std::span<const std::uint8_t> bytecode) {
  return (bytecode.size() - kHeaderBytes) / kTokenBytes;
}

Token readToken(std::span<const std::uint8_t> bytecode, std::size_t index) {
  const auto bytes = bytecode.subspan(kHeaderBytes + index * kTokenBytes, kTokenBytes);
  return {readLittleEndian<std::uint32_t>(bytes, 0), readLittleEndian<std::uint32_t>(bytes, 4),
          readLittleEndian<std::uint64_t>(bytes, 8), readLittleEndian<std::uint64_t>(bytes, 16)};
}

std::vector<std::uint8_t> writeHeader(ProgramType type, std::uint32_t version) {
  std::vector<std::uint8_t> bytecode{kMagic};
  appendLittleEndian(bytecode, version);
  bytecode.push_back(kTypeTag);
  bytecode.push_back(static_cast<std::uint8_t>(type));
  return bytecode;
}

void appendToken(std::vector<std::uint8_t>& bytecode, const Token& token) {
  appendLittleEndian(bytecode, token.opcode);
  appendLittleEndian(bytecode, token.destination);
  appendLittleEndian(bytecode, token.source1);
  appendLittleEndian(bytecode, token.source2);
}

Destination decodeDestination(std::uint32_t operand) {
  return {{static_cast<RegisterType>(field::kDestinationType.of(operand)), field::kNumber.of(operand)},
          static_cast<std::uint8_t>(field::kMask.of(operand))};
}

Source decodeSource(std::uint64_t operand) {
  Source source;
  source.indirect = field::kIndirect.of(operand) != 0;
  const Field type = source.indirect ? field::kIndexType : field::kSourceType;
  source.reg = {static_cast<RegisterType>(type.of(operand)), field::kNumber.of(operand)};
  source.swizzle = static_cast<std::uint8_t>(field::kSwizzle.of(operand));
  source.indexComponent = field::kIndexComponent.of(operand);
  source.offset = signedByte(field::kOffset.of(operand));
  return source;
}

Sampler decodeSampler(std::uint64_t operand) {
  Sampler sampler;
  sampler.number = field::kNumber.of(operand);
  sampler.biasEighths = signedByte(field::kBias.of(operand));
  sampler.format = static_cast<SamplerFormat>(field::kFormat.of(operand));
  sampler.dimension = static_cast<Dimension>(field::kDimension.of(operand));
  sampler.state.wrap = static_cast<WrapMode>(field::kWrap.of(operand));
  sampler.state.filter = static_cast<TextureFilter>(field::kFilter.of(operand));
  sampler.state.mipFilter = static_cast<MipFilter>(field::kMipmap.of(operand));
  sampler.ignoreSampler = (field::kSpecial.of(operand) & kIgnoreSamplerFlag) != 0;
  return sampler;
}

Instruction decode(const Token& token) {
  Instruction instruction;
  instruction.opcode = static_cast<Opcode>(token.opcode);
  const OpcodeInfo& info = infoOf(instruction.opcode);
  if (!info.has(noDestination)) instruction.destination = decodeDestination(token.destination);
  if (info.sourceCount >= 1) instruction.a = decodeSource(token.source1);
  if (info.has(samples)) {
    instruction.sampler = decodeSampler(token.source2);
  } else if (info.sourceCount == 2) {
    instruction.b = decodeSource(token.source2);
  }
  return instruction;
}

Program decode(std::span<const std::uint8_t> bytecode) {
  const Header header = readHeader(bytecode);
  Program program;
  program.type = static_cast<ProgramType>(header.type);
  program.version = std::max(1, static_cast<int>(header.version));  // the player runs 0 as 1
  for (std::size_t i = 0; i < tokenCount(bytecode); ++i) {
    program.instructions.push_back(decode(readToken(bytecode, i)));
  }
  return program;
}

std::uint32_t encode(const Destination& destination) {
  return static_cast<std::uint32_t>(field::kNumber.holding(destination.reg.number) |
                                    field::kMask.holding(destination.mask) |
                                    field::kDestinationType.holding(destination.reg.type));
}

std::uint64_t encode(const Source& source) {
  const std::uint64_t common =
      field::kNumber.holding(source.reg.number) | field::kSwizzle.holding(source.swizzle);
  if (!source.indirect) return common | field::kSourceType.holding(source.reg.type);
  return common | field::kIndirect.holding(1) | field::kSourceType.holding(RegisterType::constant) |
         field::kIndexType.holding(source.reg.type) | field::kIndexComponent.holding(source.indexComponent) |
         field::kOffset.holding(source.offset);
}

std::uint64_t encode(const Sampler& sampler) {
  return field::kNumber.holding(sampler.number) | field::kBias.holding(sampler.biasEighths) |
         field::kSourceType.holding(RegisterType::sampler) | field::kFormat.holding(sampler.format) |
         field::kDimension.holding(sampler.dimension) |
         field::kSpecial.holding(sampler.ignoreSampler ? kIgnoreSamplerFlag : 0) |
         field::kWrap.holding(sampler.state.wrap) | field::kMipmap.holding(sampler.state.mipFilter) |
         field::kFilter.holding(sampler.state.filter);
}

Token encode(const Instruction& instruction) {
  const OpcodeInfo& info = infoOf(instruction.opcode);
  Token token;
  token.opcode = static_cast<std::uint32_t>(instruction.opcode);
  if (!info.has(noDestination)) token.destination = encode(instruction.destination);
  if (info.sourceCount >= 1) token.source1 = encode(instruction.a);
  if (info.sourceCount == 2) {
    token.source2 = info.has(samples) ? encode(instruction.sampler) : encode(instruction.b);
  }
  return token;
}

std::vector<std::uint8_t> encode(const Program& program) {
  std::vector<std::uint8_t> bytecode = writeHeader(program.type, program.version);
  for (const Instruction& instruction : program.instructions) appendToken(bytecode, encode(instruction));
  return bytecode;
}

}  // namespace s3dref::agal
