#pragma once

#include <string_view>

#include "agal_vm/program.h"

// Splices a few lines of AGAL into a program. In those lines, temporary 0 holds the value to be changed,
// temporary 1 is free, and constant 0 is a new one after the program's own. A program without two
// temporaries to spare is left as it is.
namespace s3dref::oracle {

// Changes op, or oc0, at the program's end.
void editOutput(agal::Program& program, std::string_view code);

// Change the first operand, or the result, of each instruction with this opcode.
void editOperands(agal::Program& program, agal::Opcode opcode, std::string_view code);
void editResults(agal::Program& program, agal::Opcode opcode, std::string_view code);

}  // namespace s3dref::oracle
