#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "agal_vm/bytecode.h"
#include "agal_vm/limits.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/validation/rejections.h"

namespace s3dref::agal {

// The components, as masks, that a program exchanges with the other program and the pipeline.
struct Interface {
  std::array<std::uint8_t, kMaxVaryings> varyings{};  // written by a vertex program, read by a fragment one
  std::array<std::uint8_t, kMaxColourOutputs> outputs{};
};

// Checks the tokens of one program in turn, and throws a Rejection at the first fault.
class TokenChecker {
 public:
  TokenChecker(const Site& site, ProgramType type, const Limits& limits)
      : site_(site), type_(type), limits_(limits) {}

  void check(const Token& token);
  Interface finish() const;

 private:
  // What has been written on every path to the current token. Two branches that write different
  // components leave a register written and none of its components.
  struct Temporaries {
    std::bitset<kMaxTemporaries> registers;
    std::array<std::uint8_t, kMaxTemporaries> components{};
  };

  struct Block {
    Temporaries otherPath;  // at the end of the path that skips the current branch
    std::size_t branchStart = 0;
    bool inElse = false;
  };

  const OpcodeInfo& checkOpcode(std::uint32_t code);
  void checkNesting(const OpcodeInfo& info);
  void checkSource(const OpcodeInfo& info, int position, std::uint64_t operand);
  void checkSampler(std::uint64_t operand, bool expected) const;
  void checkIndirect(const OpcodeInfo& info, std::uint64_t operand) const;
  void checkRead(const Source& source, int rows);
  void checkWritten(int temporary, int components) const;
  void checkRange(Register reg, int rows = 1) const;
  void checkSourcesTogether(const OpcodeInfo& info, const Token& token) const;
  void checkDestination(const OpcodeInfo& info, std::uint32_t operand);
  void checkWrite(const Destination& destination);
  void checkSamplerAgrees(std::uint64_t operand);

  bool inVertexProgram() const { return type_ == ProgramType::vertex; }

  Site site_;
  ProgramType type_;
  Limits limits_;
  Temporaries written_;
  std::vector<Block> blocks_;
  std::array<std::optional<std::uint64_t>, kMaxSamplers> samplers_;
  Interface interface_;
};

}  // namespace s3dref::agal
