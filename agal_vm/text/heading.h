#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "s3dref/shader_enums.h"

namespace s3dref::agal {

// What bytecode has in its header, and AGAL text has no syntax for.
struct Heading {
  ProgramType type = ProgramType::vertex;
  int version = 1;
};

// The comment that opens a disassembly: "// vertex program, version 2".
std::string commentFor(Heading heading);

// From that comment. Without one it is version 1, of the type that the first telling register belongs to.
std::optional<Heading> headingOf(std::string_view source);

}  // namespace s3dref::agal
