#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agal_vm/program.h"

namespace s3dref::agal {

// One instruction as AGAL text.
std::string textOf(const Instruction& instruction, ProgramType type);

// The comment that opens a disassembly: "// vertex program, version 2".
struct Heading {
  ProgramType type = ProgramType::vertex;
  int version = 1;
};

std::optional<Heading> headingOf(std::string_view source);

}  // namespace s3dref::agal
