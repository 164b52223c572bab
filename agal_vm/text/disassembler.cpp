#include "agal_vm/text/disassembler.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "agal_vm/limits.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/text/cursor.h"
#include "agal_vm/text/heading.h"
#include "agal_vm/text/vocabulary.h"
#include "s3dref/agal.h"

namespace s3dref::agal {
namespace {

std::string registerText(Register reg, ProgramType program) {
  const RegisterName* best = nullptr;
  for (const RegisterName& name : kRegisterNames) {
    if (name.type != reg.type) continue;
    if (best == nullptr || (!best->suits(program) && name.suits(program))) best = &name;
  }
  if (best == nullptr) return fmt::format("?{}", reg.number);
  const bool single = reg.type == RegisterType::output || reg.type >= RegisterType::depthOutput;
  return single && reg.number == 0 ? std::string(best->name) : fmt::format("{}{}", best->name, reg.number);
}

std::string destinationText(const Destination& destination, ProgramType program) {
  std::string text = registerText(destination.reg, program);
  if (destination.mask == kFullMask) return text;
  text += '.';
  for (int component = 0; component < 4; ++component) {
    if (destination.writes(component)) text += kComponentLetters[component];
  }
  return text;
}

std::string sourceText(const Source& source, ProgramType program) {
  std::string text = registerText(source.reg, program);
  if (source.indirect) {
    const auto offset = static_cast<std::uint8_t>(source.offset);
    // With no number of its own, Adobe's assembler would give the index register the offset's.
    if (offset != 0 && isLetter(text.back())) text += '0';
    text = fmt::format("vc[{}.{}{}]", text, kComponentLetters[source.indexComponent],
                       offset == 0 ? "" : fmt::format("+{}", offset));
  }
  if (source.swizzle == kNoSwizzle) return text;
  int lanes = 4;
  while (lanes > 1 && source.component(lanes - 1) == source.component(lanes - 2)) --lanes;
  text += '.';
  for (int lane = 0; lane < lanes; ++lane) text += kComponentLetters[source.component(lane)];
  return text;
}

std::string samplerText(std::uint64_t operand, ProgramType program) {
  const Sampler sampler = decodeSampler(operand);
  std::string flags;
  std::uint64_t named = 0;
  for (const SamplerFlag& flag : kSamplerFlags) {
    const bool isAlias = !flag.isSpecial() && (named & flag.field.mask()) != 0;
    if (flag.appliedTo(operand) != operand || isAlias || flag.name == "rgba") continue;
    flags += fmt::format("{}{}", flags.empty() ? "" : ",", flag.name);
    named |= flag.field.mask();
  }
  if (sampler.biasEighths != 0) flags += fmt::format(",{}", sampler.biasEighths / 8.0);
  return fmt::format("{} <{}>", registerText({RegisterType::sampler, sampler.number}, program), flags);
}

std::string tokenText(const Token& token, const OpcodeInfo& info, ProgramType program) {
  std::string text(info.name);
  const auto append = [&](const std::string& operand) { text += (text == info.name ? " " : ", ") + operand; };
  if (!info.has(noDestination)) append(destinationText(decodeDestination(token.destination), program));
  if (info.sourceCount >= 1) append(sourceText(decodeSource(token.source1), program));
  if (info.has(samples)) {
    append(samplerText(token.source2, program));
  } else if (info.sourceCount == 2) {
    append(sourceText(decodeSource(token.source2), program));
  }
  return text;
}

std::string bytesText(std::span<const std::uint8_t> bytes, std::string_view comment) {
  std::string text(kBytesDirective);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    text += fmt::format("{}{:02X}", i % 4 == 0 ? " " : "", bytes[i]);
  return fmt::format("{}  // {}", text, comment);
}

bool assemblesTo(const std::string& text, const Token& token, Heading heading) {
  try {
    return readToken(assembleAgal(heading.type, text, {heading.version}).bytecode, 0) == token;
  } catch (const AgalSyntaxError&) {
    return false;
  }
}

// A token that text cannot express exactly keeps its bytes, with the nearest reading as a comment.
std::string lineFor(std::span<const std::uint8_t> bytecode, std::size_t index, Heading heading) {
  const Token token = readToken(bytecode, index);
  const OpcodeInfo* info = findOpcode(token.opcode);
  std::string text = info != nullptr ? tokenText(token, *info, heading.type) : "unknown opcode";
  if (info != nullptr && assemblesTo(text, token, heading)) return text;
  return bytesText(bytecode.subspan(kHeaderBytes + index * kTokenBytes, kTokenBytes), text);
}

Heading headingOfBytecode(std::span<const std::uint8_t> bytecode) {
  const auto require = [](bool holds, const std::string& cause) {
    if (!holds) throw std::invalid_argument("not AGAL bytecode: " + cause);
  };
  require(!bytecode.empty(), "it is empty");
  require(bytecode.size() >= kHeaderBytes, "it is shorter than the 7-byte header");
  const Header header = readHeader(bytecode);
  require(header.magic == kMagic, fmt::format("byte 0 is 0x{:02X}, not 0xA0", header.magic));
  require(header.version <= kHighestVersion, fmt::format("there is no version {}", header.version));
  require(header.typeTag == kTypeTag, fmt::format("byte 5 is 0x{:02X}, not 0xA1", header.typeTag));
  require(header.type <= 1, fmt::format("byte 6 is {}, neither 0 (vertex) nor 1 (fragment)", header.type));
  return {static_cast<ProgramType>(header.type), static_cast<int>(header.version)};
}

}  // namespace

std::string textOf(const Instruction& instruction, ProgramType type) {
  return tokenText(encode(instruction), infoOf(instruction.opcode), type);
}

std::string textOf(const Token& token, ProgramType type) {
  const OpcodeInfo* info = findOpcode(token.opcode);
  return info != nullptr ? tokenText(token, *info, type) : fmt::format("opcode {}", token.opcode);
}

std::string textOf(Register reg, ProgramType type) { return registerText(reg, type); }

}  // namespace s3dref::agal

std::string s3dref::disassembleAgal(std::span<const std::uint8_t> bytecode) {
  using namespace agal;
  const Heading heading = headingOfBytecode(bytecode);
  std::string text = commentFor(heading) + '\n';
  for (std::size_t i = 0; i < tokenCount(bytecode); ++i) text += lineFor(bytecode, i, heading) + '\n';
  const auto trailing = bytecode.subspan(kHeaderBytes + tokenCount(bytecode) * kTokenBytes);
  if (!trailing.empty()) text += bytesText(trailing, "less than a token; the player ignores it") + '\n';
  return text;
}
