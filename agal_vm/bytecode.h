#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "agal_vm/program.h"

// The layout of AGAL bytecode. Nothing here judges it; that is the validator's job.
namespace s3dref::agal {

inline constexpr std::size_t kHeaderBytes = 7;
inline constexpr std::size_t kTokenBytes = 24;
inline constexpr std::uint8_t kMagic = 0xA0;
inline constexpr std::uint8_t kTypeTag = 0xA1;
inline constexpr std::uint8_t kFullMask = 0xF;

struct Header {
  std::uint8_t magic = kMagic;
  std::uint32_t version = 1;
  std::uint8_t typeTag = kTypeTag;
  std::uint8_t type = 0;
};

struct Token {
  std::uint32_t opcode = 0;
  std::uint32_t destination = 0;
  std::uint64_t source1 = 0;
  std::uint64_t source2 = 0;

  bool operator==(const Token&) const = default;
};

// A run of bits in an operand.
struct Field {
  int shift;
  int width;

  constexpr std::uint64_t mask() const { return ((std::uint64_t{1} << width) - 1) << shift; }
  constexpr int of(std::uint64_t operand) const { return static_cast<int>((operand & mask()) >> shift); }
  constexpr std::uint64_t holding(auto value) const {
    return static_cast<std::uint64_t>(value) << shift & mask();
  }
};

namespace field {
inline constexpr Field kNumber{0, 16};

inline constexpr Field kMask{16, 4};
inline constexpr Field kDestinationType{24, 4};

inline constexpr Field kOffset{16, 8};
inline constexpr Field kSwizzle{24, 8};
inline constexpr Field kSourceType{32, 4};
inline constexpr Field kIndexType{40, 4};
inline constexpr Field kIndexComponent{48, 2};
inline constexpr Field kIndirect{63, 1};

inline constexpr Field kBias{16, 8};
inline constexpr Field kFormat{40, 4};
inline constexpr Field kDimension{44, 4};
inline constexpr Field kSpecial{48, 4};
inline constexpr Field kWrap{52, 4};
inline constexpr Field kMipmap{56, 4};
inline constexpr Field kFilter{60, 4};
}  // namespace field

inline constexpr int kIgnoreSamplerFlag = 4;  // in field::kSpecial

// Both need at least a header. Bytes after the last whole token do not count.
Header readHeader(std::span<const std::uint8_t> bytecode);
std::size_t tokenCount(std::span<const std::uint8_t> bytecode);
Token readToken(std::span<const std::uint8_t> bytecode, std::size_t index);

std::vector<std::uint8_t> writeHeader(ProgramType type, std::uint32_t version);
void appendToken(std::vector<std::uint8_t>& bytecode, const Token& token);

Destination decodeDestination(std::uint32_t operand);
Source decodeSource(std::uint64_t operand);
Sampler decodeSampler(std::uint64_t operand);
Instruction decode(const Token& token);  // its opcode must exist

std::uint32_t encode(const Destination& destination);
std::uint64_t encode(const Source& source);
std::uint64_t encode(const Sampler& sampler);
Token encode(const Instruction& instruction);
std::vector<std::uint8_t> encode(const Program& program);

// For bytecode that is known to be well formed.
Program decode(std::span<const std::uint8_t> bytecode);

}  // namespace s3dref::agal
