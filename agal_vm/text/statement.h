#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agal_vm/opcodes.h"
#include "agal_vm/text/cursor.h"
#include "agal_vm/text/vocabulary.h"

// An instruction as written, whichever dialect read it, and its way to a token.
namespace s3dref::agal {

struct WrittenIndex {
  RegisterType type = RegisterType::attribute;
  int component = 0;
  int offset = 0;
};

struct WrittenOperand {
  Cursor place;
  const RegisterName* name = nullptr;
  std::uint32_t number = 0;  // of the index register, if there is one
  std::string components;    // up to four of x, y, z and w
  std::optional<WrittenIndex> index;
};

struct Statement {
  Cursor place;
  const OpcodeInfo* opcode = nullptr;
  std::vector<WrittenOperand> operands;
  std::uint64_t samplerFields = 0;  // all but the type and number
};

// Makes the checks that both dialects share, which are those of Adobe's assembler.
Token tokenFor(const Statement& statement, ProgramType type, const AgalOptions& options);

// Both fail at `place`: for a name that no register has, and for an offset above 255.
const RegisterName& registerNamed(std::string_view name, const Cursor& place);
int indexOffset(std::string_view digits, const Cursor& place);

// 0 for no digits; too large a number saturates.
std::uint32_t numberFrom(std::string_view digits);

// A LOD bias in eighths, before truncation. Empty if the flag is not a decimal number.
std::optional<double> biasEighthsFrom(std::string_view flag);

}  // namespace s3dref::agal
