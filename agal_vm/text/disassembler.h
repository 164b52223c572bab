#pragma once

#include <string>

#include "agal_vm/bytecode.h"
#include "agal_vm/program.h"

namespace s3dref::agal {

// One instruction as AGAL text.
std::string textOf(const Instruction& instruction, ProgramType type);
std::string textOf(const Token& token, ProgramType type);  // the nearest reading of any bits
std::string textOf(Register reg, ProgramType type);

}  // namespace s3dref::agal
